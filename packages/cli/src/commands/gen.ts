import { join } from "node:path";
import { type GenerateOptions, generateSdks } from "@corbel/build";
import type { Flags } from "../flags.ts";
import { printDiagnostics, withProgress } from "../terminal.ts";

/** `corbel gen` */
export async function gen(schema: string, flags: Flags<GenerateOptions>): Promise<void> {
  const { out } = flags;
  const { fileCount, languages, warnings } = await withProgress((onProgress) =>
    generateSdks(schema, { ...flags, languages: flags.language, onProgress }),
  );
  printDiagnostics(warnings);
  if (languages.length === 0) return;
  console.log(`Wrote ${fileCount} files to ${languages.map((one) => join(out, one)).join(", ")}`);
}
