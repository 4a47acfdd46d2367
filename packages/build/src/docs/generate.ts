import { join } from "node:path";
import { writeTree } from "@corbel/codegen";
import { type PageOptions, referencePages } from "@corbel/codegen-docs";
import type { Diagnostic } from "@corbel/diagnostics";
import type { OutputOptions, ReferenceOptions } from "../options.ts";
import { checkVersion, loadSchema } from "../schema/load.ts";
import { loadEmitters } from "../sdks/load.ts";
import { UsageError } from "../usage-error.ts";

/** What `generateDocs` writes. `languages` are those whose names the pages show. */
export interface DocsOptions extends Omit<OutputOptions, "overlays">, ReferenceOptions {
  /** `markdown`, the default, or `html` for a site that works from a folder. */
  readonly format?: PageOptions["format"];
  /** The package's version, in place of the schema's. */
  readonly version?: string | undefined;
}

/** What `generateDocs` wrote. */
export interface GeneratedDocs {
  /** The path of the first page. */
  readonly index: string;
  /** How many files there are, changed or not. */
  readonly fileCount: number;
  readonly warnings: readonly Diagnostic[];
}

const INDEXES = { markdown: "index.md", html: "index.html" };

/** Writes the reference pages of a schema file. */
export async function generate(file: string, options: DocsOptions): Promise<GeneratedDocs> {
  const { out, format = "markdown", languages, schemas, version } = options;
  if (!Object.hasOwn(INDEXES, format)) {
    throw new UsageError(`The format is markdown or html, not ${JSON.stringify(format)}.`);
  }
  checkVersion(version);
  const emitters = await loadEmitters(languages);
  const { package: pkg, warnings } = loadSchema(file, { schemas, version });
  options.onProgress?.("Writing pages");
  const tree = writeTree(out, referencePages(pkg, { format, emitters }), {
    kind: "reference pages",
  });
  return {
    index: join(out, INDEXES[format]),
    fileCount: tree.fileCount,
    warnings: [...warnings, ...tree.warnings],
  };
}
