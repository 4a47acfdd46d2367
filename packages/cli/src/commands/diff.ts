import { hasErrors } from "@corbel/diagnostics";
import { diffPackages } from "@corbel/schema";
import { type DiffFormat, renderDiff } from "../diff-report.ts";
import { loadSchema } from "../load-schema.ts";
import { loadEmitters } from "../sdks.ts";

interface DiffOptions {
  readonly schemas: readonly string[];
  readonly format: DiffFormat;
}

export async function diff(oldFile: string, newFile: string, options: DiffOptions): Promise<void> {
  const { schemas, format } = options;
  const before = loadSchema(oldFile, { schemas }).package;
  const after = loadSchema(newFile, { schemas }).package;
  // Where the old schema gives no SDK, no program can depend on that SDK's names.
  const sdks = (await loadEmitters()).filter((emitter) => !hasErrors(emitter.check(before)));
  const result = diffPackages(before, after, { sdks });
  console.log(renderDiff(result, format));
  if (result.bump === "major") process.exitCode = 1;
}
