import { NameScope, resultProperties } from "@corbel/codegen";
import type { Type } from "@corbel/schema";
import type { Mapping, ObjectMapping } from "@corbel/tf-values";
import type { Owner, Sdks } from "../sdks.ts";
import type { FindMember } from "../text/names.ts";
import { type Body, type Expression, NotConvertible, SECTIONS, type Setting } from "./hcl.ts";
import type { Declaration, Program, Reference, Step } from "./program.ts";
import { isFlat, isScalar, type Surroundings, Values } from "./values.ts";

/** The package that examples are converted for. */
export interface ExampleContext {
  readonly sdks: Sdks;
  readonly findMember: FindMember;
  readonly prefix: string;
  readonly config: ObjectMapping;
}

type Steps = readonly (string | number)[];

const UNSUPPORTED = new Set([
  "count",
  "for_each",
  "dynamic",
  "lifecycle",
  "provisioner",
  "connection",
]);
/** Longer than any real example, and short enough for the stack when each refers to the next. */
const MAX_BLOCKS = 200;

/** @throws NotConvertible */
export function lower(body: Body, context: ExampleContext): Program {
  if (body.length > MAX_BLOCKS) throw new NotConvertible("is too long");
  return new Lowering(body, context).program();
}

class Lowering implements Surroundings {
  readonly #context: ExampleContext;
  readonly #values: Values = new Values(this);
  /** By Terraform's address: `data.TYPE.NAME`, `provider.NAME.ALIAS`, `variable.NAME`. */
  readonly #blocks = new Map<string, Setting>();
  readonly #locals = new Map<string, Expression>();
  readonly #declared = new Map<string, [Declaration, ObjectMapping]>();
  readonly #started = new Set<string>();

  constructor(body: Body, context: ExampleContext) {
    this.#context = context;
    const addresses = new NameScope();
    for (const block of body) {
      const { name, labels } = block;
      if (!labels || (labels.length === 0 && name !== "locals" && name !== "terraform")) {
        throw new NotConvertible("is not a whole configuration");
      }
      if (name === "locals") for (const one of bodyOf(block)) this.#locals.set(one.name, one.value);
      // These say only which provider is used, as a program's imports do.
      if (name === "locals" || name === "terraform" || (name === "provider" && isBlank(block)))
        continue;
      const alias = name === "provider" ? textOf(settingIn(block, "alias")) : undefined;
      const address = [name, ...labels, ...(alias ? [alias] : [])].join(".");
      // Pages often show two ways to write one resource, and Pulumi needs a name for each.
      this.#blocks.set(addresses.claim(address), block);
    }
  }

