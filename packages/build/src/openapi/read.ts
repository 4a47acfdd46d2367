import { statSync } from "node:fs";
import { type Diagnostic, DiagnosticError, isDiagnosticError } from "@corbel/diagnostics";
import { printConfig, type ReadResult, readApi } from "@corbel/openapi";
import { type OverridesFile, readOverrides } from "../bridged/overrides-file.ts";
import { UsageError } from "../usage-error.ts";
import type { OpenApiListing, OpenApiListOptions } from "./options.ts";

/** Reads a document, and shows each mistake of the config at its place. */
export async function readService(
  file: string,
  { config: configFile }: OpenApiListOptions,
): Promise<ReadResult & { readonly config: OverridesFile }> {
  if (/^https?:\/\//i.test(file)) {
    throw new UsageError("Corbel reads only local documents. Download it, and give its path.");
  }
  if (statSync(file).isDirectory()) {
    throw new UsageError(`${file} is a folder. Give the document's main file.`);
  }
  const config = await readOverrides(configFile);
  try {
    const read = await readApi(file, configFile === undefined ? undefined : (config.value ?? {}));
    const located = (one: Diagnostic): Diagnostic[] =>
      one.path.length > 0 ? config.withLocations([one]) : [one];
    return { ...read, config, warnings: read.warnings.flatMap(located) };
  } catch (error) {
    throw isDiagnosticError(error)
      ? new DiagnosticError(config.withLocations(error.diagnostics))
      : error;
  }
}

/** Says what a document gives, and writes nothing. */
export async function list(file: string, options: OpenApiListOptions): Promise<OpenApiListing> {
  const { listing, pinned, warnings } = await readService(file, options);
  return { ...listing, pinned: printConfig(pinned), warnings };
}
