import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { OverlayFile } from "@corbel/codegen";
import { DiagnosticError } from "@corbel/diagnostics";
import type { TransformFailure } from "esbuild";
import { UsageError } from "./failure.ts";
import { LANGUAGES } from "./languages.ts";

/** One language's hand-written files, from the folder given as `--overlays`. */
export async function loadOverlays(folder: string, language: string): Promise<OverlayFile[]> {
  const names = readdirSync(folder);
  // Files put straight into the folder would otherwise be left out without a word.
  if (!LANGUAGES.some((known) => names.includes(known))) {
    throw new UsageError(`${folder} needs a folder for each language: ${LANGUAGES.join(", ")}.`);
  }
  if (!names.includes(language)) return [];
  const root = join(folder, language);
  const files = readFolder(root, "");
  if (language !== "nodejs") return files;

  const paths = new Set(files.map(({ path }) => path));
  const sources = files.filter(({ path }) => /(?<!\.d)\.ts$/.test(path) && !paths.has(asJs(path)));
  return [...files, ...(await Promise.all(sources.map((source) => compile(root, source))))];
}

/** What editors and tools leave beside hand-written files. */
const CLUTTER = /^(?:\..*|.*~|node_modules|__pycache__)$/;

function readFolder(root: string, prefix: string): OverlayFile[] {
  const names = readdirSync(join(root, prefix)).filter((name) => !CLUTTER.test(name));
  return names.sort().flatMap((name) => {
    const path = prefix + name;
    if (statSync(join(root, path)).isDirectory()) return readFolder(root, `${path}/`);
    return [{ path, contents: readFileSync(join(root, path)) }];
  });
}

function asJs(path: string): string {
  return path.replace(/\.ts$/, ".js");
}

/** The SDK has no build step, so TypeScript is compiled now. The source stays, as its own types. */
async function compile(root: string, { path, contents }: OverlayFile): Promise<OverlayFile> {
  const { transform } = await import("esbuild");
  try {
    const { code } = await transform(contents, {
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
    const { located } = await import("./plugin/bundle.ts");
    throw errors ? new DiagnosticError(errors.map((message) => located(message, root))) : error;
  }
}