  program(): Program {
    const outputs = [...this.#blocks].flatMap(([address, block]) => {
      const { name, labels: [label = ""] = [], comments } = block;
      const value = name === "output" ? settingIn(block, "value") : undefined;
      if (value) return { name: label, value: this.#values.output(value, label), comments };
      if (name !== "variable") this.#declare(address);
      return [];
    });
    if (this.#declared.size === 0) throw new NotConvertible("declares nothing");
    return { declarations: Array.from(this.#declared.values(), ([one]) => one), outputs };
  }

  constant([first, name, more]: Steps): Expression | undefined {
    if (more !== undefined) return undefined;
    // A program runs in its own folder, as a root module does.
    if (first === "path" && (name === "module" || name === "root")) {
      return { kind: "text", parts: ["."] };
    }
    if (first === "local") return this.#locals.get(String(name));
    return first === "var" ? settingIn(this.#blocks.get(`variable.${name}`), "default") : undefined;
  }

  isSensitive(variable: string): boolean {
    const flag = settingIn(this.#blocks.get(`variable.${variable}`), "sensitive");
    return flag?.kind === "literal" && flag.value === true;
  }

  reference(all: Steps): Reference {
    const [target, top, rest] = this.#target(all);
    const { member } = target;
    const reference = { kind: "reference", target } as const;
    if (
      member.kind === "resource" &&
      String(rest) === "id" &&
      top.byKey.get("id")?.omitted !== false
    ) {
      return { ...reference, steps: [], type: { kind: "string" }, needsAssertion: false };
    }
    const steps: Step[] = [];
    let at: { mapping: Mapping; type: Type | Owner } = { mapping: top, type: member };
    let mayBeAbsent = false;
    for (const key of rest) {
      if (isFlat(at.mapping) && key === 0) {
        at = { ...at, mapping: at.mapping.element };
        continue;
      }
      const [step, next] = stepFrom(at, key) ?? [];
      if (!step || !next)
        throw new NotConvertible(`reads ${all.join(".")}, which the provider lacks`);
      steps.push(step);
      // In Go, everything beneath an optional object is optional too, as far as the next collection.
      mayBeAbsent = "property" in step && (mayBeAbsent || !step.property.required);
      at = next;
    }
    if (at.type.kind === "function" || at.type.kind === "resource") {
      throw new NotConvertible(`reads the whole of ${all.join(".")}`);
    }
    return { ...reference, steps, type: at.type, needsAssertion: mayBeAbsent };
  }

  /** What a reference starts with, and its other steps. */
  #target(steps: Steps): [Declaration, ObjectMapping, Steps] {
    const length = steps[0] === "data" || steps[0] === "ephemeral" ? 3 : 2;
    const address = steps.slice(0, length).join(".");
    const [declaration, mapping] = this.#declare(length === 2 ? `resource.${address}` : address);
    declaration.isUsed = true;
    return [declaration, mapping, steps.slice(length)];
  }

  #declare(address: string): [Declaration, ObjectMapping] {
    const known = this.#declared.get(address);
    if (known) return known;
    const block = this.#blocks.get(address);
    if (!block)
      throw new NotConvertible(
        `refers to ${address.replace(/^resource\./, "")}, which it does not declare`,
      );
    if (this.#started.has(address)) throw new NotConvertible("refers to itself");
    this.#started.add(address);

    const { member, mapping } = this.#memberOf(block);
    const isProvider = block.name === "provider";
    const options = isProvider ? ["alias", "version"] : ["provider", "depends_on"];
    const body = bodyOf(block).filter(({ name }) => !options.includes(name));
    const meta = body.find(({ name }) => UNSUPPORTED.has(name) && !mapping.byKey.has(name));
    if (meta) throw new NotConvertible(`uses ${meta.name}`);
    const properties =
      member.kind === "resource" ? member.inputs : (member.inputs?.properties ?? []);
    const declaration: Declaration = {
      member,
      name: address.slice(address.lastIndexOf(".") + 1),
      inputs: this.#values.inputs(body, mapping, properties),
      provider: isProvider ? undefined : this.#providerOf(block),
      dependsOn: this.#dependenciesOf(block),
      comments: block.comments,
      isUsed: false,
    };
    this.#declared.set(address, [declaration, mapping]);
    return [declaration, mapping];
  }

  #memberOf({ name, labels = [] }: Setting): {
    member: Declaration["member"];
    mapping: ObjectMapping;
  } {
    const { sdks, findMember, prefix, config } = this.#context;
    const [type = name] = labels;
    if (name === "provider" && type === prefix) return { member: sdks.provider, mapping: config };
    const section = SECTIONS.get(name);
    const found = findMember(type, section);
    if (!found || found.section !== section || labels.length !== 2) {
      throw new NotConvertible(`uses ${name} ${type}, which is not in this package`);
    }
    return { member: sdks.member(found.token), mapping: found.mapping };
  }

  #providerOf(block: Setting): Declaration | undefined {
    const chosen = settingIn(block, "provider");
    const name = chosen?.kind === "reference" ? chosen.steps.join(".") : textOf(chosen);
    const address = `provider.${name ?? this.#context.prefix}`;
    if (!chosen && !this.#blocks.has(address)) return undefined;
    const [provider] = this.#declare(address);
    provider.isUsed = true;
    return provider;
  }

  #dependenciesOf(block: Setting): Declaration[] {
    const list = settingIn(block, "depends_on") ?? { kind: "tuple", items: [] };
    return (list.kind === "tuple" ? list.items : [list]).map((item) => {
      const [target] = item.kind === "reference" ? this.#target(item.steps) : [];
      if (target?.member.kind !== "resource")
        throw new NotConvertible("depends on what is not a resource");
      return target;
    });
  }
}

function stepFrom(
  { mapping, type }: { mapping: Mapping; type: Type | Owner },
  key: string | number,
): [Step, { mapping: Mapping; type: Type }] | undefined {
  if ("element" in type && "element" in mapping && !isFlat(mapping)) {
    const { type: element } = type.element;
    const fits = typeof key === (type.kind === "array" ? "number" : "string");
    const hasGoOutput = isScalar(element) || element.kind === "object";
    return fits && hasGoOutput
      ? [{ index: key }, { mapping: mapping.element, type: element }]
      : undefined;
  }
  const field = mapping.kind === "object" ? mapping.byKey.get(String(key)) : undefined;
  if (!field || field.omitted || field.writeOnly) return undefined;
  if (type.kind !== "object" && type.kind !== "resource" && type.kind !== "function")
    return undefined;
  const properties =
    type.kind === "object"
      ? type.properties
      : type.kind === "resource"
        ? type.outputs
        : resultProperties(type);
  const property = properties?.find(({ name }) => name === field.name);
  return (
    property && [
      { owner: type, property },
      { mapping: field.mapping, type: property.type },
    ]
  );
}

function bodyOf({ value }: Setting): Body {
  return value.kind === "object" ? value.body : [];
}

function settingIn(block: Setting | undefined, name: string): Expression | undefined {
  return block && bodyOf(block).find((one) => one.name === name)?.value;
}

/** It has nothing but empty blocks. */
function isBlank(block: Setting): boolean {
  return bodyOf(block).every((one) => one.labels !== undefined && isBlank(one));
}

function textOf(expression: Expression | undefined): string | undefined {
  const [text, more] = expression?.kind === "text" ? expression.parts : [];
  return typeof text === "string" && more === undefined ? text : undefined;
}
