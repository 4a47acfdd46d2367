import { createLazyType, createType } from "./create-type.ts";
import {
  type ArrayShape,
  type Descriptor,
  type EnumMember,
  type EnumShape,
  type Fields,
  type LazyShape,
  type LiteralShape,
  type MapShape,
  type ObjectShape,
  type PrimitiveShape,
  primitiveKindOf,
  type RefShape,
  type ResourceShape,
  type Scalar,
  type Type,
  type UnionShape,
} from "./descriptor.ts";

/**
 * Makes descriptors. The name of an enum or object is `Name`, `module:Name` or a whole token.
 * @example
 * const Rule = t.object("Rule", { port: t.integer(), note: t.string().optional() });
 */
export const t = {
  string: (): Type<PrimitiveShape<"string">> => createType({ kind: "string" }),
  boolean: (): Type<PrimitiveShape<"boolean">> => createType({ kind: "boolean" }),
  integer: (): Type<PrimitiveShape<"integer">> => createType({ kind: "integer" }),
  number: (): Type<PrimitiveShape<"number">> => createType({ kind: "number" }),
  /** An asset or an archive, as in a Pulumi schema. */
  asset: (): Type<{ readonly kind: "asset" }> => createType({ kind: "asset" }),
  archive: (): Type<{ readonly kind: "archive" }> => createType({ kind: "archive" }),
  any: (): Type<{ readonly kind: "any" }> => createType({ kind: "any" }),
  /** Any value that JSON can hold. */
  json: (): Type<{ readonly kind: "json" }> => createType({ kind: "json" }),
  /** A string that holds JSON. Spacing, the order of keys and the spelling of numbers do not count. */
  jsonText: (): Type<PrimitiveShape<"string">> => createType({ kind: "string", json: true }),

  /** Exactly this value. As a field, it is filled in when left out. */
  literal<const Value extends Scalar>(value: Value): Type<LiteralShape<Value>> {
    return createType({ kind: "literal", value });
  },

  enum<const Value extends Scalar>(
    name: string,
    values: readonly (Value | EnumMember<Value>)[],
    options: { readonly description?: string } = {},
  ): Type<EnumShape<Value>> {
    const members = values.map((value) => (typeof value === "object" ? value : { value }));
    if (new Set(members.map(({ value }) => typeof value)).size !== 1) {
      throw new TypeError(`The enum ${name} needs at least one value, and all of one type.`);
    }
    const base = primitiveKindOf(members.map(({ value }) => value));
    return createType({ kind: "enum", name, base, members, ...options });
  },

  array<Element extends Descriptor>(element: Element): Type<ArrayShape<Element>> {
    return createType({ kind: "array", element });
  },

  /** A list in which neither order nor repeats count. One new member shows as one addition. */
  set<Element extends Descriptor>(element: Element): Type<ArrayShape<Element>> {
    return createType({ kind: "array", element, unordered: true });
  },

  /** From any strings to values of one type. */
  map<Element extends Descriptor>(element: Element): Type<MapShape<Element>> {
    return createType({ kind: "map", element });
  },

  object<Members extends Fields>(
    name: string,
    fields: Members,
    options: { readonly description?: string } = {},
  ): Type<ObjectShape<Members>> {
    return createType({ kind: "object", name, fields, ...options });
  },

  /**
   * The first member that fits or, with a discriminator, the object in which that field is the
   * matching `t.literal`.
   */
  union<const Members extends readonly [Descriptor, Descriptor, ...Descriptor[]]>(
    members: Members,
    options: { readonly discriminator?: string } = {},
  ): Type<UnionShape<Members[number]>> {
    return createType<UnionShape<Members[number]>>({ kind: "union", members, ...options });
  },

  /** A reference to a resource. One of another package needs that package's `version`. */
  resource<Instance = unknown>(
    token: string,
    options: { readonly version?: string } = {},
  ): Type<ResourceShape<Instance>> {
    return createType({ kind: "resource", token, ...options });
  },

  /**
   * The type that `define` returns, which is not called until it is needed. This is how a type refers
   * to itself, or to one that is defined further down.
   * @example
   * const Tree = t.object("Tree", { children: t.array(t.lazy(() => Tree)) });
   */
  // With any return type but `void`, the compiler would need the type of `Tree` while inferring it.
  lazy<Define extends () => void>(define: Define): Type<LazyShape<Define>> {
    return createLazyType(define);
  },

  /**
   * Whatever the registry holds for an input interface: a type's name followed by `Input`. A type of
   * another package needs that package's `version`.
   * @example
   * const Tree = t.object("Tree", { children: t.array(t.ref<Tree>("TreeInput")) });
   */
  ref<Value = unknown>(
    name: `${string}Input`,
    options: { readonly version?: string } = {},
  ): Type<RefShape<Value>> {
    return createType<RefShape<Value>>({ kind: "ref", name, ...options });
  },
};
