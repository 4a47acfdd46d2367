// What a schema's parts mean, for code that serves a schema and cannot wait to bind all of it.
import { type Diagnostic, DiagnosticError, hasErrors } from "@corbel/diagnostics";
import { conform } from "./grammar/package.ts";
import type { PackageSpec } from "./spec.ts";

export {
  isBodilessOverlay,
  type MemberTarget,
  readMapping,
  readReference,
} from "./bind/reference.ts";

/**
 * A document as the binder reads it: without its nulls, or the empty texts that count as absent.
 * @throws DiagnosticError with the path of each value that has the wrong form.
 */
export function readSpec(document: unknown): PackageSpec {
  const diagnostics: Diagnostic[] = [];
  const spec = conform(document, diagnostics);
  if (!spec || hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  return spec;
}
