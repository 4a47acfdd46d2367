import { diffSchemas, type ReferenceOptions } from "@corbel/build";
import { type DiffFormat, renderDiff } from "../diff-report.ts";

interface Flags extends ReferenceOptions {
  readonly format: DiffFormat;
}

/** `corbel diff` */
export async function diff(oldFile: string, newFile: string, flags: Flags): Promise<void> {
  const result = await diffSchemas(oldFile, newFile, flags);
  console.log(renderDiff(result, flags.format));
  if (result.bump === "major") process.exitCode = 1;
}
