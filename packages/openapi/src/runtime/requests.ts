import type { Argument, Operation } from "../model.ts";
import type { ApiRequest } from "./hooks.ts";
import { type Caller, type Client, textOf } from "./http.ts";
import { isSet, type Members, pick } from "./json.ts";

/** What a handler's argument gives to the code that calls the service. */
export interface Call extends Caller {
  readonly client: Client;
}

/** Gives what to send for an argument, in the service's terms, or `undefined` to leave it out. */
export type Supplier = (argument: Argument) => unknown;

/** A `{placeholder}` of a path. */
export const PLACEHOLDER = /\{([^{}]+)\}/g;

/** An operation's name in messages and in hooks. */
export function nameOf({ method, path }: Pick<Operation, "method" | "path">): string {
  return `${method} ${path}`;
}

/** Why a value cannot be one segment of a path, if it cannot. */
export function problemWithSegment(value: unknown): string | undefined {
  // `fetch` and many servers fold the dots away, even when they are encoded.
  if (/^\.{0,2}$/.test(String(value ?? "")))
    return 'A part of a path cannot be empty, "." or "..".';
  const isRounded = Number.isInteger(value) && !Number.isSafeInteger(value);
  return isRounded
    ? "This number is too large to be exact, and may name another object."
    : undefined;
}

/** The URL of a path under the base URL, in which each placeholder's value is one segment. */
export function urlOf(call: Call, path: string, valueFor: (placeholder: string) => unknown): URL {
  const filled = path.replace(PLACEHOLDER, (_, placeholder: string) => {
    const value = valueFor(placeholder);
    const problem = problemWithSegment(value);
    if (problem) throw new Error(`{${placeholder}} of ${path} cannot be filled. ${problem}`);
    return encodeURIComponent(String(value));
  });
  const { origin, pathname } = call.client.endpoint.baseUrl;
  return new URL(origin + pathname + filled.replace(/^\//, ""));
}

/** The request for an operation. `parameters` has the values for its path, by property. */
export function requestOf(
  call: Call,
  operation: Operation,
  parameters: Members,
  supply: Supplier,
): ApiRequest {
  const { method, body } = operation;
  const url = urlOf(call, operation.path, (name) =>
    pick(parameters, [operation.parameters[name] ?? name]),
  );
  for (const argument of operation.query ?? []) {
    const texts = [supply(argument)].flat().filter(isSet).map(textOf);
    const joined =
      argument.separator && texts.length > 0 ? [texts.join(argument.separator)] : texts;
    for (const text of joined) url.searchParams.append(argument.key, text);
  }
  if (!body) return { method, url };

  const membersAt = (isBeside: boolean): Members =>
    Object.fromEntries(
      body.members
        .filter(({ besideEnvelope = false }) => besideEnvelope === isBeside)
        .map((argument) => [argument.key, supply(argument)])
        .filter(([, value]) => value !== undefined),
    );
  const content =
    body.property === undefined
      ? membersAt(false)
      : supply({ key: "", property: body.property, required: true });
  const wrapped = body.envelope?.reduceRight((inner, key) => ({ [key]: inner }), content);
  return {
    method,
    url,
    headers: { "content-type": body.mediaType },
    body: wrapped ? { ...wrapped, ...membersAt(true) } : content,
  };
}
