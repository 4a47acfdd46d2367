import { createRequire } from "node:module";
import type { OverlayFile } from "@corbel/codegen";
import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import type { Message, TransformFailure } from "esbuild";
import { report } from "../catalogue.ts";

const require = createRequire(import.meta.url);

/**
 * Adds the JavaScript of each `.ts` file that has none, since the SDK has no build step. The source
 * stays, as its own types.
 */
export function compileOverlays(files: readonly OverlayFile[]): OverlayFile[] {
  const paths = new Set(files.map(({ path }) => path));
  const sources = files.filter(({ path }) => /(?<!\.d)\.ts$/.test(path) && !paths.has(asJs(path)));
  return [...files, ...sources.map(compile)];
}

function asJs(path: string): string {
  return path.replace(/\.ts$/, ".js");
}

function compile({ path, contents }: OverlayFile): OverlayFile {
  // Most SDKs have no overlays, and must not wait for a compiler to load.
  const { transformSync }: typeof import("esbuild") = require("esbuild");
  try {
    const { code } = transformSync(new TextDecoder().decode(contents), {
      sourcefile: path,
      loader: "ts",
      format: "cjs",
      platform: "node",
      target: "node18",
      // A field such as `readonly arn!: Output<string>` must not undo what Pulumi has put there.
      tsconfigRaw: { compilerOptions: { useDefineForClassFields: false, alwaysStrict: true } },
    });
    return { path: asJs(path), contents: Buffer.from(code) };
  } catch (error) {
    const { errors } = error as Partial<TransformFailure>;
    throw errors ? new DiagnosticError(errors.map(syntaxError)) : error;
  }
}

function syntaxError({ text, location }: Message): Diagnostic {
  const found = report("overlay-syntax", [], { text });
  if (!location) return found;
  const { file, line, length, lineText } = location;
  // esbuild counts columns in bytes.
  const column = Buffer.from(lineText).subarray(0, location.column).toString().length + 1;
  return { ...found, location: { file, line, column, length, lineText } };
}
