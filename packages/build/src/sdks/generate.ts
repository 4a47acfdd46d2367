import { writeTree } from "@corbel/codegen";
import { type Diagnostic, DiagnosticError, isDiagnosticError } from "@corbel/diagnostics";
import type { OutputOptions, ReferenceOptions } from "../options.ts";
import { checkVersion, loadSchema } from "../schema/load.ts";
import { emitSdks } from "./emit.ts";
import { importEmitters } from "./load.ts";

/** What `generateSdks` writes. */
export interface GenerateOptions extends OutputOptions, ReferenceOptions {
  /** The package's version, in place of the schema's. */
  readonly version?: string | undefined;
}

/** What `generateSdks` wrote. */
export interface GeneratedSdks {
  /** How many files the SDKs have, changed or not. */
  readonly fileCount: number;
  /** The language of each SDK, which is its folder in `out`. */
  readonly languages: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

/** Writes the SDKs of a schema file, each to its language's folder. */
export async function generate(file: string, options: GenerateOptions): Promise<GeneratedSdks> {
  const { out, overlays, schemas, version } = options;
  checkVersion(version);
  const choices = await importEmitters(options.languages);
  const { package: pkg, source, warnings } = loadSchema(file, { schemas, version });
  try {
    const sdks = await emitSdks(pkg, { languages: choices, overlays, source });
    const { languages } = sdks;
    if (languages.length === 0) return { fileCount: 0, languages, warnings };
    options.onProgress?.("Generating SDKs");
    const tree = writeTree(out, sdks.files, { folders: languages });
    return {
      fileCount: tree.fileCount,
      languages,
      warnings: [...warnings, ...sdks.warnings, ...tree.warnings],
    };
  } catch (error) {
    throw isDiagnosticError(error)
      ? new DiagnosticError([...warnings, ...error.diagnostics])
      : error;
  }
}
