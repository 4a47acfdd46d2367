import type { Diagnostic } from "@corbel/diagnostics";
import type { SourceDocument } from "./document.ts";
import type { Package } from "./model.ts";

/**
 * Gives the document of a referenced package, or `undefined` if there is none. It is asked once for
 * each name and version, and may throw a `DiagnosticError`.
 */
export type PackageLoader = (request: { name: string; version?: string }) => unknown;

export interface BindOptions {
  /** Takes the place of the document's own version. */
  readonly version?: string;
  /** Accepts references to types that the schema does not declare. */
  readonly allowDangling?: boolean;
  readonly loadPackage?: PackageLoader;
  /** The file that the schema was read from, so that diagnostics have a location. */
  readonly source?: SourceDocument;
}

export interface BindResult {
  /** `undefined` when there are errors, other than dangling references. */
  readonly package: Package | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

/** Checks a schema and resolves it into the model. Bad input gives diagnostics, and never throws. */
export function bindPackage(_schema: unknown, _options: BindOptions = {}): BindResult {
  throw new Error("The binder is not built yet.");
}
