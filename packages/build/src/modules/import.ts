import { readFileSync, statSync } from "node:fs";
import { SourceMap, type SourceOrigin } from "node:module";
import { dirname, extname, isAbsolute, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { DiagnosticError, isDiagnosticError, type Location } from "@corbel/diagnostics";
import { type BuildFailure, build, type Plugin } from "esbuild";
import { located } from "../bundle/messages.ts";
import { isWithin } from "../paths.ts";
import { diagnostic } from "./catalogue.ts";
import { outcomeOf } from "./outcome.ts";

/** A user's module that extends Corbel, and so runs in this process. */
export interface UserModule {
  /** As the user wrote it. */
  readonly name: string;
  /** Its default export. */
  readonly value: unknown;
  /** What its code threw, as a finding at the line that threw it. */
  blame(error: unknown): DiagnosticError;
}

const MODULE = /\.[cm]?[jt]s$/;
const TYPESCRIPT = /\.[cm]?ts$/;

const OWN_META = "__corbelImportMeta";

/** The name that compiled TypeScript has in stacks. */
const COMPILED = "corbel:compiled";

/**
 * Imports a file, or a package that the working directory has installed. Unlike a provider it is
 * not moved anywhere, so it finds its own files and dependencies as Node would.
 * @returns `undefined` if there is no such module.
 */
export async function importModule(name: string): Promise<UserModule | undefined> {
  const isFile = statSync(name, { throwIfNoEntry: false })?.isFile();
  const { file, code, map } = await compile(isFile ? resolve(name) : name);
  if (file === undefined) return undefined;

  const blame = (error: unknown): DiagnosticError => {
    if (isDiagnosticError(error)) return error;
    const found = diagnostic("module-failed", [], { module: name, cause: describe(error) });
    return new DiagnosticError({ ...found, location: locate(error, dirname(file), map) });
  };
  const url = TYPESCRIPT.test(file)
    ? asUrl(`${code}\n//# sourceURL=${COMPILED}`)
    : pathToFileURL(file).href;
  const exports = await outcomeOf(() => import(url)).catch((error) => {
    throw blame(error);
  });
  // CommonJS that was compiled from `export default` has it one level down.
  const value = exports.default?.__esModule ? exports.default.default : exports.default;
  return { name, value, blame };
}

/**
 * Finds the module, and joins it with the TypeScript that it imports, which Node 20 cannot run.
 * JavaScript is read too, since Node's own syntax errors do not say where they are.
 */
async function compile(specifier: string): Promise<{ file?: string; code: string; map: string }> {
  let file: string | undefined;
  const plugin: Plugin = {
    name: "leave-in-place",
    setup({ onResolve, onLoad, resolve: find }) {
      onResolve({ filter: /^/ }, async (args) => {
        const { path, kind, resolveDir, namespace, importer, pluginData } = args;
        if (pluginData === plugin) return undefined;
        const found = await find(path, { kind, resolveDir, pluginData: plugin });
        const isOnDisk = isAbsolute(found.path);
        if (namespace !== "file") {
          file = isOnDisk && MODULE.test(found.path) ? found.path : undefined;
          return { path: file ?? path, external: file === undefined };
        }
        // JavaScript's imports are for Node to judge, when it runs them.
        if (found.errors.length > 0 && TYPESCRIPT.test(importer)) return { errors: found.errors };
        // TypeScript imports JSON with no attribute, which Node asks for.
        const isData = found.path.endsWith(".json") && TYPESCRIPT.test(importer);
        if (TYPESCRIPT.test(found.path) || isData) return { path: found.path };
        if (!isOnDisk) return { path, external: true };
        const isRequired = kind.startsWith("require");
        return { path: isRequired ? found.path : pathToFileURL(found.path).href, external: true };
      });
      onLoad({ filter: TYPESCRIPT }, ({ path }) => ({ contents: withOwnMeta(path), loader: "ts" }));
    },
  };
  const { outputFiles } = await build({
    stdin: {
      contents: `import * as all from ${JSON.stringify(specifier)}; export default Object(all).default;`,
      resolveDir: process.cwd(),
    },
    absWorkingDir: process.cwd(),
    outfile: "compiled.js",
    write: false,
    bundle: true,
    sourcemap: "external",
    format: "esm",
    platform: "node",
    target: "node20",
    // Without this, esbuild would also take a package's files for bundlers.
    conditions: [],
    define: {
      "import.meta": OWN_META,
      __dirname: `${OWN_META}.dirname`,
      __filename: `${OWN_META}.filename`,
    },
    // Each path that TypeScript requires is absolute by now.
    banner: {
      js: `const require = (await import("node:module")).createRequire(${JSON.stringify(import.meta.url)});`,
    },
    logLevel: "silent",
    plugins: [plugin],
  }).catch((error: Partial<BuildFailure>) => {
    throw error.errors ? new DiagnosticError(error.errors.map((one) => located(one, "."))) : error;
  });
  const text = (extension: string): string =>
    outputFiles.find(({ path }) => extname(path) === extension)?.text ?? "";
  return { file, code: text(".js"), map: text(".map") };
}

/** Joined files would share one `import.meta`. Each imports its own, where that moves no line. */
function withOwnMeta(filename: string): string {
  const source = readFileSync(filename, "utf8");
  if (!/\b(?:import\s*\.\s*meta|__dirname|__filename)\b/.test(source)) return source;
  const meta = { url: pathToFileURL(filename).href, dirname: dirname(filename), filename };
  const from = JSON.stringify(asUrl(`export default ${JSON.stringify(meta)}`));
  return `${source}\nimport ${OWN_META} from ${from};`;
}

function asUrl(code: string): string {
  return `data:text/javascript,${encodeURIComponent(code)}`;
}

/** Code can throw anything, even what has no `toString`. */
function describe(error: unknown): string {
  return error instanceof Error || typeof error === "string" ? String(error) : inspect(error);
}

const FRAME = /^ +at (?:async )?(?:[^/\\\n]*? \()?(.+):(\d+):(\d+)\)?$/gm;

/** The innermost call that is in the module's own folder. */
function locate(error: unknown, folder: string, map: string): Location | undefined {
  const frames = String(Object(error).stack).matchAll(FRAME);
  for (const [, url = "", ...place] of frames) {
    // CommonJS has paths where an ES module has URLs.
    const path = url.startsWith("file:") ? fileURLToPath(url) : url;
    if (url !== COMPILED && !isAbsolute(path)) continue;
    const [lineNumber = 1, columnNumber = 1] = place.map(Number);
    const origin: Partial<SourceOrigin> =
      url === COMPILED
        ? new SourceMap(JSON.parse(map)).findOrigin(lineNumber, columnNumber)
        : { fileName: path, lineNumber, columnNumber };
    const { fileName, lineNumber: line = 1, columnNumber: column = 1 } = origin;
    if (!fileName || !isWithin(folder, fileName)) continue;
    const file = relative("", fileName);
    if (/(?:^|[\\/])node_modules[\\/]/.test(relative(folder, file))) continue;
    const lines = new TextDecoder().decode(readFileSync(file)).split(/\r?\n/);
    return { file, line, column, lineText: lines[line - 1] };
  }
  return undefined;
}
