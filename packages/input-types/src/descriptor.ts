import type { Infer } from "./infer.ts";

export type Scalar = boolean | number | string;

/** The members of an object, or the arguments of a resource or function. */
export type Fields = { readonly [name: string]: Descriptor };

export interface PrimitiveShape<Kind = "boolean" | "integer" | "number" | "string"> {
  readonly kind: Kind;
}

export interface LiteralShape<Value = Scalar> {
  readonly kind: "literal";
  readonly value: Value;
}

export interface EnumMember<Value = Scalar> {
  readonly value: Value;
  /** The member's name in SDKs. By default it is made from the value. */
  readonly name?: string;
  readonly description?: string;
  readonly deprecationMessage?: string;
}

export interface EnumShape<Value = Scalar> {
  readonly kind: "enum";
  readonly name: string;
  readonly base: PrimitiveShape["kind"];
  readonly members: readonly EnumMember<Value>[];
  readonly description?: string;
}

export interface ArrayShape<Element = Descriptor> {
  readonly kind: "array";
  readonly element: Element;
}

export interface MapShape<Element = Descriptor> {
  readonly kind: "map";
  readonly element: Element;
}

export interface ObjectShape<Members = Fields> {
  readonly kind: "object";
  readonly name: string;
  readonly fields: Members;
  readonly description?: string;
}

export interface UnionShape<Member = Descriptor> {
  readonly kind: "union";
  readonly members: readonly Member[];
  /** The property that tells the members apart. */
  readonly discriminator?: string;
  /** From that property's values to members, for those in which it is not a literal. */
  readonly mapping?: { readonly [value: string]: Descriptor };
}

export interface ResourceShape<Instance = unknown> {
  readonly kind: "resource";
  readonly token: string;
  readonly version?: string;
  /** Only for the compiler. */
  readonly "~type"?: Instance;
}

export interface RefShape<Value = unknown> {
  readonly kind: "ref";
  /** An input interface, such as `StringMapInput`. */
  readonly name: string;
  readonly version?: string;
  /** Only for the compiler. */
  readonly "~type"?: Value;
}

export type Shape =
  | PrimitiveShape
  | LiteralShape
  | EnumShape
  | ArrayShape
  | MapShape
  | ObjectShape
  | UnionShape
  | ResourceShape
  | RefShape
  | { readonly kind: "asset" }
  | { readonly kind: "archive" }
  | { readonly kind: "any" }
  | { readonly kind: "json" };

/** What the methods of a descriptor have said about it. */
export interface Traits {
  readonly optional?: boolean;
  readonly plain?: boolean;
  readonly secret?: boolean;
  readonly replaceOnChanges?: boolean;
  readonly default?: unknown;
  readonly env?: readonly string[];
  readonly description?: string;
  readonly deprecationMessage?: string;
}

/** The traits that change a static type. */
export type Flag = "optional" | "plain" | "default" | "env";

/** Any descriptor, as plain data. */
export interface Descriptor {
  readonly shape: Shape;
  readonly traits: Traits;
  /** Only for the compiler. */
  readonly "~flags"?: Flag;
}

/** A descriptor made by `t`. Each method gives a new one. */
export interface Type<S extends Shape = Shape, Flags extends Flag = never> extends Descriptor {
  readonly shape: S;
  readonly "~flags"?: Flags;
  /** The field may be left out, or be null. */
  optional(): Type<S, Flags | "optional">;
  /** This level is never an Output. Its elements and members need a `plain()` of their own. */
  plain(): Type<S, Flags | "plain">;
  /** The field is secret, whether or not it was given as a secret. */
  secret(): Type<S, Flags>;
  /** The value of the field when it is left out. */
  default(value: Infer<{ shape: S; traits: Traits }>): Type<S, Flags | "default">;
  /** When the field is left out, the first of these variables that is set comes before `default`. */
  env(...variables: [string, ...string[]]): Type<S, Flags | "env">;
  /** A change to the field replaces the resource. */
  replaceOnChanges(): Type<S, Flags>;
  /** The field's documentation, in Markdown. */
  describe(description: string): Type<S, Flags>;
  deprecated(message: string): Type<S, Flags>;
}

export function createType<S extends Shape, Flags extends Flag = never>(
  shape: S,
  traits: Traits = {},
): Type<S, Flags> {
  if (traits.plain && traits.secret) {
    throw new TypeError(
      "A type cannot be both plain() and secret(): only an Output holds a secret.",
    );
  }
  const add = <Next extends Flag>(more: Traits): Type<S, Next> =>
    createType(shape, { ...traits, ...more });
  return {
    shape,
    traits,
    optional: () => add({ optional: true }),
    plain: () => add({ plain: true }),
    secret: () => add({ secret: true }),
    default: (value: unknown) => add({ default: value }),
    env: (...env) => add({ env }),
    replaceOnChanges: () => add({ replaceOnChanges: true }),
    describe: (description) => add({ description }),
    deprecated: (deprecationMessage) => add({ deprecationMessage }),
  };
}

/** A schema's integer constants have 32 bits. */
export function isSchemaInteger(value: unknown): boolean {
  return typeof value === "number" && value === (value | 0);
}

export function primitiveKindOf(values: readonly Scalar[]): PrimitiveShape["kind"] {
  if (values.every(isSchemaInteger)) return "integer";
  return typeof values[0] as "boolean" | "number" | "string";
}
