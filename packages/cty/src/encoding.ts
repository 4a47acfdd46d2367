// What the msgpack and JSON forms have in common.
import { DiagnosticError, type Path } from "@corbel/diagnostics";
import { catalogue } from "./catalogue.ts";
import { convertValue } from "./convert.ts";
import { aKind, wrongType } from "./errors.ts";
import { type CtyCollectionType, type CtyType, sortedEntries } from "./type.ts";
import type { CtyDynamic, CtyMapping, CtyValue } from "./value.ts";

export function isEncodedAsDynamic(
  type: CtyType,
): type is CtyCollectionType & { encodedAsDynamic: true } {
  return "element" in type && type.encodedAsDynamic === true;
}

/** Checks one known, non-null node against its type. Gives the pair to write if it is dynamic. */
export function checkNode(
  value: CtyValue,
  type: CtyType,
  path: Path,
): Pick<CtyDynamic, "type" | "value"> | undefined {
  if (value.kind !== type.kind) throw wrongType(path, aKind(type), aKind(value));
  if (value.kind === "dynamic") return value;
  if (value.kind === "string" && !value.value.isWellFormed()) {
    throw wrongType(path, "Unicode text", "half of a surrogate pair");
  }
  if (type.kind === "tuple" && "elements" in value) {
    checkLength(type.elements.length, value.elements.length, path);
  }
  return isEncodedAsDynamic(type) ? asStructure(value, type.element) : undefined;
}

function asStructure(value: CtyValue, element: CtyType): Pick<CtyDynamic, "type" | "value"> {
  if ("elements" in value) {
    const type: CtyType = { kind: "tuple", elements: value.elements.map(() => element) };
    return { type, value: { ...value, kind: "tuple" } };
  }
  const mapping = value as CtyMapping;
  const attributes = new Map(Array.from(mapping.entries.keys(), (key) => [key, element]));
  return { type: { kind: "object", attributes }, value: { ...mapping, kind: "object" } };
}

/** Turns a block that was encoded as a dynamic value back into its list or map. */
export function fromStructure(value: CtyValue, type: CtyType, path: Path): CtyValue {
  const converted = convertValue(value, type);
  if (converted.diagnostics.length === 0) return converted.value;
  throw new DiagnosticError(
    converted.diagnostics.map((found) => ({ ...found, path: [...path, ...found.path] })),
  );
}

export function checkLength(expected: number, found: number, path: Path): void {
  if (expected !== found) throw wrongType(path, `a tuple of ${expected}`, `${found} elements`);
}

/** A mapping's entries in one order, after checking that an object has exactly its attributes. */
export function checkedEntries(value: CtyMapping, type: CtyType, path: Path): [string, CtyValue][] {
  for (const key of value.entries.keys()) {
    if (!key.isWellFormed()) throw wrongType(path, "Unicode keys", "half of a surrogate pair");
    if (type.kind === "object" && !type.attributes.has(key)) throw unknownAttribute(path, key);
  }
  if (type.kind === "object") checkComplete(value.entries, type.attributes, path);
  return sortedEntries(value.entries);
}

/** For entries whose keys are all attributes. */
export function checkComplete(
  entries: ReadonlyMap<string, CtyValue>,
  attributes: ReadonlyMap<string, CtyType>,
  path: Path,
): void {
  if (entries.size === attributes.size) return;
  const missing = [...attributes.keys()].find((name) => !entries.has(name)) as string;
  throw new DiagnosticError(catalogue("missing-attribute", [...path, missing]));
}

export function unknownAttribute(path: Path, name: string): DiagnosticError {
  return new DiagnosticError(catalogue("unknown-attribute", [...path, name], {}));
}
