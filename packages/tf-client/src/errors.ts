import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import type { ResourceState } from "./state.ts";

/** An apply or destroy failed, and may have changed the real object first. */
export class ApplyError extends DiagnosticError {
  override readonly name: string = "ApplyError";
  /** What to store in place of the prior state. It is absent when no object exists. */
  declare readonly state: ResourceState | undefined;

  constructor(diagnostics: readonly Diagnostic[], state: ResourceState | undefined) {
    super(diagnostics);
    // Not enumerable, so that logging the error does not print the state's secrets.
    Object.defineProperty(this, "state", { value: state });
  }
}

/** Whether an error is an `ApplyError`, even one from another copy of this package. */
export function isApplyError(error: unknown): error is ApplyError {
  return error instanceof Error && error.name === "ApplyError";
}

/** A failure of the process itself, followed by the last lines that it printed. */
export function processError(diagnostic: Diagnostic, output: string): DiagnosticError {
  const hint = output === "" ? undefined : `Its last output was:\n${output}`;
  const error = new DiagnosticError({ ...diagnostic, hint });
  // A diagnostic is rendered on one line, which would make a Go stack trace unreadable.
  error.message = [diagnostic.message, hint].join(" ").trimEnd();
  return error;
}
