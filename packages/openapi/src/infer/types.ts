import { DiagnosticError } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import { type FieldRules, keyPathOf, noMatch } from "../config/section.ts";
import type { FieldConfig } from "../config/types.ts";
import { ANYTHING, type Kind, type Shape, type Shapes } from "../document/shapes.ts";
import type { Comparison, EnumValue, Field, KeyPath, NamedType, ValueType } from "../model.ts";
import { singularWords } from "../plurals.ts";
import { Nesting } from "../unusable.ts";
import { camelCase, Names, pascalCase, wordsOf } from "../words.ts";
import { readBack } from "./read-back.ts";
import { holdsSecrets, looksSecret } from "./secrets.ts";

/** A named type before it has its name, which depends on all the others. */
export interface Draft {
  readonly wanted: string;
  readonly isInput: boolean;
  type: NamedType;
}

/** Where a value stands. */
export interface Site {
  readonly isInput: boolean;
  /** The name of the resource, function or type that holds it. */
  readonly owner: string;
  readonly noun: readonly string[];
  readonly rules: FieldRules;
  /** The keys of the holder's fields. */
  readonly keys?: readonly string[];
  /** The properties that the holder has so far. */
  readonly names: Names;
}

/** A member of a request or a reply, or a parameter. */
export interface Member {
  readonly key: string;
  readonly shape: Shape;
  /** The names to try for it, if not just its key in camelCase. */
  readonly candidates?: readonly string[];
  readonly required?: boolean;
  /** For an input: where a reply shows it, if one does. */
  readonly shownAt?: KeyPath | undefined;
  /** For an input: the object in that reply. */
  readonly reply?: Shape | undefined;
  /** For an input: the object in the update, which may take it in another shape. */
  readonly update?: Shape | undefined;
  /** In place of what the config says of its key. */
  readonly given?: FieldConfig;
}

/** What stands for a part of an input in the reply, and in the update. */
interface Peers {
  readonly shown: Shape | undefined;
  readonly updated: Shape | undefined;
}

const CASELESS_FORMATS = ["email", "uuid", "hostname"];

/** Turns shapes into fields and types. */
export class Types {
  readonly #shapes: Shapes;
  /** By the key that `named` types hold until they are given names. */
  readonly drafts = new Map<string, Draft>();
  readonly #nesting = new Nesting();
  /** The shapes that are being read, since the nearest object. */
  #open: ReadonlySet<Shape> = new Set();

  constructor(shapes: Shapes) {
    this.#shapes = shapes;
  }

  /** Forgets the types of work that fails, since they may be half made. */
  transaction<Result>(work: () => Result): Result {
    const { size } = this.drafts;
    try {
      return work();
    } catch (error) {
      for (const key of [...this.drafts.keys()].slice(size)) this.drafts.delete(key);
      throw error;
    }
  }

  field(member: Member, site: Site): Field {
    const { key, shape } = member;
    const { isInput, rules, names, noun } = site;
    const given = member.given ?? rules.of(key);
    const candidates = member.candidates ?? [
      propertyName(key),
      propertyName([...noun, key].join(" ")),
    ];
    const refuse = (option: keyof FieldConfig, expected: string): never => {
      throw new DiagnosticError(
        catalogue("invalid-config", rules.placeOf(key, option), { expected }),
      );
    };
    if (given.name !== undefined && names.has(given.name)) {
      refuse("name", "a name that Pulumi does not reserve, and that no other field has");
    }
    if (given.unordered && !shape.kinds.includes("array"))
      refuse("unordered", "this only on a list");
    const property = given.name === undefined ? names.claim(...candidates) : names.add(given.name);
    const { reply, shownAt, update } = member;
    const updated = this.#shapes.member(update, key);
    const shown = shownAt?.length === 1 ? this.#shapes.at(reply, shownAt) : undefined;
    const inner = { ...site, owner: site.owner + pascalCase(key), rules: rules.inside(key) };
    const type = corrected(this.#typeOf(shape, { shown, updated }, inner), given);
    const isMap = shape.kinds[0] === "object" && shape.properties.size === 0;
    const element = shape.items || isMap ? this.#shapes.of(shape.items ?? shape.values) : shape;
    const holder = { noun, keys: site.keys, generated: !isInput };
    const isSecret =
      shape.writeOnly ||
      looksSecret(key, element, holder) ||
      (isMap && holdsSecrets(key, shape, holder));
    const isRequired = given.required ?? member.required;
    const inVariant = update?.variantKeys?.get(key);
    return {
      property,
      key,
      type,
      description: given.description ?? shape.description ?? shown?.description,
      deprecated: shape.deprecated || undefined,
      required: (isRequired && (given.required || !shape.nullable)) || undefined,
      nullable: (isInput && shape.nullable) || undefined,
      variant: inVariant === undefined ? undefined : inVariant ? "required" : "optional",
      neverEmpty: (isInput && (updated ?? shape).neverEmpty) || undefined,
      default: isInput ? shape.default : undefined,
      secret: (given.secret ?? isSecret) || undefined,
      secretByKey: (given.secret === undefined && !isSecret && hasFreeKeys(type)) || undefined,
      writeOnly: (given.writeOnly ?? (isInput && !shownAt)) || undefined,
      readFrom: shownAt && `${shownAt}` !== key ? shownAt : undefined,
      replaceOnChanges: given.replaceOnChanges || undefined,
      compare: isInput ? (given.compare ?? comparisonOf(element)) : undefined,
    };
  }

  /** The keys of an object that a request may send, or that a reply may show. */
  keysOf(shape: Shape | undefined, { isInput, rules }: Pick<Site, "isInput" | "rules">): string[] {
    return [...(shape?.properties ?? [])]
      .filter(([key, slot]) => {
        const { readOnly, writeOnly } = this.#shapes.of(slot);
        return isInput ? !readOnly || rules.of(key).required !== undefined : !writeOnly;
      })
      .map(([key]) => key)
      .filter((key) => !rules.of(key).omit);
  }

  /** The same for a nested object. One that has no more than a `type` to send refers to another by its `id`. */
  #nestedKeysOf(shape: Shape, site: Site): string[] {
    const keys = this.keysOf(shape, site);
    const isReference = site.isInput && `${keys}` === "type" && shape.properties.has("id");
    return isReference && !site.rules.of("id").omit ? ["id", ...keys] : keys;
  }

