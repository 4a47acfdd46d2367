// `@pulumi/pulumi` cannot be bundled: it finds modules by their paths to serialize a closure. But it
// is installed with all that a language host needs, and most of that no plugin can reach.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import type { TreeFile } from "@corbel/codegen";
import { build, type TransformOptions, transform } from "esbuild";
import { isWithin } from "../paths.ts";
import { copyPackages, neededBesidesPulumi, PULUMI } from "./node-modules.ts";
import { eagerModules, joinModules, type RequireGraph } from "./quick-pulumi.ts";

/** The language host's programs, and the compilers that they fall back on. */
const HOST_ONLY = /^(cmd|vendor|tests?|node_modules)[\\/]|^tsutils\.js$/;

/** The parser for closures, which is loaded by a computed path. */
const PARSER = /^vendor[\\/]typescript@[^\\/]+[\\/]typescript\.js$/;

/** The protocol's messages. Like the parser, they are generated, and half comments and spaces. */
const MESSAGES = /^proto[\\/].*_pb\.js$/;

const LOOKED_UP = /\brequire\.resolve\(["']([^"']+)["']\)/g;

/** Like `copyPackages`, but with only those files of Pulumi's SDK and its dependencies that can run. */
export async function copyWithTrimmedPulumi(
  packages: ReadonlyMap<string, string>,
): Promise<TreeFile[]> {
  const folder = packages.get(PULUMI);
  if (folder === undefined) return copyPackages(packages);
  const own = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const modules = own.filter((file) => file.endsWith(".js") && !HOST_ONLY.test(file));
  const generated = own
    .filter((file) => PARSER.test(file) || MESSAGES.test(file))
    .map((file) => join(folder, file));

  const [{ reached, graph }, minified] = await Promise.all([
    reachedFrom(folder, modules),
    transformEach(generated, { minify: true }),
  ]);
  const copied = copyPackages(packages, new Set([...reached, ...generated]));
  const eager = eagerModules(copied, folder, graph);
  const compacted = await transformEach(
    [...eager.keys()].filter((file) => !minified.has(file)),
    { minifyWhitespace: true },
  );
  const texts = new Map([...minified, ...compacted]);

  // The joined script repeats the dependencies' modules, so their own files lose their comments.
  const asInstalled = [...neededBesidesPulumi(packages)];
  const handWritten = new Set(modules.map((file) => join(folder, file)));
  const smaller = (file: string): string | undefined =>
    compacted.has(file) && (handWritten.has(file) || asInstalled.some((one) => isWithin(one, file)))
      ? undefined
      : texts.get(file);
  const files = new Map<string, TreeFile>();
  for (const file of copied) {
    const contents = smaller(file.copyFrom);
    files.set(file.path, contents === undefined ? file : { path: file.path, contents });
  }
  for (const file of await joinModules(folder, eager, texts, graph)) files.set(file.path, file);
  return [...files.values()];
}

async function transformEach(
  files: readonly string[],
  options: TransformOptions,
): Promise<Map<string, string>> {
  const one = async (file: string): Promise<[string, string]> => [
    file,
    (await transform(readFileSync(file), options)).code,
  ];
  return new Map(await Promise.all(files.map(one)));
}

/** Each file that these modules can load, or ask the path of, and which of them requires which. */
async function reachedFrom(
  folder: string,
  modules: readonly string[],
): Promise<{ reached: string[]; graph: RequireGraph }> {
  const { metafile } = await build({
    stdin: {
      contents: modules.map((file) => `require(${JSON.stringify(join(folder, file))});`).join(""),
      resolveDir: folder,
    },
    absWorkingDir: folder,
    // Node's own rules, without the bundler's preference for ES modules.
    platform: "node",
    mainFields: ["main"],
    conditions: ["module-sync"],
    tsconfigRaw: {},
    external: ["typescript", "ts-node"],
    bundle: true,
    write: false,
    metafile: true,
    logLevel: "silent",
  });
  const inputs = Object.entries(metafile.inputs).filter(([input]) => input !== "<stdin>");
  const loaded = inputs.map(([input]) => resolve(folder, input));
  const graph = new Map<string, Map<string, string>>();
  for (const [input, { format, imports }] of inputs) {
    if (format !== "cjs") continue;
    const targets = new Map<string, string>();
    for (const { original, path } of imports)
      if (original !== undefined) targets.set(original, resolve(folder, path));
    graph.set(resolve(folder, input), targets);
  }
  return { reached: [...loaded, ...loaded.flatMap(lookedUpBy)], graph };
}

function lookedUpBy(file: string): string[] {
  return [...readFileSync(file, "utf8").matchAll(LOOKED_UP)].flatMap(([, specifier = ""]) => {
    try {
      return [createRequire(file).resolve(specifier)];
    } catch {
      // It is optional, or only mentioned in a comment.
      return [];
    }
  });
}
