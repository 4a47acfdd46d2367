import { formatPath } from "@corbel/diagnostics";
import type { Properties } from "@corbel/values";
import type { Failure } from "./contract.ts";

const TAG = Symbol.for("corbel.provider.error");

/** An error that the engine understands beyond its message. */
export type HostError =
  PartialStateError | InvalidInputsError | MissingConfigError | UnimplementedError;

/** Goes by a tag, since a front end may hold another copy of this package. */
export function asHostError(error: unknown): HostError | undefined {
  return error instanceof Error && TAG in error ? (error as Error as HostError) : undefined;
}

class TaggedError extends Error {
  constructor(message: string) {
    super(message);
    Object.defineProperty(this, TAG, { value: true });
  }
}

export interface PartialState {
  readonly id: string;
  readonly state: Properties;
  /** Unless given: a create's inputs, or the old ones on update and read. */
  readonly inputs?: Properties;
}

/** A create, update or read failed, but the resource exists: the engine records it as given. */
export class PartialStateError extends TaggedError {
  readonly kind = "partial-state";
  declare readonly resource: PartialState;

  constructor(message: string, resource: PartialState) {
    super(message);
    // Not enumerable, so that printing the error shows no state.
    Object.defineProperty(this, "resource", { value: resource });
  }
}

/** The inputs of a component or method, which have no `check`, are invalid. */
export class InvalidInputsError extends TaggedError {
  readonly kind = "invalid-inputs";
  readonly failures: readonly Failure[];

  constructor(failures: readonly Failure[]) {
    super(
      failures
        .map(({ path, reason }) => (path.length > 0 ? `${formatPath(path)}: ${reason}` : reason))
        .join("\n"),
    );
    this.failures = failures;
  }
}

/** From `configure`. The engine tells the user how to set each key, named as `package:key`. */
export class MissingConfigError extends TaggedError {
  readonly kind = "missing-config";
  readonly keys: readonly { readonly name: string; readonly description: string }[];

  constructor(keys: MissingConfigError["keys"]) {
    super(`Required configuration is missing: ${keys.map(({ name }) => name).join(", ")}.`);
    this.keys = keys;
  }
}

export class UnimplementedError extends TaggedError {
  readonly kind = "unimplemented";
}

const MOST_CAUSES = 8;

/** The message of whatever was thrown, and then those of its causes that say something new. */
export function messageOf(error: unknown): string {
  if (typeof error !== "object" || error === null) return String(error);
  const messages: string[] = [];
  const chain: unknown[] = [error];
  for (let index = 0; index < chain.length && index <= MOST_CAUSES; index++) {
    const { message, cause, errors } = Object(chain[index]) as Partial<AggregateError>;
    const isNew = typeof message === "string" && !messages.some((one) => one.includes(message));
    if (message && isNew) messages.push(message);
    // A refused connection is an AggregateError with no message of its own.
    if (!message && Array.isArray(errors)) chain.push(...errors.slice(0, MOST_CAUSES));
    if (cause) chain.push(cause);
  }
  const { name } = error as Partial<Error>;
  return messages.join(": ") || String(name ?? "An object with no message was thrown.");
}
