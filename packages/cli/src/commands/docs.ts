import { type DocsOptions, generateDocs } from "@corbel/build";
import type { Flags } from "../flags.ts";
import { printDiagnostics, withProgress } from "../terminal.ts";

/** `corbel docs` */
export async function docs(schema: string, flags: Flags<DocsOptions>): Promise<void> {
  const { index, fileCount, warnings } = await withProgress((onProgress) =>
    generateDocs(schema, { ...flags, languages: flags.language, onProgress }),
  );
  printDiagnostics(warnings);
  console.log(`Wrote ${fileCount} files. The first page is ${index}`);
}
