import { DiagnosticError } from "@corbel/diagnostics";
import type { StoredState } from "@corbel/tf-client";
import { type Properties, secret, unmark, type Value } from "@corbel/values";
import { catalogue } from "./catalogue.ts";
import type { Normalised } from "./normalised.ts";
import { type PackedJson, packJson, unpackJson } from "./packed-json.ts";

/** The output that holds the exact Terraform state. The other outputs are only a view of it. */
export const RECORD_KEY = "__corbel";

/** Format 1 has no `type`, and always holds the state as `json`. */
const FORMAT = 2;

/** A shorter state is stored as it is, where a person can read it. */
const PACKED_FROM = 4096;

/** All that the bridge stores about a resource. */
export interface StateRecord extends StoredState {
  /** The Terraform type that the state belongs to. */
  readonly type?: string | undefined;
  /** The create failed, so the object is to be replaced. */
  readonly tainted?: boolean | undefined;
  /** An update failed, and a legacy provider then reports its plan as if it had taken effect. */
  readonly unsure?: boolean | undefined;
  /** The last apply was not by Terraform's older SDK, so null in the state differs from zero. */
  readonly exact?: boolean | undefined;
  readonly normalised?: readonly Normalised[] | undefined;
}

/**
 * The record as an output, which may borrow from the `outputs` that are stored with it. It is always
 * a secret: private data is opaque, and a plugin is not told of the outputs that a program makes
 * secret with `additionalSecretOutputs`.
 */
export function writeRecord({ json, ...rest }: StateRecord, outputs: Properties): Value {
  const state = json.length < PACKED_FROM ? { json } : { packed: packJson(json, outputs) };
  return secret(JSON.stringify({ format: FORMAT, ...rest, ...state }));
}

/** The record among stored outputs, in any released format. */
export function readRecord(outputs: Properties, inputs: Properties = {}): StateRecord | undefined {
  const stored = readJsonOutput(outputs, RECORD_KEY);
  if (!stored) return undefined;
  const { format, packed, ...record } = stored;
  if (typeof format === "number" && format > FORMAT) {
    throw new DiagnosticError(catalogue("newer-format", [], { stored: format, known: FORMAT }));
  }
  const json = packed ? unpack(packed as PackedJson, outputs, inputs) : record.json;
  const isKnown = format === 1 || format === FORMAT;
  if (!isKnown || !Number.isInteger(record.version) || typeof json !== "string") {
    throw damaged(RECORD_KEY);
  }
  return { ...record, json } as StateRecord;
}

function unpack(packed: PackedJson, outputs: Properties, inputs: Properties): string {
  let json: ReturnType<typeof unpackJson>;
  try {
    json = unpackJson(packed, withoutRecord(outputs), inputs);
  } catch {
    throw damaged(RECORD_KEY);
  }
  if (typeof json === "string") return json;
  throw new DiagnosticError(catalogue("edited-output", [], json.edited));
}

/** Whether stored outputs are those of a create that failed. */
export function isTainted(outputs: Properties): boolean {
  return readJsonOutput(outputs, RECORD_KEY)?.tainted === true;
}

/** The Terraform type that stored outputs belong to, if their record says. */
export function storedType(outputs: Properties): string | undefined {
  return readJsonOutput(outputs, RECORD_KEY)?.type as string | undefined;
}

/** The outputs that a program sees. */
export function withoutRecord({ [RECORD_KEY]: _record, ...outputs }: Properties): Properties {
  return outputs;
}

/** An output whose text is a JSON object. */
export function readJsonOutput(
  outputs: Properties,
  key: string,
): Record<string, unknown> | undefined {
  const { value } = unmark(outputs[key] ?? null);
  if (value === null) return undefined;
  try {
    const parsed = JSON.parse(value as string);
    if (parsed.constructor === Object) return parsed;
  } catch {
    // The parser's message would quote the state.
  }
  throw damaged(key);
}

export function damaged(key: string): DiagnosticError {
  return new DiagnosticError(catalogue("damaged-state", [], key));
}
