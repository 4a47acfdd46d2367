import { DiagnosticError } from "@corbel/diagnostics";
import { catalogue } from "./catalogue.ts";
import { checkDepth } from "./errors.ts";

/** A Terraform type. Switch on `kind`. `dynamic` leaves the type to each value. */
export type CtyType =
  | { readonly kind: "string" | "number" | "bool" }
  | { readonly kind: "dynamic" }
  | CtyCollectionType
  | { readonly kind: "tuple"; readonly elements: readonly CtyType[] }
  | CtyObjectType;

/** The type of a list, set or map, all of whose elements have one type. */
export interface CtyCollectionType {
  readonly kind: "list" | "set" | "map";
  readonly element: CtyType;
  /**
   * Terraform encodes a list or map block that contains `dynamic` as one dynamic value. Only the
   * codecs heed this: in memory it is an ordinary list or map.
   */
  readonly encodedAsDynamic?: boolean;
}

/** The type of an object: a fixed set of attributes, each with a type of its own. */
export interface CtyObjectType {
  readonly kind: "object";
  readonly attributes: ReadonlyMap<string, CtyType>;
  /** The attributes that a configuration may leave out. */
  readonly optional?: ReadonlySet<string>;
}

/** A type as Terraform writes it in JSON, such as `["list", "string"]`. */
export type CtyTypeJson =
  | "string"
  | "number"
  | "bool"
  | "dynamic"
  | readonly ["list" | "set" | "map", CtyTypeJson]
  | readonly ["tuple", readonly CtyTypeJson[]]
  | readonly ["object", { readonly [name: string]: CtyTypeJson }, (readonly string[])?];

export const DYNAMIC: CtyType = { kind: "dynamic" };

const PRIMITIVES = new Map<unknown, CtyType>([
  ["string", { kind: "string" }],
  ["number", { kind: "number" }],
  ["bool", { kind: "bool" }],
  ["dynamic", DYNAMIC],
]);

/** Reads a type from its parsed JSON form. Throws a `DiagnosticError` for anything else. */
export function typeFromJson(json: unknown): CtyType {
  return readType(json, 0);
}

function readType(json: unknown, depth: number): CtyType {
  const primitive = PRIMITIVES.get(json);
  if (primitive) return primitive;
  checkDepth(depth, []);
  const [kind, inner, optional]: unknown[] = Array.isArray(json) ? json : [];
  const child = (member: unknown): CtyType => readType(member, depth + 1);
  if (kind === "list" || kind === "set" || kind === "map") return { kind, element: child(inner) };
  if (kind === "tuple" && Array.isArray(inner)) return { kind, elements: inner.map(child) };
  if (kind === "object" && isRecord(inner)) {
    const attributes = new Map(Object.entries(inner).map(([name, type]) => [name, child(type)]));
    if (optional === undefined) return { kind, attributes };
    if (Array.isArray(optional) && optional.every((name) => attributes.has(name))) {
      return { kind, attributes, optional: new Set(optional) };
    }
  }
  throw new DiagnosticError(catalogue("invalid-type", []));
}

/** Attributes come out in one order, so equal types give equal text. */
export function typeToJson(type: CtyType): CtyTypeJson {
  switch (type.kind) {
    case "list":
    case "set":
    case "map":
      return type.encodedAsDynamic ? "dynamic" : [type.kind, typeToJson(type.element)];
    case "tuple":
      return ["tuple", type.elements.map(typeToJson)];
    case "object": {
      const attributes = Object.fromEntries(
        sortedEntries(type.attributes).map(([name, member]) => [name, typeToJson(member)]),
      );
      return type.optional?.size
        ? ["object", attributes, [...type.optional].sort()]
        : ["object", attributes];
    }
    default:
      return type.kind;
  }
}

export function typeText(type: CtyType): string {
  return JSON.stringify(typeToJson(type));
}

export function containsDynamic(type: CtyType): boolean {
  if ("element" in type) return containsDynamic(type.element);
  if (type.kind === "tuple") return type.elements.some(containsDynamic);
  if (type.kind === "object") return [...type.attributes.values()].some(containsDynamic);
  return type.kind === "dynamic";
}

/** The type of one member of a collection, tuple or object, if it has such a member. */
export function memberType(type: CtyType, step: string | number): CtyType | undefined {
  if ("element" in type) return type.element;
  if (type.kind === "tuple") return type.elements[step as number];
  return type.kind === "object" ? type.attributes.get(step as string) : undefined;
}

export function sortedEntries<T>(map: ReadonlyMap<string, T>): [string, T][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}

export function isRecord(json: unknown): json is Record<string, unknown> {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}
