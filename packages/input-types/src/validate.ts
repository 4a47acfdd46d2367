import type { Diagnostic } from "@corbel/diagnostics";
import type { Properties, Value } from "@corbel/values";
import { Checker, type Source } from "./checker.ts";
import type { Descriptor, Fields } from "./descriptor.ts";
import type { Environment } from "./environment.ts";
import type { Infer } from "./infer.ts";
import { createRegistry, type Registry } from "./registry.ts";

/** Where `validate` finds named types and environment variables, and how strict it is. */
export interface ValidateOptions {
  /** By default, the built-in interfaces. A name that it lacks accepts any value. */
  readonly registry?: Registry;
  /** Where `env()` defaults come from. By default, `process.env`. */
  readonly env?: Environment;
  /**
   * Where the values came from. By default, a `program`.
   * - In `config`, a number or boolean is taken as text where a string is declared.
   * - A `service` may have added to an enum or a union, and is not held to `validate()` or `jsonText()`.
   */
  readonly source?: Source;
}

/** What `validate` returns. Check `diagnostics` before using `value`. */
export interface Validated {
  /** The properties with their defaults and secrets. What is invalid stays as it was given. */
  readonly value: Properties;
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * Checks properties, fills in defaults and marks `secret()` fields. An unknown fits any type.
 * @throws DiagnosticError only for a value that nests too deep.
 */
export function validate(
  fields: Fields,
  properties: Properties,
  options: ValidateOptions = {},
): Validated {
  const checker = createChecker(options);
  return { value: checker.fields(fields, properties), diagnostics: checker.diagnostics };
}

/**
 * Known, valid properties as ordinary data: with defaults, and with no marks and no null members.
 * Secrets are bare in the result, so whatever is made from it needs marking again.
 */
export function toPlain<F extends Fields>(
  fields: F,
  properties: Properties,
  options: ValidateOptions = {},
): Infer<F> {
  return createChecker({ source: "service", ...options }, true).fields(
    fields,
    properties,
  ) as Infer<F>;
}

/**
 * Reads a value that was written as text, as config and environment variables are: a string as it
 * stands, and any other type as JSON if that fits. The result still needs `validate`.
 */
export function fromText(type: Descriptor, text: string, options: ValidateOptions = {}): Value {
  return createChecker(options).read(type, text);
}

export function createChecker(
  { registry = createRegistry(), env = process.env, source = "program" }: ValidateOptions,
  plain = false,
): Checker {
  return new Checker(registry, env, source, plain);
}
