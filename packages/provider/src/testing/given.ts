import type { Fields, InferInput, PlainRuntime } from "@corbel/input-types";
import { decodeProperties, encodeProperties, type Features } from "@corbel/marshal";
import {
  formatPropertyPath,
  type Marked,
  type Properties,
  removeMarks,
  type Unknown,
} from "@corbel/values";
import type { Failure } from "../host/contract.ts";
import { InvalidInputsError } from "../host/errors.ts";

interface Marking extends PlainRuntime {
  readonly output: Marked | Unknown;
}

/** Inputs in a test: plain values, with `secret(…)` or `unknown()` wherever a program has Outputs. */
export type Given<F extends Fields> = InferInput<F, Marking>;

/** The values that one side gets when the other sends these. */
export function overWire(given: object, features: Features = { outputValues: false }): Properties {
  return decodeProperties(encodeProperties(given as Properties, features));
}

export function refuseFailures(failures: readonly Failure[] = []): void {
  if (failures.length > 0) throw new InvalidInputsError(failures);
}

/** Outputs as a test sees them: plain values, with the secret ones listed beside them. */
export interface Shown<Outputs> {
  /** With secrets unwrapped. In a preview, some are `unknown()`. */
  readonly outputs: Outputs;
  /** The property paths that are secret. */
  readonly secrets: readonly string[];
}

export function show<Outputs>(properties: Properties): Shown<Outputs> {
  const { value, marks } = removeMarks(properties);
  const secrets = marks.filter(({ secret }) => secret).map(({ path }) => formatPropertyPath(path));
  return { outputs: value as Outputs, secrets: secrets.sort() };
}

export function urnOf(type: string, name: string): string {
  return `urn:pulumi:test::test::${type}::${name}`;
}