  /** Where a reply shows an input, as the config says or else as it seems. */
  shownAt(
    key: string,
    shape: Shape,
    sent: readonly string[],
    reply: Shape | undefined,
    site: Site,
  ): KeyPath | undefined {
    const { readFrom, writeOnly } = site.rules.of(key);
    if (readFrom !== undefined) {
      const path = keyPathOf(readFrom);
      const known = [...(reply?.properties.keys() ?? [])];
      // Below the top, documents leave too much undescribed to call a path wrong.
      if (known.length === 0 || known.includes(path[0] ?? "")) return path;
      throw noMatch(
        site.rules.placeOf(key, "readFrom"),
        "member of the reply called",
        path[0] ?? "",
        known,
      );
    }
    const guess =
      reply && readBack(this.#shapes, key, shape, { ...site, sent: new Set(sent), reply });
    // A service that does not say what it gives back is unlikely to give a secret.
    const isUnlikely = reply?.properties.size === 0 && looksSecret(key, shape);
    return (isUnlikely ? undefined : guess) ?? (writeOnly === false ? [key] : undefined);
  }

  #typeOf(shape: Shape, peers: Peers, site: Site): ValueType {
    // A shape that holds itself through lists or maps alone has no name by which to do so.
    if (this.#open.has(shape)) return { kind: "any" };
    const outer = this.#open;
    this.#open = new Set([...outer, shape]);
    try {
      const kinds = shape.kinds.filter(
        (kind) => kind !== "integer" || !shape.kinds.includes("number"),
      );
      const members = this.#nesting.deeper(() =>
        kinds.map((kind) => this.#ofKind(kind, shape, peers, site)),
      );
      return members.length > 1 ? { kind: "union", members } : (members[0] ?? { kind: "any" });
    } finally {
      this.#open = outer;
    }
  }

  #ofKind(kind: Kind, shape: Shape, peers: Peers, site: Site): ValueType {
    const within = (part: "items" | "values", at: Site): ValueType => {
      const [own, shown, updated] = [shape, peers.shown, peers.updated].map((one) =>
        this.#shapes.of(one?.[part]),
      );
      return this.#typeOf(own as Shape, { shown, updated }, at);
    };
    if (kind === "array") {
      const inner = { ...site, owner: pascalCase(...singularWords(site.owner)) };
      return { kind, element: within("items", inner), unordered: shape.unique || undefined };
    }
    if (kind !== "object") return this.#enumOf(kind, shape, site) ?? { kind };
    if (this.keysOf(shape, site).length > 0) return this.#objectOf(shape, peers, site);
    return { kind: "map", element: within("values", site) };
  }

