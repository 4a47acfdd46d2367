import type { Descriptor, Fields, Shape, Traits } from "@corbel/input-types";
import { t } from "@corbel/provider";
import type { Api, Comparison, Field, NamedType, ValueType } from "../model.ts";
import { isSecretName } from "../secret-names.ts";

/** The named types of a provider. */
export type Types = Api["types"];

/** The entry that a named type stands for, or any other type as it is. */
export function resolve(types: Types, type: ValueType) {
  return type.kind === "named" ? (types.get(type.name) as NamedType) : type;
}

/** Turns the data's types into the authoring API's. A named type is read when a value first meets it. */
export class Descriptors {
  readonly #named = new Map<string, Shape>();

  constructor(private readonly types: Types) {}

  /** By property. `traitsOf` gives what the field's use adds or overrides. */
  fields(fields: readonly Field[], traitsOf: (field: Field) => Traits = () => ({})): Fields {
    const entries = fields.map((field) => {
      const { required, secret, writeOnly, replaceOnChanges, description } = field;
      const deprecationMessage = field.deprecated ? DEPRECATED : undefined;
      const traits = { secret, writeOnly, replaceOnChanges, description, deprecationMessage };
      const all = { ...traits, optional: !required, ...traitsOf(field) };
      return [field.property, this.#descriptor(field.type, field, all)];
    });
    return Object.fromEntries(entries);
  }

  /** For the type of a field, or of a member of it. */
  #descriptor(type: ValueType, field: Field, traits: Traits = {}): Descriptor {
    const { compare, secretByKey } = field;
    let shape: Shape | undefined;
    const define = (): Shape => this.#shape(type, field);
    const equals = compare && ((a: unknown, b: unknown) => isSame(a, b, compare));
    return {
      get shape() {
        shape ??= define();
        return shape;
      },
      traits: { ...traits, equals, secretMembers: secretByKey ? isSecretMember : undefined },
    };
  }

  #shape(type: ValueType, field: Field): Shape {
    switch (type.kind) {
      case "array":
      case "map":
        return { ...type, element: this.#descriptor(type.element, field) };
      case "union":
        return { ...type, members: type.members.map((each) => this.#descriptor(each, field)) };
      case "named":
        return this.#named.get(type.name) ?? this.#define(type.name);
      default:
        return type as Shape;
    }
  }

  #define(name: string): Shape {
    const named = this.types.get(name) as NamedType;
    const { description } = named;
    const shape =
      named.kind === "enum"
        ? t.enum(name, named.values, { description }).shape
        : ({ kind: "object", name, description, fields: this.fields(named.fields) } as const);
    this.#named.set(name, shape);
    return shape;
  }
}

/** A switch such as `require_password`, or a count of tokens, is no secret. */
function isSecretMember(key: string, value: unknown): boolean {
  return typeof value !== "boolean" && typeof value !== "number" && isSecretName(key);
}

/** A document says that something is deprecated, but not why. */
export const DEPRECATED = "The service's document marks this as deprecated.";

/** Whether two values are one, or two spellings of one text. */
export function isSame(a: unknown, b: unknown, compare: Comparison = {}): boolean {
  if (typeof a !== "string" || typeof b !== "string") return a === b;
  const { ignoreCase, ignorePrefix = "", time } = compare;
  const plain = (text: string): string => {
    const bare = text.startsWith(ignorePrefix) ? text.slice(ignorePrefix.length) : text;
    return ignoreCase ? bare.toLowerCase() : bare;
  };
  return plain(a) === plain(b) || (time === true && instantOf(a) === instantOf(b));
}

/** NaN for a time with no zone, which `Date` would take to be in this machine's. */
function instantOf(text: string): number {
  return /(z|[+-]\d\d:?\d\d)$/i.test(text) ? Date.parse(text) : Number.NaN;
}
