import {
  chmodSync,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { declareOverlays } from "@corbel/schema";
import { UsageError } from "../failure.ts";
import { readSchemaFile } from "../load-schema.ts";

export function fix(file: string, { out }: { readonly out?: string }): void {
  if (/\.ya?ml$/i.test(file) && /\.json$/i.test(out ?? "")) {
    throw new UsageError(`The text stays YAML, so it cannot be written to ${out}.`);
  }
  const { text, tokens } = declareOverlays(readSchemaFile(file), file);
  const target = out ?? file;
  if (out !== undefined || tokens.length > 0) replaceFile(target, text);
  if (tokens.length === 0) console.log(`${file} has no dangling references.`);
  else {
    const overlays = tokens.length === 1 ? "1 overlay" : `${tokens.length} overlays`;
    console.log([`Declared ${overlays} in ${target}:`, ...tokens].join("\n  "));
    console.log("Corbel's SDKs stay the same. Pulumi's own generators change theirs.");
  }
}

/** A write that fails halfway must not cost the author their schema. */
function replaceFile(path: string, text: string): void {
  if (!existsSync(path) || !statSync(path).isFile()) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return;
  }
  const real = realpathSync(path);
  const draft = `${real}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text);
    chmodSync(draft, statSync(real).mode);
    renameSync(draft, real);
  } finally {
    rmSync(draft, { force: true });
  }
}
