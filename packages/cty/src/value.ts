import { createHash } from "node:crypto";
import { canonicalDecimal } from "./decimal.ts";
import { wrongType } from "./errors.ts";
import { type CtyType, sortedEntries, typeText } from "./type.ts";

declare const brand: unique symbol;

/** Only the `cty` constructors make values, so the compiler refuses any other kind of data. */
interface Branded {
  readonly [brand]: true;
}

/** A Terraform value. Values are immutable, and do not carry their type unless `dynamic`. */
export type CtyValue =
  CtyNull | CtyUnknown | CtyString | CtyNumber | CtyBool | CtySequence | CtyMapping | CtyDynamic;

/** Terraform's `null`, which fits every type. */
export interface CtyNull extends Branded {
  readonly kind: "null";
}

/** A value that only the apply can tell. It fits every type. */
export interface CtyUnknown extends Branded {
  readonly kind: "unknown";
}

/** A known Terraform string. */
export interface CtyString extends Branded {
  readonly kind: "string";
  /** In Unicode NFC. */
  readonly value: string;
}

/** A known Terraform number, which may have more digits than a JavaScript number holds. */
export interface CtyNumber extends Branded {
  readonly kind: "number";
  /** Exact, as plain decimal text or `Infinity` or `-Infinity`. Equal numbers have equal text. */
  readonly decimal: string;
}

/** A known Terraform boolean. */
export interface CtyBool extends Branded {
  readonly kind: "bool";
  readonly value: boolean;
}

/** A list, set or tuple. Its elements may be null or unknown. */
export interface CtySequence extends Branded {
  readonly kind: "list" | "set" | "tuple";
  readonly elements: readonly CtyValue[];
}

/** A map or object. Its members may be null or unknown. */
export interface CtyMapping extends Branded {
  readonly kind: "map" | "object";
  readonly entries: ReadonlyMap<string, CtyValue>;
}

/** A value in a `dynamic` slot, with its own type. Null and unknown fill such a slot bare. */
export interface CtyDynamic extends Branded {
  readonly kind: "dynamic";
  readonly type: CtyType;
  readonly value: CtyValue;
}

type Entries = Iterable<readonly [string, CtyValue]>;

const TRUE = { kind: "bool", value: true } as CtyBool;
const FALSE = { kind: "bool", value: false } as CtyBool;

/** Makes Terraform values, each in its normal form. */
export const cty = {
  null: { kind: "null" } as CtyNull,
  unknown: { kind: "unknown" } as CtyUnknown,
  string: (value: string): CtyString => ({ kind: "string", value: nfc(value) }) as CtyString,
  /** Throws a `DiagnosticError` for `NaN` and for text that `parseNumber` refuses. */
  number(value: number | bigint | string): CtyNumber {
    const number = Number.isSafeInteger(value)
      ? ({ kind: "number", decimal: String(value) } as CtyNumber)
      : parseNumber(String(value));
    if (!number) throw wrongType([], "a number", "something else");
    return number;
  },
  bool: (value: boolean): CtyBool => (value ? TRUE : FALSE),
  list: (elements: readonly CtyValue[]): CtySequence => ({ kind: "list", elements }) as CtySequence,
  /** Keeps the first of equal elements. Those that hold an unknown are never equal. */
  set: (elements: readonly CtyValue[]): CtySequence =>
    ({ kind: "set", elements: distinct(elements) }) as CtySequence,
  tuple: (elements: readonly CtyValue[]): CtySequence =>
    ({ kind: "tuple", elements }) as CtySequence,
  map: (entries: Entries): CtyMapping => mapping("map", entries),
  object: (entries: Entries): CtyMapping => mapping("object", entries),
  /** Wraps a value for a `dynamic` slot. Null, unknown and wrapped values stay as they are. */
  dynamic: (type: CtyType, value: CtyValue): CtyValue =>
    value.kind === "null" || value.kind === "unknown" || value.kind === "dynamic"
      ? value
      : ({ kind: "dynamic", type, value } as CtyDynamic),
} as const;

