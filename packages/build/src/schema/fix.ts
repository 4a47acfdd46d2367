import { declareOverlays } from "@corbel/schema";
import { replaceFile } from "../replace-file.ts";
import { UsageError } from "../usage-error.ts";
import { readSchemaFile } from "./load.ts";

/** Where `fixSchema` writes. */
export interface FixOptions {
  /** The file to write. By default the schema is changed in place. */
  readonly out?: string | undefined;
}

/** Declares each dangling type as an overlay, and gives their tokens. */
export function fix(file: string, { out }: FixOptions): readonly string[] {
  if (/\.ya?ml$/i.test(file) && /\.json$/i.test(out ?? "")) {
    throw new UsageError(`The text stays YAML, so it cannot be written to ${out}.`);
  }
  const { text, tokens } = declareOverlays(readSchemaFile(file), file);
  if (out !== undefined || tokens.length > 0) replaceFile(out ?? file, text);
  return tokens;
}
