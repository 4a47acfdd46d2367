import { isObject, isSecret, isUnknown, MAX_DEPTH, type Properties } from "@corbel/values";
import { inEnvelope, inMember, inSecret, reported, tooDeep } from "./fault.ts";
import { Envelope, type Features, lower } from "./lower.ts";
import { checkNotSentinel, reservedKey, SENTINELS, SIGNATURE_KEY, TAG } from "./wire.ts";
import { BackwardWriter } from "./writer.ts";

/**
 * The bytes of a `google.protobuf.Struct`. A member that is `undefined` is left out; anything else
 * that the wire cannot carry throws a `DiagnosticError` with its path.
 */
export function encodeProperties(properties: Properties, features: Features = {}): Uint8Array {
  if (!isObject(properties)) throw new TypeError("Properties must be a plain object.");
  const writer = BackwardWriter.take();
  try {
    writeEntries(writer, properties, features, 0);
  } catch (error) {
    throw reported(error);
  }
  return writer.finish();
}

function writeValue(out: BackwardWriter, value: unknown, features: Features, depth: number): void {
  if (typeof value === "string") {
    checkNotSentinel(value);
    out.text(TAG.string, value);
  } else if (typeof value === "number") {
    out.double(TAG.number, value);
  } else if (typeof value === "boolean") {
    out.varint(TAG.boolean, value ? 1 : 0);
  } else if (value === null) {
    out.varint(TAG.null, 0);
  } else if (Array.isArray(value)) {
    writeList(out, value, features, depth);
  } else if (isObject(value)) {
    const start = out.written;
    writeEntries(out, value, features, depth);
    out.wrap(TAG.struct, start);
  } else if (isUnknown(value)) {
    out.text(TAG.string, SENTINELS[value.type]);
  } else {
    writeSpecial(out, value, features, depth);
  }
}

function writeList(out: BackwardWriter, list: unknown[], features: Features, depth: number): void {
  if (depth >= MAX_DEPTH) throw tooDeep();
  const start = out.written;
  let index = list.length;
  try {
    while (--index >= 0) {
      const itemStart = out.written;
      writeValue(out, list[index], features, depth + 1);
      out.wrap(TAG.item, itemStart);
    }
  } catch (error) {
    throw inMember(error, index, list);
  }
  out.wrap(TAG.list, start);
}

function writeEntries(
  out: BackwardWriter,
  object: Readonly<Record<string, unknown>>,
  features: Features,
  depth: number,
): void {
  if (depth >= MAX_DEPTH) throw tooDeep();
  const keys = Object.keys(object);
  let key = "";
  try {
    for (let index = keys.length - 1; index >= 0; index--) {
      key = keys[index] as string;
      const member = object[key];
      if (member === undefined) continue;
      if (key === SIGNATURE_KEY) throw reservedKey();
      const start = out.written;
      writeValue(out, member, features, depth + 1);
      finishEntry(out, key, start);
    }
  } catch (error) {
    throw inMember(error, key, object);
  }
}

function finishEntry(out: BackwardWriter, key: string, start: number): void {
  out.wrap(TAG.value, start);
  out.text(TAG.key, key);
  out.wrap(TAG.entry, start);
}

function writeSpecial(out: BackwardWriter, node: unknown, features: Features, depth: number): void {
  try {
    const lowered = lower(node, features);
    if (lowered instanceof Envelope) writeEnvelope(out, lowered, features, depth);
    else writeValue(out, lowered, features, depth);
  } catch (error) {
    throw isSecret(node) ? inSecret(error) : error;
  }
}

function writeEnvelope(
  out: BackwardWriter,
  { signature, fields }: Envelope,
  features: Features,
  depth: number,
): void {
  const start = out.written;
  try {
    writeEntries(out, fields, features, depth);
  } catch (error) {
    throw inEnvelope(error);
  }
  const signatureStart = out.written;
  out.text(TAG.string, signature);
  finishEntry(out, SIGNATURE_KEY, signatureStart);
  out.wrap(TAG.struct, start);
}