/** Reads decimal text, with an exponent of at most 1000, exactly. */
export function parseNumber(text: string): CtyNumber | undefined {
  const decimal = canonicalDecimal(text);
  return decimal === undefined ? undefined : ({ kind: "number", decimal } as CtyNumber);
}

/** No character below U+0300 changes under NFC, and the test is far quicker than the call. */
export function nfc(text: string): string {
  return /[\u0300-\uffff]/.test(text) ? text.normalize("NFC") : text;
}

function mapping(kind: CtyMapping["kind"], given: Entries): CtyMapping {
  const entries = new Map<string, CtyValue>();
  for (const [key, value] of given) entries.set(nfc(key), value);
  return ownMapping(kind, entries);
}

/** For a map that the caller has just built, with keys in NFC. */
export function ownMapping(
  kind: CtyMapping["kind"],
  entries: ReadonlyMap<string, CtyValue>,
): CtyMapping {
  return { kind, entries } as CtyMapping;
}

function distinct(elements: readonly CtyValue[]): readonly CtyValue[] {
  if (elements.length < 2) return elements;
  const seen = new Set<string>();
  return elements.filter(
    (element) => !isWhollyKnown(element) || seen.size < seen.add(valueKey(element)).size,
  );
}

/** Text that is the same for equal values and differs otherwise, for hashing. Unknowns are `?`. */
export function valueKey(value: CtyValue): string {
  switch (value.kind) {
    case "null":
      return "~";
    case "unknown":
      return "?";
    case "string":
      return `${value.value.length}"${value.value}`;
    case "number":
      return value.decimal;
    case "bool":
      return value.value ? "T" : "F";
    case "list":
    case "tuple":
      return `[${value.elements.map(valueKey).join()}]`;
    case "set":
      return longSetKeys.get(value) ?? setKey(value);
    case "dynamic":
      return `<${typeText(value.type)}${valueKey(value.value)}>`;
    default:
      return `{${sortedEntries(value.entries)
        .map(([key, member]) => `${key.length}"${key}${valueKey(member)}`)
        .join()}}`;
  }
}

/** Each level of nested sets asks for the keys beneath it, so a long one is made once, and hashed. */
const longSetKeys = new WeakMap<CtyValue, string>();
const LONG_KEY = 4096;

function setKey(set: CtySequence): string {
  const key = `(${set.elements.map(valueKey).sort().join()})`;
  if (key.length < LONG_KEY) return key;
  const digest = `#${createHash("sha256").update(key, "utf16le").digest("hex")}`;
  longSetKeys.set(set, digest);
  return digest;
}

/** Whether neither the value nor anything inside it is unknown. */
export function isWhollyKnown(value: CtyValue): boolean {
  if ("elements" in value) return value.elements.every(isWhollyKnown);
  if ("entries" in value) {
    for (const member of value.entries.values()) if (!isWhollyKnown(member)) return false;
    return true;
  }
  return value.kind === "dynamic" ? isWhollyKnown(value.value) : value.kind !== "unknown";
}

/** Whether two values of one type are known to be equal. Sets have no order. */
export function valuesEqual(a: CtyValue, b: CtyValue): boolean {
  if (a.kind !== b.kind) return false;
  switch (a.kind) {
    case "null":
      return true;
    case "unknown":
      return false;
    case "string":
    case "bool":
      return a.value === (b as typeof a).value;
    case "number":
      return a.decimal === (b as typeof a).decimal;
    case "list":
    case "tuple": {
      const others = (b as typeof a).elements;
      return (
        a.elements.length === others.length &&
        a.elements.every((element, index) => valuesEqual(element, others[index] as CtyValue))
      );
    }
    case "map":
    case "object": {
      const others = (b as typeof a).entries;
      for (const [key, member] of a.entries) {
        if (!valuesEqual(member, others.get(key) ?? cty.unknown)) return false;
      }
      return a.entries.size === others.size;
    }
    default:
      return isWhollyKnown(a) && valueKey(a) === valueKey(b);
  }
}
