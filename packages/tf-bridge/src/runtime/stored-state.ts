import { DiagnosticError } from "@corbel/diagnostics";
import type { StoredState } from "@corbel/tf-client";
import { type Properties, secret, unmark, type Value } from "@corbel/values";
import { catalogue } from "./catalogue.ts";

/** The output that holds the exact Terraform state. The other outputs are only a view of it. */
export const RECORD_KEY = "__corbel";

const FORMAT = 1;

export interface StateRecord extends StoredState {
  /** The create failed, so the object is to be replaced. */
  readonly tainted?: boolean;
}

/**
 * Always a secret: private data is opaque, and a plugin is not told of the outputs that a program
 * makes secret with `additionalSecretOutputs`.
 */
export function writeRecord(record: StateRecord): Value {
  return secret(JSON.stringify({ format: FORMAT, ...record }));
}

export function readRecord(outputs: Properties): StateRecord | undefined {
  const record = readJsonOutput(outputs, RECORD_KEY);
  if (!record) return undefined;
  const { format, version, json } = record;
  if (typeof format === "number" && format > FORMAT) {
    throw new DiagnosticError(catalogue("newer-format", [], { stored: format, known: FORMAT }));
  }
  if (format !== FORMAT || !Number.isInteger(version) || typeof json !== "string") {
    throw damaged(RECORD_KEY);
  }
  return record as unknown as StateRecord;
}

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
