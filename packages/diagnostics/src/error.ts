import type { Diagnostic } from "./diagnostic.ts";
import { describeDiagnostic } from "./render.ts";

const TAG = Symbol.for("corbel.DiagnosticError");

/** Bad input, where a function has no result to return beside its diagnostics. */
export class DiagnosticError extends Error {
  override readonly name: string = "DiagnosticError";
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: Diagnostic | readonly Diagnostic[]) {
    const all = [diagnostics].flat();
    super(all.map(describeDiagnostic).join("\n"));
    this.diagnostics = all;
    Object.defineProperty(this, TAG, { value: true });
  }
}

/** Unlike `instanceof`, this also recognises an error from another copy of this package. */
export function isDiagnosticError(error: unknown): error is DiagnosticError {
  return typeof error === "object" && error !== null && TAG in error;
}
