import { readFileSync } from "node:fs";
import { type Diagnostic, DiagnosticError, hasErrors } from "@corbel/diagnostics";
import { bindPackage, type Package, readDocument, type SourceDocument } from "@corbel/schema";

export interface LoadOptions {
  /** Files and folders that hold referenced packages. */
  readonly schemas?: readonly string[];
  readonly version?: string;
}

export interface LoadedSchema {
  readonly package: Package;
  readonly warnings: readonly Diagnostic[];
}

/** Reads and binds a schema file, allowing dangling references. Throws if it has errors. */
export function loadSchema(
  file: string,
  options: LoadOptions = {},
): LoadedSchema & { readonly source: SourceDocument } {
  const source = readDocument(readFileSync(file), file);
  return { ...bindSchema(source.value, { ...options, source }), source };
}

/** The same for a schema that is already in memory. */
export function bindSchema(
  schema: unknown,
  options: LoadOptions & { readonly source?: SourceDocument } = {},
): LoadedSchema {
  const { package: bound, diagnostics } = bindPackage(schema, { ...options, allowDangling: true });
  if (!bound || hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  return { package: bound, warnings: diagnostics };
}
