import { MAX_DEPTH, type Properties, setOwn, type Value } from "@corbel/values";
import { inMember, inSecret, malformed, reported, tooDeep } from "./fault.ts";
import { raise } from "./raise.ts";
import { Reader } from "./reader.ts";
import { fromWireText, reservedKey, SIGNATURE_KEY, TAG } from "./wire.ts";

/**
 * Reads the bytes of a `google.protobuf.Struct`, keeping every secret, unknown and dependency on
 * its own node. Bad bytes throw a `DiagnosticError` with the path of the value.
 */
export function decodeProperties(bytes: Uint8Array): Properties {
  const reader = new Reader(bytes);
  try {
    return readStruct(reader, bytes.length, 0) as Properties;
  } catch (error) {
    throw reported(error);
  }
}

function readStruct(input: Reader, end: number, depth: number): Value {
  if (depth >= MAX_DEPTH) throw tooDeep();
  const object: Record<string, Value> = {};
  let signature: Value | undefined;
  while (input.at < end) {
    if (input.byte(end) !== TAG.entry) throw strayField();
    const entryEnd = input.open(end);
    let key: string | undefined;
    let value: Value | undefined;
    try {
      // Protobuf allows the two in either order, and an empty key to be left out.
      while (input.at < entryEnd) {
        const tag = input.byte(entryEnd);
        if (tag === TAG.key && key === undefined) key = input.key(entryEnd);
        else if (tag === TAG.value && value === undefined)
          value = readValue(input, entryEnd, depth + 1);
        else throw strayField();
      }
      input.checkWhole();
      if (value === undefined) throw malformed("a key has no value");
      if (key === SIGNATURE_KEY && depth === 0) throw reservedKey();
    } catch (error) {
      throw key === undefined || mayBeInEnvelope(key, depth)
        ? inSecret(error)
        : inMember(error, key);
    }
    if (key === SIGNATURE_KEY) signature = value;
    else setOwn(object, key ?? "", value);
  }
  input.checkWhole();
  return signature === undefined ? object : raise(signature, object);
}

/** When an entry fails, the signature that would show a secret may be unread, or cut off. */
function mayBeInEnvelope(key: string, depth: number): boolean {
  return depth > 0 && (key === "value" || key === SIGNATURE_KEY);
}

function readList(input: Reader, end: number, depth: number): Value[] {
  if (depth >= MAX_DEPTH) throw tooDeep();
  const list: Value[] = [];
  try {
    while (input.at < end) {
      if (input.byte(end) !== TAG.item) throw strayField();
      list.push(readValue(input, end, depth + 1));
    }
  } catch (error) {
    throw inMember(error, list.length);
  }
  return list;
}

function readValue(input: Reader, outerEnd: number, depth: number): Value {
  const end = input.open(outerEnd);
  if (input.at === end) {
    input.checkWhole();
    throw malformed("a value has no kind");
  }
  const value = readKind(input, end, depth);
  if (input.at !== end) throw strayField();
  return value;
}

function readKind(input: Reader, end: number, depth: number): Value {
  switch (input.byte(end)) {
    case TAG.string:
      return fromWireText(input.text(end));
    case TAG.number:
      return input.double(end);
    case TAG.boolean:
      return input.varint(end) !== 0;
    case TAG.struct:
      return readStruct(input, input.open(end), depth);
    case TAG.list:
      return readList(input, input.open(end), depth);
    case TAG.null:
      input.varint(end);
      return null;
    default:
      throw strayField();
  }
}

function strayField(): unknown {
  return malformed("it has a field that does not belong in a Struct");
}
