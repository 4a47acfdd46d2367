/** A registered symbol, so that nodes made by another copy of this package are recognised. */
export const KIND: unique symbol = Symbol.for("corbel.value");

/** How many levels a value may nest. Anything deeper is refused, as is a cycle. */
export const MAX_DEPTH = 500;

/** A Pulumi property value. Values are immutable: every function here returns a new one. */
export type Value = Unmarked | Marked;

/** A value with no marks on its own node. Its members may have some. */
export type Unmarked =
  | null
  | boolean
  | number
  | string
  | readonly Value[]
  | Properties
  | Unknown
  | Asset
  | Archive
  | ResourceReference
  | ByteString;

/** A plain object. Any string is a key, so use `getOwn` and `setOwn` for keys that users chose. */
export interface Properties {
  readonly [key: string]: Value;
}

/** What a value can carry besides its contents: that it is secret, and where it came from. */
export interface Marks {
  readonly secret?: boolean | undefined;
  /** The URNs of the resources that the value came from. */
  readonly dependencies?: readonly string[] | undefined;
}

/** A node that is secret, has dependencies, or both. */
export interface Marked extends Marks {
  readonly [KIND]: "marked";
  readonly secret: boolean;
  /** Sorted, without repeats. */
  readonly dependencies: readonly string[];
  readonly value: Unmarked;
}

/** The kind of value that an unknown will be once it is known. */
export type UnknownType =
  "string" | "boolean" | "number" | "array" | "object" | "asset" | "archive";

/** A value that a preview cannot know yet. */
export interface Unknown {
  readonly [KIND]: "unknown";
  /** How it is spelt on the wire. Most senders say `string` for every type, so it proves nothing. */
  readonly type: UnknownType;
}

/** A file. It has at most one of `text`, `path` and `uri`; old state has only the `hash`. */
export interface Asset {
  readonly [KIND]: "asset";
  readonly hash?: string;
  readonly text?: string;
  readonly path?: string;
  readonly uri?: string;
}

/** A set of files. It has at most one of `assets`, `path` and `uri`. */
export interface Archive {
  readonly [KIND]: "archive";
  readonly hash?: string;
  readonly assets?: Readonly<Record<string, Asset | Archive>>;
  readonly path?: string;
  readonly uri?: string;
}

/** A value that stands for another resource, by its URN. */
export interface ResourceReference {
  readonly [KIND]: "resource";
  readonly urn: string;
  /** Absent for a component. */
  readonly id?: string | Unknown;
  readonly packageVersion?: string;
  readonly name?: string;
  readonly type?: string;
}

/** A string whose bytes need not be valid UTF-8. */
export interface ByteString {
  readonly [KIND]: "bytes";
  readonly bytes: Uint8Array;
}

/** The name of each kind of node that a value can be. */
export type Kind =
  | "null"
  | "boolean"
  | "number"
  | "string"
  | "array"
  | "object"
  | "marked"
  | "unknown"
  | "asset"
  | "archive"
  | "resource"
  | "bytes";

/** The kind of one node, or `undefined` for what is not a value, such as a Date or a function. */
export function kindOf(value: Value): Kind;
export function kindOf(value: unknown): Kind | undefined;
export function kindOf(value: unknown): Kind | undefined {
  if (typeof value === "string") return "string";
  if (typeof value === "number") return "number";
  if (typeof value === "boolean") return "boolean";
  if (typeof value !== "object") return undefined;
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return tagOf(value) ?? (hasPlainPrototype(value) ? "object" : undefined);
}

function tagOf(value: unknown): Kind | undefined {
  return typeof value === "object" && value !== null
    ? (value as { [KIND]?: Kind })[KIND]
    : undefined;
}

function hasPlainPrototype(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  // The last case is another realm's Object.prototype, as under Jest.
  return prototype === Object.prototype || !prototype || !Object.getPrototypeOf(prototype);
}

/** Unlike `Array.isArray`, this narrows read-only arrays. */
export function isArray(value: unknown): value is readonly Value[] {
  return Array.isArray(value);
}

/** Whether this is a plain object, and not an array, a special node or an instance of a class. */
export function isObject(value: unknown): value is Properties {
  return kindOf(value) === "object";
}

/** Whether this node itself is secret or carries dependencies. It does not look inside. */
export function isMarked(value: unknown): value is Marked {
  return tagOf(value) === "marked";
}

/** Whether this very node is secret. See also `containsSecret`. */
export function isSecret(value: unknown): value is Marked & { readonly secret: true } {
  return isMarked(value) && value.secret;
}

/** Whether this very node is unknown. It does not look under marks; `containsUnknown` does. */
export function isUnknown(value: unknown): value is Unknown {
  return tagOf(value) === "unknown";
}

/** Whether a value is an asset. One that is still marked is not: call `unmark` first. */
export function isAsset(value: unknown): value is Asset {
  return tagOf(value) === "asset";
}

/** Whether a value is an archive. One that is still marked is not: call `unmark` first. */
export function isArchive(value: unknown): value is Archive {
  return tagOf(value) === "archive";
}

/**
 * Whether a value is a reference to a resource. One that is still marked is not: call `unmark`
 * first.
 */
export function isResourceReference(value: unknown): value is ResourceReference {
  return tagOf(value) === "resource";
}

/** Whether a value is a byte string. One that is still marked is not: call `unmark` first. */
export function isByteString(value: unknown): value is ByteString {
  return tagOf(value) === "bytes";
}
