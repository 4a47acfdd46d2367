import { readFileSync, statSync } from "node:fs";
import { type Diagnostic, DiagnosticError, hasErrors } from "@corbel/diagnostics";
import { bindPackage, type Package, readDocument, type SourceDocument } from "@corbel/schema";
import type { ReferenceOptions } from "../options.ts";
import { UsageError } from "../usage-error.ts";
import { packageLoader } from "./find-packages.ts";

interface LoadOptions extends ReferenceOptions {
  readonly version?: string | undefined;
}

interface LoadedSchema {
  readonly package: Package;
  readonly warnings: readonly Diagnostic[];
}

/** Node cannot hold more in one buffer. The reader has a lower limit of its own. */
const READABLE_BYTES = 2 ** 31 - 1;

/** The bytes of a file that the user named as a schema. */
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

/** Refuses a version that is given apart from the schema, which the binder would blame for it. */
export function checkVersion(version: string | undefined): void {
  if (version === undefined || bindPackage({ name: "any" }, { version }).package?.version) return;
  throw new UsageError(`--version takes a version such as 1.2.3, not ${JSON.stringify(version)}.`);
}
