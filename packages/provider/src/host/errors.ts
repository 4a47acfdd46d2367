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

/** What to record for an object that exists, though the call on it did not succeed. */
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

const MOST_FRAMES = 8;

/** The errors that JavaScript and Node throw at code with a mistake in it. */
const BUGS = [
  "TypeError",
  "ReferenceError",
  "RangeError",
  "SyntaxError",
  "URIError",
  "AssertionError",
];

/** Goes by a tag, since an HTTP library may have a `Response` class of its own. */
export function isResponse(value: unknown): value is Response {
  return Object.prototype.toString.call(value) === "[object Response]";
}

/** The message of whatever was thrown, and then those of its causes that say something new. */
export function messageOf(error: unknown): string {
  if (typeof error !== "object" || error === null) return String(error);
  const messages: string[] = [];
  for (const link of chainOf(error)) {
    const message = isResponse(link) ? describeResponse(link) : link.message;
    const isNew = typeof message === "string" && !messages.some((one) => one.includes(message));
    if (message && isNew) messages.push(message);
  }
  const { name } = error as Partial<Error>;
  return messages.join(": ") || String(name ?? "An object with no message was thrown.");
}

/** The `messageOf` an error and, for a bug, the lines of the provider's own code that led to it. */
export function reportOf(error: unknown): string {
  // `fetch` wraps a network's failure in a TypeError, which its cause tells from a bug.
  const bug = chainOf(error).find(({ name = "", cause }) => BUGS.includes(name) && !cause);
  return [messageOf(error), ...(bug ? ownFrames(bug) : [])].join("\n");
}

function chainOf(error: unknown): Partial<AggregateError>[] {
  const chain: Partial<AggregateError>[] = [Object(error)];
  for (let index = 0; index < chain.length && index < MOST_CAUSES; index++) {
    const { message, cause, errors } = chain[index] ?? {};
    // A refused connection is an AggregateError with no message of its own.
    if (!message && Array.isArray(errors)) chain.push(...errors.slice(0, MOST_CAUSES).map(Object));
    if (cause) chain.push(Object(cause));
  }
  return chain.slice(0, MOST_CAUSES + 1);
}

/** Without the query, which may hold a credential that nothing has marked. */
function describeResponse({ status, statusText, url }: Response): string {
  const from = url ? ` from ${url.replace(/[?#].*/s, "")}` : "";
  return `${`HTTP ${status} ${statusText}`.trim()}${from}`;
}

function ownFrames({ stack, message = "" }: Partial<Error>): string[] {
  return String(stack)
    .replace(message, "")
    .split("\n")
    .filter(
      (line) => /^ {4}at .*:\d+:\d+\)?$/.test(line) && !/node_modules[/\\]|[( ]node:/.test(line),
    )
    .slice(0, MOST_FRAMES);
}
