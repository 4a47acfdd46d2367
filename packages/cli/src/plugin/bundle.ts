import { join, relative, resolve } from "node:path";
import type { GeneratedFile } from "@corbel/codegen";
import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import { type BuildFailure, type BuildOptions, build, type Message } from "esbuild";
import { diagnostic } from "./catalogue.ts";
import { externalPulumi, lazyCommonJs, ownPackages } from "./resolvers.ts";

/** Gives CommonJS dependencies what they expect, under names that no module's own can clash with. */
const COMMONJS_PRELUDE =
  'import { createRequire as corbelCreateRequire } from "node:module";' +
  "const require = corbelCreateRequire(import.meta.url);";

/** Bundles the text of a module into `main.mjs`, with a file beside it for each `import()`. */
export async function bundle(
  entry: string,
  resolveFrom: string,
  options: BuildOptions = {},
): Promise<GeneratedFile[]> {
  const root = resolve(resolveFrom);
  try {
    const { outputFiles = [] } = await build({
      stdin: { contents: entry, resolveDir: root, loader: "ts" },
      absWorkingDir: root,
      outdir: root,
      entryNames: "main",
      chunkNames: "part-[hash]",
      outExtension: { ".js": ".mjs" },
      write: false,
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      target: "node20",
      // Names stay, so that an author can read a stack trace.
      minifyWhitespace: true,
      minifySyntax: true,
      banner: { js: COMMONJS_PRELUDE },
      define: { __dirname: "import.meta.dirname", __filename: "import.meta.filename" },
      plugins: [ownPackages, externalPulumi(root), lazyCommonJs(root)],
      logLevel: "silent",
      ...options,
    });
    return outputFiles.map(({ path, contents }) => ({ path: relative(root, path), contents }));
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    throw errors ? new DiagnosticError(errors.map((message) => located(message, root))) : error;
  }
}

export function located({ text, location }: Message, root: string): Diagnostic {
  const finding = diagnostic("cannot-bundle", [], { text });
  if (!location) return finding;
  const { file, line, column, length, lineText } = location;
  // esbuild counts columns in bytes.
  const before = Buffer.from(lineText).subarray(0, column).toString();
  const place = { file: relative("", join(root, file)), line, column: before.length + 1 };
  return { ...finding, location: { ...place, length, lineText } };
}
