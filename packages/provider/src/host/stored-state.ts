// What a handler returns becomes the engine's record of a real resource, so none of it may be lost.
import { encodeProperties } from "@corbel/marshal";
import {
  containsUnknown,
  isUnknown,
  type Properties,
  removeMarks,
  restoreMarks,
  type Value,
  walk,
} from "@corbel/values";
import type { CreateResult } from "./contract.ts";
import { asHostError, messageOf, type PartialState, PartialStateError } from "./errors.ts";

/** Marks in `result` whatever is secret at the same path in a source. */
export function keepSecrets(result: Properties, ...sources: Properties[]): Properties {
  const secrets = sources
    .flatMap((source) => removeMarks(source).marks)
    .filter(({ secret }) => secret);
  return restoreMarks(result, secrets);
}

/** The state to store. One that cannot be stored whole still records that the resource exists. */
export function finalState({ id, state }: CreateResult, ...sources: Properties[]): Properties {
  const problem = problemWith(state);
  if (problem) throw new PartialStateError(problem, { id, state });
  return keepSecrets(state, ...sources);
}

/** How to store what a failed call leaves behind. */
export interface Recording {
  /** Stored with a partial state that brings no inputs of its own. */
  readonly inputs: Properties;
  /** What is secret in these is secret in the record. */
  readonly sources: readonly Properties[];
}

/** The error with its partial state, or else the last checkpoint, made fit to store. */
export function withRecord(
  error: unknown,
  checkpoint: PartialState | undefined,
  { inputs, sources }: Recording,
  markCopies: (state: Properties) => Properties,
): unknown {
  const known = asHostError(error);
  const resource = known?.kind === "partial-state" ? known.resource : checkpoint;
  if (!resource) return error;
  return new PartialStateError(messageOf(error), {
    id: resource.id,
    state: markCopies(keepSecrets(salvage(resource.state), ...sources)),
    inputs: resource.inputs ? keepSecrets(salvage(resource.inputs), ...sources) : inputs,
  });
}

function problemWith(state: Properties): string | undefined {
  try {
    encodeProperties(state, { byteStrings: false });
  } catch (error) {
    return messageOf(error);
  }
  if (!containsUnknown(state)) return undefined;
  const keys = Object.keys(state).filter((key) => containsUnknown(state[key] as Value));
  return `The provider left ${keys.join(", ")} unknown outside a preview.`;
}

/** The properties that can be sent, with null for each unknown. */
function salvage(state: Properties): Properties {
  return Object.fromEntries(
    Object.entries(state ?? {}).flatMap(([key, value]) => {
      try {
        const known = walk(value, (node, _path, descend) =>
          isUnknown(node) ? null : descend(node),
        );
        return problemWith({ [key]: known }) ? [] : [[key, known]];
      } catch {
        return [];
      }
    }),
  );
}
