import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import type { Field, NamedType, ValueType } from "../model.ts";
import { Names } from "../words.ts";
import type { Draft } from "./types.ts";

/** What the SDKs add to a name for the declarations that go with it. */
const COMPANIONS = ["", "Args", "ArgsDict", "Input", "Output", "Array", "Map", "Ptr"];
const OF_MEMBERS = [...COMPANIONS, "State", "Result", "Exists"];

/** A resource or a function. */
interface Holder {
  readonly inputs: readonly Field[];
  readonly outputs: readonly Field[];
}

/** The config's `types`: by name, a place that has the type. */
type Pins = Readonly<Record<string, string>>;

/**
 * Gives the drafts that members use their names: those of the config, then first come first served. An output's name ends in
 * `Response`, so that it does not depend on whether an input or a resource has the same one.
 */
export class TypeNames {
  readonly types = new Map<string, NamedType>();
  /** The config's `types` that would give each type the same name again. */
  readonly pins: Record<string, string> = {};
  readonly #drafts: ReadonlyMap<string, Draft>;
  readonly #given = new Map<string, string>();
  readonly #pinned = new Map<string, string>();
  readonly #taken = new Names();
  readonly warnings: readonly Diagnostic[];

  /** @throws DiagnosticError if the config gives a type a name that is taken. */
  constructor(
    drafts: ReadonlyMap<string, Draft>,
    members: ReadonlyMap<string, Holder>,
    pins: Pins = {},
  ) {
    this.#drafts = drafts;
    for (const name of [...members.keys(), "Provider"]) {
      for (const suffix of OF_MEMBERS) this.#taken.add(name + suffix);
    }
    const unmet = new Map(Object.entries(pins).map(([name, place]) => [place, name]));
    for (const [name, member] of members) {
      this.#pin(member.inputs, inputsName(name, member), unmet);
      this.#pin(member.outputs, name, unmet);
    }
    const used = new Set(this.#pinned.values());
    this.warnings = Object.entries(pins)
      .filter(([name]) => !used.has(name))
      .map(([name, place]) => catalogue("unused-type", ["types", name], { place }));
  }

  /** The same member, with the final names in its types. */
  finish<Member extends Holder>(member: Member, name: string): Member {
    const owner = name.replace(/^.*:/, "").replace(/^get/, "");
    const inputs = this.#fields(member.inputs, inputsName(name, member), owner);
    return { ...member, inputs, outputs: this.#fields(member.outputs, name, owner) };
  }

  /** Reserves the config's names, before a type that is new can take one. */
  #pin(fields: readonly Field[], holder: string, unmet: Map<string, string>): void {
    for (const [place, key] of placesIn(fields, holder)) {
      const name = unmet.get(place);
      if (name === undefined) continue;
      unmet.delete(place);
      const { type } = this.#drafts.get(key) as Draft;
      if (!this.#pinned.has(key)) {
        if (!this.#take(name, type)) {
          const expected =
            "a name that no resource, function or other type has, or needs in an SDK";
          throw new DiagnosticError(catalogue("invalid-config", ["types", name], { expected }));
        }
        this.#pinned.set(key, name);
      }
      if (type.kind === "object") this.#pin(type.fields, name, unmet);
    }
  }

  /** Takes a name and those that go with it, if all are free. */
  #take(name: string, type: NamedType): boolean {
    const constants = type.kind === "enum" ? type.values.map((value) => `${value.name}`) : [];
    const family = [...COMPANIONS, ...constants].map((end) => name + end);
    if (family.some((one) => this.#taken.has(one))) return false;
    for (const one of family) this.#taken.add(one);
    return true;
  }

  #fields(fields: readonly Field[], holder: string, owner: string): Field[] {
    for (const [place, key] of placesIn(fields, holder)) {
      if (!this.#given.has(key)) this.#define(key, place, owner);
    }
    return fields.map((field) => ({ ...field, type: this.#type(field.type) }));
  }

  #type(type: ValueType): ValueType {
    if ("element" in type) return { ...type, element: this.#type(type.element) };
    if (type.kind === "union") {
      return { ...type, members: type.members.map((member) => this.#type(member)) };
    }
    return type.kind === "named" ? { ...type, name: this.#given.get(type.name) as string } : type;
  }

  #freeName({ wanted, isInput, type }: Draft, owner: string): string {
    const stem = isInput ? wanted : wanted.replace(/(?<=.)Response$/, "");
    const other = type.kind === "enum" ? "Enum" : isInput ? "Spec" : "Details";
    const stems = [stem, stem.startsWith(owner) ? stem + other : owner + stem];
    for (let count = 0; ; count++) {
      const name = (stems[count] ?? `${stems[1]}${count}`) + (isInput ? "" : "Response");
      if (this.#take(name, type)) return name;
    }
  }

  #define(key: string, place: string, owner: string): void {
    const draft = this.#drafts.get(key) as Draft;
    const { type } = draft;
    const name = this.#pinned.get(key) ?? this.#freeName(draft, owner);
    this.#given.set(key, name);
    this.pins[name] = place;
    if (type.kind === "enum") this.types.set(name, type);
    else {
      // No value could be written of a type that requires itself, so the document cannot mean that.
      const fields = type.fields.map((field) =>
        this.#requires(field, key, new Set()) ? { ...field, required: undefined } : field,
      );
      this.types.set(name, { ...type, fields: this.#fields(fields, name, owner) });
    }
  }

  #requires({ required, type }: Field, key: string, seen: Set<string>): boolean {
    if (!required || type.kind !== "named" || seen.has(type.name)) return false;
    seen.add(type.name);
    const inner = (this.#drafts.get(type.name) as Draft).type;
    return (
      type.name === key ||
      (inner.kind === "object" && inner.fields.some((one) => this.#requires(one, key, seen)))
    );
  }
}

/** A function may have an input and an output of one name. */
function inputsName(name: string, member: Holder): string {
  return "call" in member ? `${name}Args` : name;
}

/** The drafts that some fields use, each with its place. A union's second one is at `Thing.size.2`. */
function placesIn(fields: readonly Field[], holder: string): [place: string, key: string][] {
  const keysIn = (type: ValueType): string[] => {
    if ("element" in type) return keysIn(type.element);
    if (type.kind === "union") return type.members.flatMap(keysIn);
    return type.kind === "named" ? [type.name] : [];
  };
  return fields.flatMap(({ property, type }) =>
    keysIn(type).map((key, index): [string, string] => [
      `${holder}.${property}${index > 0 ? `.${index + 1}` : ""}`,
      key,
    ]),
  );
}
