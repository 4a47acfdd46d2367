import { mustBeGiven } from "@corbel/codegen";
import type { Property, Type } from "@corbel/schema";
import { camelCase, type Mapping, type ObjectMapping } from "@corbel/tf-values";
import { type Body, type Expression, NotConvertible } from "./hcl.ts";
import type { Input, Reference, ScalarKind, Setting, Value } from "./program.ts";

/** What the references in an example lead to. */
export interface Surroundings {
  /** The value of a local or of `path.module`, or a variable's default. */
  constant(steps: readonly (string | number)[]): Expression | undefined;
  isSensitive(variable: string): boolean;
  /** `needsAssertion` says whether the value may be absent. */
  reference(steps: readonly (string | number)[]): Reference;
}

/** The place that a value goes to. */
interface Target {
  readonly mapping: Mapping;
  readonly type: Type;
  readonly isOptional?: boolean;
  readonly isSecret?: boolean;
}

const TEXT: Target = {
  mapping: { kind: "primitive", terraform: "string", pulumi: "string" },
  type: { kind: "string" },
};
/** Locals that refer to each other could make a short example as long as memory. */
const MAX_VALUES = 2000;

/** Gives HCL's values Pulumi's names and shapes, and refuses those that the SDKs' types would. */
export class Values {
  readonly #surroundings: Surroundings;
  #count = 0;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  inputs(body: Body, mapping: ObjectMapping, properties: readonly Property[]): Input[] {
    const inputs = [...new Set(body.map(({ name }) => name))].flatMap((key): Input[] => {
      const field = mapping.byKey.get(key);
      const property = properties.find(({ name }) => name === field?.name);
      if (!field?.input || field.omitted || !property) {
        throw new NotConvertible(`sets ${key}, which is not an input`);
      }
      const settings = body.filter(({ name }) => name === key);
      const given = this.#resolve(merged(settings, field.mapping));
      const isEmpty = given.kind === "tuple" && given.items.length === 0 && isFlat(field.mapping);
      if (isEmpty || (given.kind === "literal" && given.value === null)) return [];
      const { type, required, secret } = property;
      const target = { mapping: field.mapping, type, isOptional: !required, isSecret: secret };
      return [
        { property, value: this.#value(given, target, key), comments: settings[0]?.comments ?? [] },
      ];
    });
    const missing = properties.find(
      (one) => mustBeGiven(one) && !inputs.some(({ property }) => property === one),
    );
    if (missing) throw new NotConvertible(`leaves out ${missing.name}, which is required`);
    return inputs;
  }

  /** A stack's output takes a reference of any type. */
  output(given: Expression, name: string): Value {
    const expression = this.#resolve(given);
    if (expression.kind === "reference" && expression.steps[0] !== "var") {
      return { ...this.#surroundings.reference(expression.steps), needsAssertion: false };
    }
    if (expression.kind === "literal") throw new NotConvertible(`exports a constant as ${name}`);
    return this.#value(expression, TEXT, name);
  }

  /** Looks through locals, defaults and the `"${…}"` of older examples. */
  #resolve(given: Expression): Expression {
    for (let expression = given; ++this.#count <= MAX_VALUES; ) {
      const [only] =
        expression.kind === "text" && expression.parts.length === 1 ? expression.parts : [];
      const next =
        expression.kind === "reference" ? this.#surroundings.constant(expression.steps) : only;
      if (typeof next !== "object") return expression;
      expression = next;
    }
    throw new NotConvertible("is too long");
  }

