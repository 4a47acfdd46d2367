import type { CtyValue } from "@corbel/cty";
import { type Diagnostic, isDiagnosticError, type Path } from "@corbel/diagnostics";
import type { CheckResult } from "@corbel/provider/host";
import { applyDefaults, type DefaultsContext } from "@corbel/tf-values";
import { matchesPath, type Properties } from "@corbel/values";
import { failureOf, withPulumiNames } from "./messages.ts";
import type { Operation } from "./operation.ts";

/** How the SDK and the framework word two settings that exclude each other. */
const CONFLICT = /conflict|cannot be specified when|only one|invalid (attribute )?combination/i;

type Validate = (config: CtyValue) => Promise<readonly Diagnostic[]>;

/** Inputs with their defaults, and what the schema and the provider say of them. */
export interface Attempt {
  readonly inputs: Properties;
  readonly defaulted: readonly Path[];
  /** With Pulumi's names. */
  readonly errors: readonly Diagnostic[];
  readonly warnings: readonly Diagnostic[];
}

/** Applies defaults, marks secrets, and validates: first against the schema, then by the provider. */
export async function checkInputs(
  operation: Operation,
  given: Properties,
  defaults: DefaultsContext,
  validate: Validate,
): Promise<CheckResult & Pick<Attempt, "defaulted">> {
  let attempt = await attemptCheck(operation, given, defaults, validate);
  // A schema does not say which fields conflict, as an auto-name does with a user's `namePrefix`.
  const skip = attempt.defaulted.filter((path) =>
    attempt.errors.some((error) => blames(error, path)),
  );
  if (skip.length > 0) {
    const without = await attemptCheck(operation, given, { ...defaults, skip }, validate);
    if (without.errors.length < attempt.errors.length) attempt = without;
  }
  attempt.warnings.forEach(operation.onWarning);
  const { inputs, defaulted, errors } = attempt;
  return { inputs, defaulted, failures: errors.map(failureOf) };
}

/** One round of `checkInputs`, which logs nothing. */
export async function attemptCheck(
  operation: Operation,
  given: Properties,
  defaults: DefaultsContext,
  validate: Validate,
): Promise<Attempt> {
  const { mapping, bridge } = operation;
  let inputs = operation.protect(given);
  let defaulted: readonly Path[];
  let config: CtyValue;
  try {
    ({ inputs, defaulted } = await applyDefaults(mapping, inputs, {
      env: bridge.env,
      config: bridge.config,
      ...defaults,
    }));
    if (defaulted.length > 0) inputs = operation.protect(inputs);
    config = operation.toConfig(inputs);
  } catch (error) {
    if (!isDiagnosticError(error)) throw error;
    return { inputs, defaulted: [], errors: error.diagnostics, warnings: [] };
  }
  const found = await operation.ask(validate(config));
  const errors = found.filter(({ severity }) => severity === "error");
  return {
    inputs,
    defaulted,
    errors: errors.map((error) => withPulumiNames(error, mapping)),
    warnings: found.filter(({ severity }) => severity === "warning"),
  };
}

function blames({ message, path }: Diagnostic, defaulted: Path): boolean {
  const named = message.split(/\W+/).includes(String(defaulted.at(-1)));
  return CONFLICT.test(message) && (named || matchesPath(defaulted, path));
}
