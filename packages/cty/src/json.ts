import type { Path } from "@corbel/diagnostics";
import { convertPrimitive } from "./convert.ts";
import {
  checkedEntries,
  checkLength,
  checkNode,
  fromStructure,
  isEncodedAsDynamic,
  unknownAttribute,
} from "./encoding.ts";
import { aKind, at, checkDepth, malformed, type Trail, wrongType } from "./errors.ts";
import { type CtyType, isRecord, memberType, typeFromJson, typeText } from "./type.ts";
import { type CtyValue, cty, nfc, ownMapping } from "./value.ts";

/** The form in which Terraform stores state, with exact numbers. It has no unknowns. */
export function encodeJson(value: CtyValue, type: CtyType): string {
  return write(value, type, []);
}

function write(value: CtyValue, type: CtyType, trail: Trail): string {
  if (value.kind === "null") return "null";
  const dynamic = checkNode(value, type, trail);
  if (dynamic) {
    return `{"value":${write(dynamic.value, dynamic.type, trail)},"type":${typeText(dynamic.type)}}`;
  }
  const child = (member: CtyValue, step: string | number): string =>
    at(trail, step, () => write(member, memberType(type, step) as CtyType, trail));
  if ("elements" in value) return `[${value.elements.map(child).join()}]`;
  if ("entries" in value) {
    const members = checkedEntries(value, type, trail).map(
      ([key, member]) => `${JSON.stringify(key)}:${child(member, key)}`,
    );
    return `{${members.join()}}`;
  }
  // JSON has no infinity, but providers read this text in a number's place.
  if (value.kind === "number") return value.decimal.replace(/^(-?)Infinity$/, '"$1Inf"');
  return JSON.stringify("value" in value && value.value);
}

/** Reads Terraform's JSON form, where a missing attribute is null. Throws a `DiagnosticError`. */
export function decodeJson(text: string, type: CtyType): CtyValue {
  parseJson(text, []);
  return read(JSON.parse(quoteNumbers(text)), type, [], 0);
}

/** `JSON.parse` would round numbers. Quoted, they stay exact, and the type says which they are. */
function quoteNumbers(valid: string): string {
  const tokens = /"|-?\d[\d.eE+-]*/g;
  let quoted = "";
  let copied = 0;
  for (let found = tokens.exec(valid); found; found = tokens.exec(valid)) {
    let end = tokens.lastIndex;
    if (found[0] === '"') {
      // A pattern for a whole string would overflow the stack on one with millions of escapes.
      while (valid[end] !== '"') end += valid[end] === "\\" ? 2 : 1;
      tokens.lastIndex = end + 1;
    } else {
      quoted += `${valid.slice(copied, found.index)}"${found[0]}"`;
      copied = end;
    }
  }
  return quoted + valid.slice(copied);
}

/** The parser's own message is dropped because it quotes the text. */
export function parseJson(text: string, path: Path): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw malformed(path, "JSON", "is not valid");
  }
}

function read(json: unknown, type: CtyType, trail: Trail, depth: number): CtyValue {
  if (json === null) return cty.null;
  checkDepth(depth, trail);
  const value = readKnown(json, type, trail, depth + 1);
  if (!value) throw wrongType(trail, aKind(type), "other JSON");
  return value;
}

function readKnown(
  json: unknown,
  type: CtyType,
  trail: Trail,
  depth: number,
): CtyValue | undefined {
  if (type.kind === "dynamic" || isEncodedAsDynamic(type)) {
    if (!isRecord(json) || !("value" in json)) return undefined;
    const own = typeFromJson(json.type);
    const value = cty.dynamic(own, read(json.value, own, trail, depth));
    return type.kind === "dynamic" ? value : fromStructure(value, type, trail);
  }
  const child = (member: unknown, step: string | number): CtyValue => {
    const expected = memberType(type, step);
    if (!expected) throw unknownAttribute(trail, String(step));
    return at(trail, step, () => read(member, expected, trail, depth));
  };
  const { kind } = type;
  if (kind === "string" || kind === "number" || kind === "bool") {
    if (typeof json === "boolean") return convertPrimitive(cty.bool(json), kind);
    return typeof json === "string" ? convertPrimitive(cty.string(json), kind) : undefined;
  }
  if (kind === "map" || kind === "object") {
    if (!isRecord(json)) return undefined;
    const names = type.kind === "object" ? [...type.attributes.keys()] : [];
    const entries = new Map<string, CtyValue>(names.map((name) => [name, cty.null]));
    for (const [key, member] of Object.entries(json))
      entries.set(nfc(key), child(member, nfc(key)));
    return ownMapping(kind, entries);
  }
  if (!Array.isArray(json)) return undefined;
  if (type.kind === "tuple") checkLength(type.elements.length, json.length, trail);
  return cty[kind](json.map(child));
}
