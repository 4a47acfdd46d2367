import { realpathSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { TreeFile } from "@corbel/codegen";
import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import { type BuildFailure, type BuildOptions, context, type Message, type Plugin } from "esbuild";
import { copiesOf } from "./copies.ts";
import { leaveOut } from "./externals.ts";
import { traceImports } from "./imports.ts";
import { hintFor, located } from "./messages.ts";
import { missedFilesFinder } from "./missed-files.ts";
import { originsIn } from "./origins.ts";
import { quickHost } from "./quick-host.ts";
import { externalPulumi, LAZY, lazyCommonJs, ownPackages, requiredBuiltins } from "./resolvers.ts";
import { withPublicNames } from "./source-maps.ts";

/** Gives CommonJS dependencies what they expect, under names that no module's own can clash with. */
const COMMONJS_PRELUDE =
  'const require = globalThis.process.getBuiltinModule("node:module").createRequire(import.meta.url);';

const SETTINGS = {
  outExtension: { ".js": ".mjs" },
  write: false,
  metafile: true,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // Names stay, so that an author can read a stack trace.
  minifyWhitespace: true,
  minifySyntax: true,
  // No comment links a part to its map, so nothing reads one before `mapStacks` needs it.
  sourcemap: "external",
  sourcesContent: false,
  logLevel: "silent",
} as const satisfies BuildOptions;

/** What to bundle. */
export interface BundleSource {
  /** The JavaScript of the module that becomes `main.mjs`. Each `import()` gets a file beside it. */
  readonly entry: string;
  /** Where the entry's imports are looked up. */
  readonly resolveFrom: string;
  /** The folder to which the names in stacks are relative. The default is `resolveFrom`. */
  readonly project?: string | undefined;
  readonly external?: readonly string[] | undefined;
  readonly copy?: readonly string[] | undefined;
  /** Names the files `NAME.mjs` and `NAME-HASH.mjs`, so that they can lie beside another bundle's. */
  readonly name?: string;
  /** Has the first say on each import that `external` does not cover. */
  readonly resolver?: Plugin;
}

/** The result of one run. */
export interface Bundle {
  /** The code, its source maps, and the copied files. */
  readonly files: readonly TreeFile[];
  /** The packages that must lie beside it, and where they are installed. */
  readonly externals: ReadonlyMap<string, string>;
  readonly warnings: readonly Diagnostic[];
  /** The path of each module of which it holds some code. */
  readonly modules: readonly string[];
  /** The file that gives the exports of a module that the entry loads with `import()`. */
  partFor(module: string): string;
  /** The author's file that a stack shows under this name. */
  authorsFile(name: string): string | undefined;
}

/** Bundles the same source again and again, and reads only what has changed. */
export interface Bundler {
  /** @throws DiagnosticError if the code cannot be bundled. */
  run(): Promise<Bundle>;
  /** The author's files that the result depends on. After a failure, also those that may mend it. */
  sources(): ReadonlySet<string>;
  close(): Promise<void>;
}

/** Starts a bundler, which must be closed. */
export async function startBundler(source: BundleSource): Promise<Bundler> {
  const root = realpathSync(source.resolveFrom);
  const origins = originsIn(realpathSync(source.project ?? root));
  const trace = traceImports(origins);
  const externals = leaveOut(source.external ?? [], root, origins);
  const copies = copiesOf(source.copy ?? [], origins);
  const findMissed = missedFilesFinder(origins, trace, copies);
  const bundler = await context({
    ...SETTINGS,
    entryNames: source.name ?? "main",
    chunkNames: `${source.name ?? "part"}-[hash]`,
    stdin: { contents: source.entry, resolveDir: root },
    absWorkingDir: root,
    outdir: root,
    banner: { js: COMMONJS_PRELUDE + copies.prelude },
    define: copies.define,
    plugins: [
      trace.plugin,
      externalPulumi(root, origins),
      lazyCommonJs(root),
      externals.plugin,
      ...(source.resolver ? [source.resolver] : []),
      ownPackages,
      requiredBuiltins(origins),
      quickHost(origins),
      copies.plugin,
    ],
  });
  let sources = new Set<string>();

  function explain(error: unknown): never {
    const { errors } = error as Partial<BuildFailure>;
    if (!errors) throw error;
    const fileOf = ({ location }: Message): string => resolve(root, location?.file ?? "<stdin>");
    sources = new Set([...sources, ...trace.authorsPaths(), ...errors.map(fileOf)]);
    const gateways = trace.gateways();
    throw new DiagnosticError(
      errors.map((message) => {
        const gateway = gateways.get(origins.libraryOf(fileOf(message))?.name ?? "");
        return located(message, root, hintFor(message, gateway));
      }),
    );
  }

  async function run(): Promise<Bundle> {
    const { outputFiles, metafile } = await bundler.rebuild().catch(explain);
    const filesAmong = (inputs: readonly string[]): string[] =>
      inputs
        .filter((input) => !/^(?:\w{2,}:|\(disabled\):|<)/.test(input))
        .map((input) => resolve(root, input));
    const outputs = Object.entries(metafile.outputs);
    const used = outputs.flatMap(([, { inputs }]) =>
      Object.keys(inputs).filter((input) => inputs[input]?.bytesInOutput),
    );
    const own = filesAmong(Object.keys(metafile.inputs)).filter((file) => !origins.libraryOf(file));
    sources = new Set(own);
    const modules = filesAmong(used).sort();
    return {
      files: [...withPublicNames(outputFiles, root, origins), ...copies.files()],
      externals: externals.folders(),
      warnings: findMissed(modules),
      modules,
      partFor(module) {
        const isPart = (entryPoint = ""): boolean =>
          resolve(root, LAZY.exec(entryPoint)?.[1] ?? entryPoint) === module;
        const [part] = outputs.find(([, { entryPoint }]) => isPart(entryPoint)) ?? [];
        if (part === undefined) throw new RangeError(`The entry does not load ${module}.`);
        return basename(part);
      },
      authorsFile: (name) => own.find((file) => origins.publicName(file) === name),
    };
  }

  return { run, sources: () => sources, close: () => bundler.dispose() };
}

/** Bundles a source once. */
export async function bundle(source: BundleSource): Promise<Bundle> {
  const bundler = await startBundler(source);
  try {
    return await bundler.run();
  } finally {
    await bundler.close();
  }
}
