import type { Call } from "./calls.ts";
import type { Failure } from "./contract.ts";
import { asHostError, InvalidInputsError, PartialStateError, reportOf } from "./errors.ts";

/** A path is shown too, and below its first step it may name a secret map's key. */
export function redactFailures(
  failures: readonly Failure[] | undefined,
  { redact }: Call,
): Failure[] {
  return (failures ?? []).map(({ path, reason }) => ({
    path: path.map((step, index) => (index > 0 && typeof step === "string" ? redact(step) : step)),
    reason: redact(reason),
  }));
}

/** A new error, since the stack and the cause of the old one may hold a secret too. */
export function redactError(error: unknown, call: Call): Error {
  const { context, redact } = call;
  const known = asHostError(error);
  if (known?.kind === "partial-state") {
    context.conceal(known.resource.state);
    return new PartialStateError(redact(known.message), known.resource);
  }
  if (known?.kind === "invalid-inputs")
    return new InvalidInputsError(redactFailures(known.failures, call));
  return known ?? new Error(redact(reportOf(error)));
}