  /** Outputs have no enums, since an SDK that met a newer value would fail to read it. */
  #enumOf(kind: Kind, shape: Shape, { isInput, owner }: Site): ValueType | undefined {
    const { choices, name, description, kinds } = shape;
    if (!isInput || kind !== "string" || kinds.length > 1 || !choices) return undefined;
    const values = [...new Set(choices.map(String))];
    const wanted = typeName(name, owner);
    const key = JSON.stringify([wanted, values]);
    const type = { kind: "enum", description, values: enumValues(values) } as const;
    if (!this.drafts.has(key)) this.drafts.set(key, { wanted, isInput, type });
    return { kind: "named", name: key };
  }

  #objectOf(shape: Shape, { shown, updated }: Peers, outer: Site): ValueType {
    const { isInput, rules } = outer;
    const shapes = this.#shapes;
    // What is write-only in an input depends on the reply, unless none of it is read at all.
    const reply = isInput ? (shown?.properties.size ? shown : ANYTHING) : undefined;
    const update =
      updated?.properties.size && updated.properties !== shape.properties ? updated : undefined;
    const identity = [
      shape.properties,
      reply?.properties,
      update?.properties,
      rules.isEmpty ? undefined : rules,
    ];
    const required = isInput ? [...new Set(shape.required)].sort() : [];
    const name = `${identity.map((part) => shapes.idOf(part))} ${required}`;
    if (this.drafts.has(name)) return { kind: "named", name };

    const owner = typeName(shape.name, outer.owner);
    const draft: Draft = { wanted: owner, isInput, type: { kind: "object", fields: [] } };
    this.drafts.set(name, draft);
    this.#open = new Set();
    const noun = wordsOf(shape.name ?? outer.owner).slice(-3);
    const site = { isInput, rules, owner, noun, names: new Names(["pulumi"]) };
    const createdKeys = this.#nestedKeysOf(shape, site);
    const updatedKeys = update && this.#nestedKeysOf(update, site);
    const keys = [...new Set([...createdKeys, ...(updatedKeys ?? [])])];
    const fields = keys.map((key): Field => {
      const updateOnly = !createdKeys.includes(key) || undefined;
      const member = shapes.member(updateOnly ? update : shape, key) as Shape;
      const shownAt = isInput ? this.shownAt(key, member, keys, reply, site) : undefined;
      const isRequired = required.includes(key) && !updateOnly;
      const field = this.field(
        {
          key,
          shape: member,
          required: isRequired,
          shownAt,
          reply,
          update: update ?? (isInput ? shape : undefined),
        },
        { ...site, keys },
      );
      const createOnly =
        updatedKeys?.includes(key) === false || rules.of(key).updateAs === false || undefined;
      return {
        ...field,
        alwaysSent: (isRequired && member.nullable) || undefined,
        createOnly,
        updateOnly,
        replaceOnChanges: (rules.of(key).replaceOnChanges ?? createOnly) || undefined,
      };
    });
    draft.type = { kind: "object", description: shape.description, fields };

    return { kind: "named", name };
  }
}

/** A key in camelCase. Every SDK needs a name to start with a letter. */
export function propertyName(key: string): string {
  const spelled = key.replace(/^\+(?=\d)/, "plus ").replace(/^-(?=\d)/, "minus ");
  const name = camelCase(spelled);
  return /^[a-z]/.test(name) ? name : camelCase("field", spelled);
}

function typeName(name: string | undefined, fallback: string): string {
  const own = pascalCase(name ?? "");
  return /^[A-Z]/.test(own) ? own : fallback;
}

function corrected(type: ValueType, { type: kind, unordered }: FieldConfig): ValueType {
  if (type.kind === "union" && !kind) {
    return { ...type, members: type.members.map((member) => corrected(member, { unordered })) };
  }
  if (type.kind !== "array" || kind === "any") return kind ? { kind } : type;
  const element = kind ? { kind } : type.element;
  return { kind: "array", element, unordered: (unordered ?? type.unordered) || undefined };
}

function hasFreeKeys(type: ValueType): boolean {
  if (type.kind === "union") return type.members.some(hasFreeKeys);
  return type.kind === "array" ? hasFreeKeys(type.element) : ["map", "any"].includes(type.kind);
}

function comparisonOf({ format = "" }: Shape): Comparison | undefined {
  if (format === "date-time") return { time: true };
  return CASELESS_FORMATS.includes(format) ? { ignoreCase: true } : undefined;
}

/** Each value gets a name of letters and digits, where its own text makes none or a taken one. */
function enumValues(values: readonly string[]): EnumValue[] {
  // In Go, these would be the names of the enum's own companions.
  const names = new Names(["Ptr", "Input", "Output", "Array", "Map"]);
  return values.map((value) => {
    const own = pascalCase(
      value.replace(/^-/, "minus ").replaceAll("+", " plus ").replaceAll("*", " all "),
    );
    const name = names.claim(...(/^[A-Z]/.test(own) ? [own] : []), `Value${own || "Empty"}`);
    return { value, name };
  });
}
