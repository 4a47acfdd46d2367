// A component waits for `@pulumi/pulumi` to load, and that is some 800 files. So a plugin's copy loads
// its rarely used parts on demand, and the rest from one script. Every module keeps its own file too.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, posix } from "node:path";
import type { CopiedFile, GeneratedFile } from "@corbel/codegen";
import { build } from "esbuild";
import { PULUMI } from "./node-modules.ts";

/** For each CommonJS file, the file to which each specifier in it leads. */
export type RequireGraph = ReadonlyMap<string, ReadonlyMap<string, string>>;

const HOME = `node_modules/${PULUMI}`;
const JOINED = "corbel-joined.js";
const LOADER = "corbel-loader.js";

/** What the SDK's index files pass on, and few components use. These bring in npm and a compiler. */
const DEFERRED: Readonly<Record<string, readonly string[]>> = {
  [`${HOME}/index.js`]: ["./automation", "./provider"],
  [`${HOME}/runtime/index.js`]: ["./closure/serializeClosure", "./closure/codePaths"],
};

const SERIALIZER = "runtime/closure/serializeClosure.js";

/** The serializer copies the index's properties, and would take a getter for the author's own code. */
const ENDING_DEFERRAL = '\nObject.values(require("../../index.js"));\n';

/** `@grpc/grpc-js` and `pulumi.dynamic` require these only when they need them. */
const RARELY_REQUIRED = ["@grpc/proto-loader", "../runtime/closure/serializeClosure"];

/** In the joined script, `require` is only a function, and there is no `import()`. */
const NEEDS_NODES_LOADER = /\brequire\.\w|\bimport\(|^#!/;

/** The generated gRPC clients do. The far larger files of messages show Node no names. */
const NAMES_AN_EXPORT = /\bexports\.\w+=/;

/**
 * The installed files that every use of the SDK loads, each with its path in the plugin.
 * @param copied - The files of the SDK and its dependencies.
 * @param folder - Where the SDK is installed.
 */
export function eagerModules(
  copied: readonly CopiedFile[],
  folder: string,
  graph: RequireGraph,
): Map<string, string> {
  // A file that is shipped twice is two modules, so it is left to Node.
  const paths = new Map<string, string | undefined>();
  for (const { copyFrom, path } of copied)
    paths.set(copyFrom, paths.has(copyFrom) ? undefined : path);

  const eager = new Map([[join(folder, "index.js"), `${HOME}/index.js`]]);
  for (const [file, path] of eager) {
    const late = [...RARELY_REQUIRED, ...(DEFERRED[path] ?? [])];
    for (const [specifier, target] of graph.get(file) ?? []) {
      const shipped = paths.get(target);
      if (shipped && graph.has(target) && !late.includes(specifier)) eager.set(target, shipped);
    }
  }
  return eager;
}

/**
 * The joined script and its loader, and the files to put in the place of the SDK's own.
 * @param folder - Where the SDK is installed.
 * @param texts - Each eager module's code, without comments and spaces.
 */
export async function joinModules(
  folder: string,
  eager: ReadonlyMap<string, string>,
  texts: ReadonlyMap<string, string>,
  graph: RequireGraph,
): Promise<GeneratedFile[]> {
  const modules = [...eager].flatMap(([file, path]) => {
    const text = texts.get(file);
    if (text === undefined || NEEDS_NODES_LOADER.test(text)) return [];
    return [{ file, path, text }];
  });
  const indices = new Map(modules.map(({ file }, index) => [file, index]));

  const entries = modules.map(({ file, path, text }) => {
    const resolved = [...(graph.get(file) ?? [])].map(([name, to]) => [name, indices.get(to)]);
    const head = [posix.relative(HOME, path), Object.fromEntries(resolved)];
    const code =
      DEFERRED[path]?.reduce(deferring, text) ?? (isHandWritten(path) ? asWritten(file) : text);
    const body = `(function(exports,require,module,__filename,__dirname){${code}\n})`;
    return `[${head.map((part) => JSON.stringify(part))},${body}]`;
  });
  // Whichever of the SDK's files Node loads first, the script takes over from there.
  const entrances = modules.flatMap(({ path, text }, index) => {
    if (!path.startsWith(`${HOME}/`)) return [];
    const loader = `./${posix.relative(posix.dirname(path), `${HOME}/${LOADER}`)}`;
    const handOver = `require(${JSON.stringify(loader)})(${index},module);return;`;
    // The text never runs, but Node reads it for the names that can be imported.
    const hasNames = isHandWritten(path) || NAMES_AN_EXPORT.test(text);
    return [{ path, contents: handOver + (hasNames ? text : "") }];
  });
  const serializers = [join(folder, SERIALIZER)].filter(existsSync).map((file) => ({
    path: `${HOME}/${SERIALIZER}`,
    contents: asWritten(file) + ENDING_DEFERRAL,
  }));
  return [
    ...entrances,
    ...serializers,
    { path: `${HOME}/${JOINED}`, contents: `[${entries.join(",\n")}]\n` },
    { path: `${HOME}/${LOADER}`, contents: await loaderCode() },
  ];
}

/** Whether a file of the plugin is one of the SDK's own modules, other than its generated messages. */
function isHandWritten(path: string): boolean {
  return path.startsWith(`${HOME}/`) && !path.startsWith(`${HOME}/proto/`);
}

/** A serialized closure holds the text of the SDK's functions that it uses, so that must not change. */
function asWritten(file: string): string {
  return readFileSync(file, "utf8").replace(/^\/\/# sourceMappingURL=.*/m, "");
}

/**
 * Turns `const a=require("./a");exports.b=a.b;` into a getter for `b`. Code of any other form stays
 * as it is, so another version of the SDK can only be slower.
 */
function deferring(code: string, specifier: string): string {
  const required = `require\\("${specifier.replaceAll(".", "\\.")}"\\)`;
  const pattern = new RegExp(
    `(?:const|var) (\\w+)=(${required}|__importStar\\(${required}\\));((?:exports\\.\\w+=\\1(?:\\.\\w+)?;)+)`,
  );
  const [whole, variable, loading, assignments] = pattern.exec(code) ?? [];
  if (!whole || !assignments || new RegExp(`\\b${variable}\\b`).test(code.replace(whole, "")))
    return code;
  const getters = assignments.replace(
    /exports\.(\w+)=\w+(\.\w+)?;/g,
    (_, name, member = "") => `(${ON_DEMAND})("${name}",()=>${loading}${member});`,
  );
  return code.replace(whole, () => getters);
}

/** Defines an export that becomes a plain property when it is first read or set. */
const ON_DEMAND = `(name, load) => {
  const set = (value) => Object.defineProperty(exports, name, { value, writable: true })[name];
  Object.defineProperty(exports, name, { get: () => set(load()), set, enumerable: true, configurable: true });
}`;

async function loaderCode(): Promise<string> {
  const runtime = createRequire(import.meta.url).resolve("#runtime/joined-modules");
  const { outputFiles } = await build({
    stdin: {
      contents: `import { openJoined } from ${JSON.stringify(runtime)};
        module.exports = openJoined(require.resolve("./${JOINED}"));`,
      resolveDir: import.meta.dirname,
    },
    external: [`./${JOINED}`],
    platform: "node",
    bundle: true,
    minify: true,
    write: false,
    logLevel: "silent",
  });
  return outputFiles.map(({ text }) => text).join("");
}
