import { aKind, at, type Trail, wrongType } from "./errors.ts";
import { type CtyType, DYNAMIC, typeText } from "./type.ts";
import { type CtyValue, cty } from "./value.ts";

/** Ordinary JavaScript data, as `fromPlain` takes it and `toPlain` returns it. */
export type PlainData =
  | null
  | undefined
  | boolean
  | number
  | bigint
  | string
  | readonly PlainData[]
  | { readonly [key: string]: PlainData };

/** Reads JavaScript data as Terraform reads a literal: arrays are tuples, and `undefined` is null. */
export function fromPlain(data: PlainData): CtyValue {
  return read(data, []);
}

function read(data: PlainData, trail: Trail): CtyValue {
  if (data === null || data === undefined) return cty.null;
  if (typeof data === "string") return cty.string(data);
  if (typeof data === "boolean") return cty.bool(data);
  if (Number.isNaN(data)) throw wrongType(trail, "a number", "NaN");
  if (typeof data === "number" || typeof data === "bigint") return cty.number(data);
  const child = (step: string | number, member: PlainData): CtyValue =>
    at(trail, step, () => read(member, trail));
  if (Array.isArray(data)) return cty.tuple(Array.from(data, (item, index) => child(index, item)));
  const tag = Object.prototype.toString.call(data).slice("[object ".length, -1);
  if (tag !== "Object") throw wrongType(trail, "plain data", aKind({ kind: tag }));
  return cty.object(Object.entries(data).map(([key, member]) => [key, child(key, member)]));
}

/**
 * A value as JavaScript data. An unknown is `undefined`. An integer past 2^53 is a `bigint`, and a
 * fraction with more digits than a `number` holds is decimal text, so nothing is rounded.
 */
export function toPlain(value: CtyValue): PlainData {
  if ("elements" in value) return value.elements.map(toPlain);
  if ("entries" in value) {
    return Object.fromEntries(Array.from(value.entries, ([key, member]) => [key, toPlain(member)]));
  }
  if (value.kind === "dynamic") return toPlain(value.value);
  if (value.kind === "number") return plainNumber(value.decimal);
  if (value.kind === "null") return null;
  return value.kind === "unknown" ? undefined : value.value;
}

function plainNumber(decimal: string): number | bigint | string {
  const number = Number(decimal);
  if (/^-?\d+$/.test(decimal)) return Number.isSafeInteger(number) ? number : BigInt(decimal);
  return cty.number(number).decimal === decimal ? number : decimal;
}

/** The type that a value shows by itself. A null or unknown shows none, and so is `dynamic`. */
export function impliedType(value: CtyValue): CtyType {
  switch (value.kind) {
    case "string":
    case "number":
    case "bool":
      return { kind: value.kind };
    case "tuple":
      return { kind: "tuple", elements: value.elements.map(impliedType) };
    case "list":
    case "set":
      return { kind: value.kind, element: commonType(value.elements) };
    case "map":
      return { kind: "map", element: commonType([...value.entries.values()]) };
    case "object":
      return {
        kind: "object",
        attributes: new Map(Array.from(value.entries, ([key, item]) => [key, impliedType(item)])),
      };
    default:
      return DYNAMIC;
  }
}

function commonType(members: readonly CtyValue[]): CtyType {
  const types = members.map(impliedType).filter((type) => type !== DYNAMIC);
  return new Set(types.map(typeText)).size === 1 ? (types[0] as CtyType) : DYNAMIC;
}
