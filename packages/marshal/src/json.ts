import { isObject, isSecret, isUnknown, type Properties, type Value } from "@corbel/values";
import { inEnvelope, inMember, inSecret, reported, unsupported } from "./fault.ts";
import { Envelope, type Features, lower } from "./lower.ts";
import { mapItems, mapMembers } from "./members.ts";
import { raise } from "./raise.ts";
import {
  checkNotSentinel,
  checkWellFormed,
  fromWireText,
  reservedKey,
  SENTINELS,
  SIGNATURE_KEY,
  SIGNATURES,
} from "./wire.ts";

/** Any value that JSON can hold. */
export type Json = null | boolean | number | string | Json[] | JsonObject;

/** A JSON object, as `propertiesToJson` returns it. */
export interface JsonObject {
  [key: string]: Json;
}

/**
 * The wire form as plain data, with envelopes and sentinels: what `Struct.toJavaScript` gives.
 * Like the bytes, it holds secrets in the clear.
 */
export function propertiesToJson(properties: Properties, features: Features = {}): JsonObject {
  if (!isObject(properties)) throw new TypeError("Properties must be a plain object.");
  try {
    return objectToJson(properties, features, 0);
  } catch (error) {
    throw reported(error);
  }
}

/** The inverse of `propertiesToJson`. */
export function propertiesFromJson(json: Readonly<Record<string, unknown>>): Properties {
  if (!isObject(json)) throw new TypeError("Properties must be a plain object.");
  try {
    if (SIGNATURE_KEY in json) throw inMember(reservedKey(), SIGNATURE_KEY);
    return fromJson(json, 0) as Properties;
  } catch (error) {
    throw reported(error);
  }
}

function toJson(value: unknown, features: Features, depth: number): Json {
  if (typeof value === "string") {
    checkNotSentinel(value);
    return checkWellFormed(value);
  }
  if (value === null || typeof value === "number" || typeof value === "boolean") return value;
  if (Array.isArray(value))
    return mapItems(value, depth, (item) => toJson(item, features, depth + 1));
  if (isObject(value)) return objectToJson(value, features, depth);
  if (isUnknown(value)) return SENTINELS[value.type];
  try {
    const lowered = lower(value, features);
    return lowered instanceof Envelope
      ? envelopeToJson(lowered, features, depth)
      : toJson(lowered, features, depth);
  } catch (error) {
    throw isSecret(value) ? inSecret(error) : error;
  }
}

function objectToJson(
  object: Readonly<Record<string, unknown>>,
  features: Features,
  depth: number,
): JsonObject {
  return mapMembers(object, depth, (member, key) => {
    if (key === SIGNATURE_KEY) throw reservedKey();
    return toJson(member, features, depth + 1);
  });
}

function envelopeToJson({ signature, fields }: Envelope, features: Features, depth: number): Json {
  try {
    return { [SIGNATURE_KEY]: signature, ...objectToJson(fields, features, depth) };
  } catch (error) {
    throw inEnvelope(error);
  }
}

function fromJson(json: unknown, depth: number): Value {
  if (typeof json === "string") return fromWireText(checkWellFormed(json));
  if (json === null || typeof json === "number" || typeof json === "boolean") return json;
  if (Array.isArray(json)) return mapItems(json, depth, (item) => fromJson(item, depth + 1));
  if (!isObject(json)) throw unsupported(json);
  const signature = json[SIGNATURE_KEY];
  try {
    const members = mapMembers(json, depth, (member) => fromJson(member, depth + 1));
    return signature === undefined ? members : raise(signature, members);
  } catch (error) {
    if (signature === undefined) throw error;
    throw signature === SIGNATURES.output && !json.secret ? inEnvelope(error) : inSecret(error);
  }
}
