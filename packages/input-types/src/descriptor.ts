import type { Infer } from "./infer.ts";

export type Scalar = boolean | number | string;

/** The members of an object, or the arguments of a resource or function. */
export type Fields = { readonly [name: string]: Descriptor };

/** The shape of a boolean, integer, number or string. */
export interface PrimitiveShape<Kind = "boolean" | "integer" | "number" | "string"> {
  readonly kind: Kind;
  /** For a string: it holds JSON, and two texts with one meaning are the same. */
  readonly json?: boolean;
}

/** The shape of a type that has exactly one value. */
export interface LiteralShape<Value = Scalar> {
  readonly kind: "literal";
  readonly value: Value;
}

/** One value of an enum, with its name and documentation in SDKs. */
export interface EnumMember<Value = Scalar> {
  readonly value: Value;
  /** The member's name in SDKs. By default it is made from the value. */
  readonly name?: string;
  readonly description?: string;
  readonly deprecationMessage?: string;
}

/** The shape of a named type whose values are listed. */
export interface EnumShape<Value = Scalar> {
  readonly kind: "enum";
  readonly name: string;
  readonly base: PrimitiveShape["kind"];
  readonly members: readonly EnumMember<Value>[];
  readonly description?: string;
}

/** The shape of an array or a set. */
export interface ArrayShape<Element = Descriptor> {
  readonly kind: "array";
  readonly element: Element;
  /** It is a set: neither the order of its members nor their repeats count. */
  readonly unordered?: boolean;
}

/** The shape of a map from any strings to values of one type. */
export interface MapShape<Element = Descriptor> {
  readonly kind: "map";
  readonly element: Element;
}

/** The shape of a named object type with declared fields. */
export interface ObjectShape<Members = Fields> {
  readonly kind: "object";
  readonly name: string;
  readonly fields: Members;
  readonly description?: string;
}

/** The shape of a type whose values fit any one of its members. */
export interface UnionShape<Member = Descriptor> {
  readonly kind: "union";
  readonly members: readonly Member[];
  /** The property that tells the members apart. */
  readonly discriminator?: string;
  /** From that property's values to members, for those in which it is not a literal. */
  readonly mapping?: { readonly [value: string]: Descriptor };
}

/** The shape of a reference to a resource of the type that `token` names. */
export interface ResourceShape<Instance = unknown> {
  readonly kind: "resource";
  readonly token: string;
  readonly version?: string;
  /** Only for the compiler. */
  readonly "~type"?: Instance;
}

/** The shape of a type that is looked up by name in a registry. */
export interface RefShape<Value = unknown> {
  readonly kind: "ref";
  /** An input interface, such as `StringMapInput`. */
  readonly name: string;
  readonly version?: string;
  /** Only for the compiler. */
  readonly "~type"?: Value;
}

/** The values that a descriptor accepts, apart from its modifiers. Switch on `kind`. */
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

/** The shape of whatever `Define` returns. Only the compiler sees `~lazy`. */
export type LazyShape<Define> = Shape & { readonly "~lazy": Define };

/** What the methods of a descriptor have said about it. */
export interface Traits {
  readonly optional?: boolean;
  readonly plain?: boolean;
  readonly secret?: boolean;
  /** For a map, and at any depth of `any` or `json`: which members are secret. No schema shows this. */
  readonly secretMembers?: (key: string, value: unknown) => boolean;
  readonly replaceOnChanges?: boolean;
  readonly computed?: boolean;
  readonly writeOnly?: boolean;
  readonly equals?: (old: never, next: never) => boolean;
  readonly validators?: readonly ((value: never) => Verdict)[];
  readonly default?: unknown;
  readonly env?: readonly string[];
  readonly description?: string;
  readonly deprecationMessage?: string;
}

/** What a validator returns. A string is the reason for a failure, and `false` fails with none. */
// biome-ignore lint/suspicious/noConfusingVoidType: a validator without `return` gives void
export type Verdict = string | boolean | undefined | void;

/** The traits that change a static type. */
export type Flag = "optional" | "plain" | "default" | "env" | "writeOnly";

/** Any descriptor, as plain data. */
export interface Descriptor {
  readonly shape: Shape;
  readonly traits: Traits;
  /** Only for the compiler. */
  readonly "~flags"?: Flag;
}

type Known<S extends Shape> = Infer<{ shape: S; traits: Traits }>;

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
  default(value: Known<S>): Type<S, Flags | "default">;
  /** When the field is left out, the first of these variables that holds its type comes before `default`. */
  env(...variables: [string, ...string[]]): Type<S, Flags | "env">;
  /** A change to the field replaces the resource. */
  replaceOnChanges(): Type<S, Flags>;
  /** The field may be left out, and the service may then fill it in. A preview shows it as unknown. */
  computed(): Type<S, Flags | "optional">;
  /** The field is sent to the service and never read back, so a refresh leaves it as it is stored. */
  writeOnly(): Type<S, Flags | "writeOnly">;
  /**
   * Two values that differ are still the same if `same` says so. It gets known values of this type.
   * @example
   * t.string().equals((a, b) => a.toLowerCase() === b.toLowerCase())
   */
  equals(same: (old: Known<S>, next: Known<S>) => boolean): Type<S, Flags>;
  /**
   * Adds a rule for what a user gives. It runs once the value is wholly known and has this type,
   * and fails by returning the reason, returning `false` or throwing.
   * @example
   * t.integer().validate((port) => port < 65536 || "A port is at most 65535.")
   */
  validate(rule: (value: Known<S>) => Verdict): Type<S, Flags>;
  /** The field's documentation, in Markdown. */
  describe(description: string): Type<S, Flags>;
  deprecated(message: string): Type<S, Flags>;
}

/** A schema's integer constants have 32 bits. */
export function isSchemaInteger(value: unknown): boolean {
  return typeof value === "number" && value === (value | 0);
}

export function primitiveKindOf(values: readonly Scalar[]): PrimitiveShape["kind"] {
  if (values.every(isSchemaInteger)) return "integer";
  return typeof values[0] as "boolean" | "number" | "string";
}
