import { join } from "node:path";
import { writeTree } from "@corbel/codegen";
import { bindPackage } from "@corbel/schema";
import { UsageError } from "../failure.ts";
import type { Language } from "../languages.ts";
import { type LoadOptions, loadSchema } from "../load-schema.ts";
import { generateSdks } from "../sdks.ts";
import { tuneForSchema } from "../short-run.ts";
import { printDiagnostics, withProgress } from "../terminal.ts";

interface GenOptions extends LoadOptions {
  readonly out: string;
  readonly language: readonly Language[];
  readonly overlays?: string;
}

export async function gen(schema: string, options: GenOptions): Promise<void> {
  const { out, language, overlays, schemas, version } = options;
  if (version !== undefined) checkVersion(version);
  tuneForSchema(schema);
  const { package: pkg, source, warnings } = loadSchema(schema, { schemas, version });
  printDiagnostics(warnings);
  const sdks = await generateSdks(pkg, { language, overlays, source });
  printDiagnostics(sdks.warnings);
  if (language.length === 0) return;

  const tree = await withProgress("Generating SDKs", () =>
    writeTree(out, sdks.files, { folders: language }),
  );
  printDiagnostics(tree.warnings);
  const folders = language.map((name) => join(out, name)).join(", ");
  console.log(`Wrote ${tree.fileCount} files to ${folders}`);
}

/** The binder would blame the schema's file for it. */
function checkVersion(version: string): void {
  if (bindPackage({ name: "any" }, { version }).package?.version) return;
  throw new UsageError(`--version takes a version such as 1.2.3, not ${JSON.stringify(version)}.`);
}
