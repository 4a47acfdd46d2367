import { readFileSync, statSync } from "node:fs";
import { type Diagnostic, DiagnosticError, hasErrors } from "@corbel/diagnostics";
import { bindPackage, type Package, readDocument, type SourceDocument } from "@corbel/schema";
import { UsageError } from "./failure.ts";
import { packageLoader } from "./find-packages.ts";

export interface LoadOptions {
  /** Files and folders that hold referenced packages. */
  readonly schemas?: readonly string[];
  readonly version?: string;
}

export interface LoadedSchema {
  readonly package: Package;
  readonly warnings: readonly Diagnostic[];
}

/** Node cannot hold more in one buffer. The reader has a lower limit of its own. */
const READABLE_BYTES = 2 ** 31 - 1;

export function readSchemaFile(file: string): Buffer {
  const stats = statSync(file);
  if (stats.isDirectory()) throw new UsageError(`${file} is a folder. Name the schema file in it.`);
  if (stats.size > READABLE_BYTES) throw new UsageError(`${file} is too large to be a schema.`);
  return readFileSync(file);
}

/** Reads and binds a schema file, allowing dangling references. Throws if it has errors. */
export function loadSchema(
  file: string,
  options: LoadOptions = {},
): LoadedSchema & { readonly source: SourceDocument } {
  const source = readDocument(readSchemaFile(file), file);
  return { ...bindSchema(source.value, { ...options, source }), source };
}

/** The same for a schema that is already in memory. */
export function bindSchema(
  schema: unknown,
  { schemas = [], version, source }: LoadOptions & { readonly source?: SourceDocument } = {},
): LoadedSchema {
  const options = { version, source, loadPackage: packageLoader(schemas), allowDangling: true };
  const { package: bound, diagnostics } = bindPackage(schema, options);
  if (!bound || hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  return { package: bound, warnings: diagnostics };
}