  #value(given: Expression, target: Target, key: string): Value {
    const expression = this.#resolve(given);
    const { mapping, type } = target;
    const wrong = (): never => {
      throw new NotConvertible(`gives ${key} a value of another type`);
    };
    if (isFlat(mapping)) {
      // A reference to a list of one is flattened at its source, if at all.
      const [item, more] = expression.kind === "tuple" ? expression.items : [expression];
      return item && !more
        ? this.#value(item, { ...target, mapping: mapping.element }, key)
        : wrong();
    }
    if (mapping.kind === "dynamic") return this.#dynamic(expression, target) ?? wrong();
    if (expression.kind === "reference") return this.#read(expression.steps, target) ?? wrong();
    if (isScalar(type)) return this.#scalar(expression, target, type.kind) ?? wrong();
    if (type.kind === "object" && mapping.kind === "object" && expression.kind === "object") {
      return {
        kind: "object",
        type,
        inputs: this.inputs(expression.body, mapping, type.properties),
      };
    }
    if (!("element" in type && "element" in mapping && hasGoInput(type))) return wrong();
    const element = { mapping: mapping.element, type: type.element.type };
    if (type.kind === "array" && expression.kind === "tuple") {
      return {
        kind: "array",
        type,
        items: expression.items.map((item) => this.#value(item, element, key)),
      };
    }
    if (type.kind !== "map" || expression.kind !== "object") return wrong();
    const entries = new Map(
      expression.body.map(({ name, value }) => [name, this.#value(value, element, key)]),
    );
    // In a JavaScript object literal, that key would set the prototype.
    return entries.has("__proto__") ? wrong() : { kind: "map", type, entries: [...entries] };
  }

  /** With no type to convert to, a literal keeps its own, and an object's keys are not renamed. */
  #dynamic(given: Expression, target: Target): Value | undefined {
    const expression = this.#resolve(given);
    const element = { type: target.type, plain: false };
    if (expression.kind === "tuple") {
      const items = expression.items.map((item) => this.#dynamic(item, target));
      if (!items.every((item) => item !== undefined)) return undefined;
      return { kind: "array", type: { kind: "array", element }, items };
    }
    if (expression.kind === "object") {
      const entries = new Map<string, Value>();
      for (const { name, labels, value } of expression.body) {
        const member = labels || name === "__proto__" ? undefined : this.#dynamic(value, target);
        if (!member) return undefined;
        entries.set(name, member);
      }
      return { kind: "map", type: { kind: "map", element }, entries: [...entries] };
    }
    if (expression.kind === "reference") {
      // Only text: an object would have Pulumi's names where the provider expects its own.
      return this.#read(expression.steps, { ...TEXT, isOptional: true, isSecret: target.isSecret });
    }
    const kind = expression.kind === "literal" ? typeof expression.value : "string";
    return this.#scalar(
      expression,
      target,
      kind === "number" || kind === "boolean" ? kind : "string",
    );
  }

  #read(steps: readonly (string | number)[], target: Target): Reference | Setting | undefined {
    const [first, name, more] = steps;
    if (first === "var") {
      if (typeof name !== "string" || more !== undefined || !isScalar(target.type))
        return undefined;
      const isSecret = target.isSecret === true || this.#surroundings.isSensitive(name);
      return { kind: "setting", name: camelCase(name), type: target.type.kind, isSecret };
    }
    const reference = this.#surroundings.reference(steps);
    if (!isSameType(reference.type, target.type)) return undefined;
    return { ...reference, needsAssertion: reference.needsAssertion && !target.isOptional };
  }

  /** Terraform converts between text, numbers and booleans, so a literal may be of another kind. */
  #scalar(expression: Expression, target: Target, type: ScalarKind): Value | undefined {
    if (expression.kind !== "literal" && expression.kind !== "text") return undefined;
    const parts = this.#parts(expression, target);
    if (!parts) return undefined;
    if (parts.some((part) => typeof part !== "string")) {
      return type === "string" ? { kind: "template", parts } : undefined;
    }
    const text = parts.join("");
    if (type === "string") return { kind: "scalar", type, value: text };
    if (type === "boolean") {
      return /^(?:true|false)$/.test(text)
        ? { kind: "scalar", type, value: text === "true" }
        : undefined;
    }
    const value = /^-?\d+(?:\.\d+)?$/.test(text) ? Number(text) : Number.NaN;
    const fits = Number.isSafeInteger(type === "integer" ? value : Math.trunc(value));
    return fits ? { kind: "scalar", type, value } : undefined;
  }

  #parts(expression: Expression, target: Target): (string | Reference | Setting)[] | undefined {
    if (expression.kind === "literal") {
      const { value } = expression;
      const isExact =
        typeof value === "boolean" || Number.isSafeInteger(Math.trunc(value ?? Number.NaN));
      return isExact ? [String(value)] : undefined;
    }
    if (expression.kind === "reference") {
      const read = this.#read(expression.steps, { ...TEXT, isSecret: target.isSecret });
      return read && [read];
    }
    if (expression.kind !== "text") return undefined;
    const parts = expression.parts.map((part) =>
      typeof part === "string" ? [part] : this.#parts(this.#resolve(part), target),
    );
    return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
  }
}

/** Repeated blocks are one list. */
function merged(settings: Body, mapping: Mapping): Expression {
  const [first, more] = settings as [Body[number], Body[number]?];
  if (settings.some(({ labels }) => labels?.length))
    throw new NotConvertible(`labels ${first.name}`);
  const isList = mapping.kind === "list" || mapping.kind === "set";
  if (isList && settings.every(({ labels }) => labels)) {
    return { kind: "tuple", items: settings.map(({ value }) => value) };
  }
  if (more) throw new NotConvertible(`sets ${first.name} twice`);
  return first.value;
}

export function isFlat(mapping: Mapping): mapping is Mapping & { flat: true; element: Mapping } {
  return "flat" in mapping && mapping.flat;
}

export function isScalar(type: Type): type is { kind: ScalarKind } {
  return ["string", "number", "integer", "boolean"].includes(type.kind);
}

/** Go has an input type for one level of objects, and for at least two of anything else. */
function hasGoInput(type: Type, levels = 2): boolean {
  if (!("element" in type)) return isScalar(type) || (type.kind === "object" && levels > 0);
  return levels > 0 && hasGoInput(type.element.type, levels - 1);
}

/** An object's input and output are different types in Python and Go, so none is the same. */
function isSameType(a: Type, b: Type): boolean {
  if (a.kind !== b.kind) return false;
  if (!("element" in a && "element" in b)) return isScalar(a);
  return isScalar(a.element.type) && a.element.type.kind === b.element.type.kind;
}
