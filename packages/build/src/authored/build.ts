import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { type TreeFile, writeTree } from "@corbel/codegen";
import { DiagnosticError, isDiagnosticError } from "@corbel/diagnostics";
import type { PackageSpec } from "@corbel/schema";
import { startWithHostApart } from "../bundle/host-apart.ts";
import { packageFolder } from "../bundle/origins.ts";
import type { BuiltPlugin } from "../options.ts";
import { declareChildPlugins } from "../plugin/child-plugins.ts";
import { pluginEntry, pluginFiles } from "../plugin/files.ts";
import { copyPackages, findPackage, locatePackage, PULUMI } from "../plugin/node-modules.ts";
import { copyWithTrimmedPulumi } from "../plugin/trim-pulumi.ts";
import { bindSchema } from "../schema/load.ts";
import { emitSdks } from "../sdks/emit.ts";
import { importEmitters } from "../sdks/load.ts";
import { diagnostic } from "./catalogue.ts";
import { type Probe, startProbe } from "./load-definition.ts";
import { type BuildOptions, checkOptions } from "./options.ts";
import { inSchemaFile } from "./schema-file.ts";

/** Builds one provider again and again. It takes installed packages to stay as they are. */
export interface Builder {
  /** The folder of the provider's `package.json`, or else of its module. */
  readonly project: string;
  /** Writes the folder. The probe is used up. */
  run(probe: Probe): Promise<BuiltPlugin>;
  /** The author's modules, as far as the runs so far have found them. */
  sources(): Iterable<string>;
  close(): Promise<void>;
}

/** Writes the folder for a module whose default export is a provider definition. */
export async function build(entry: string, options: BuildOptions): Promise<BuiltPlugin> {
  checkOptions(entry, options);
  const probe = startProbe();
  let builder: Builder | undefined;
  try {
    builder = await startBuilder(entry, options);
    return await builder.run(probe);
  } finally {
    probe.stop();
    await builder?.close();
  }
}

/** Starts a builder, which must be closed. */
export async function startBuilder(entry: string, options: BuildOptions): Promise<Builder> {
  const languages = await importEmitters(options.languages);
  const { out, schemas, overlays, external, copy, onProgress } = options;
  // A release's tag usually starts with "v".
  const stamp = options.version?.replace(/^v/, "");
  const module = realpathSync(entry);
  const resolveFrom = dirname(module);
  const project = packageFolder(resolveFrom) ?? resolveFrom;
  const bundler = await startWithHostApart({
    entry: serving(module, stamp),
    resolveFrom,
    project,
    external,
    copy,
  });
  let shipped: { key: string; files: readonly TreeFile[] } | undefined;

  async function run(probe: Probe): Promise<BuiltPlugin> {
    try {
      const built = await write(probe);
      return { ...built, warnings: inSchemaFile(built.warnings, bundler.sources()) };
    } catch (error) {
      if (!isDiagnosticError(error)) throw error;
      throw new DiagnosticError(inSchemaFile(error.diagnostics, bundler.sources()));
    }
  }

  async function write(probe: Probe): Promise<BuiltPlugin> {
    onProgress?.("Bundling the plugin");
    const bundle = await bundler.run();
    const pulumi = findPackage(PULUMI, resolveFrom);
    const externals = new Map(bundle.externals);
    if (pulumi) externals.set(PULUMI, pulumi);
    const loaded = await probe.load({ ...bundle, externals }, bundle.partFor(module), entry);
    const schema = { ...loaded.schema, version: stamp ?? loaded.schema.version };
    const bound = bindSchema(schema, { schemas });
    const sdks = await emitSdks(bound.package, { languages, overlays, prefix: "sdk/" });

    // It does not survive bundling, and is too large to ship where nothing loads it.
    if (hasComponentCode(schema) || loaded.loadsPulumi || external?.includes(PULUMI)) {
      externals.set(PULUMI, locatePackage(PULUMI, resolveFrom));
    } else externals.delete(PULUMI);
    const key = JSON.stringify([...externals]);
    const ship = external?.includes(PULUMI) ? copyPackages : copyWithTrimmedPulumi;
    const packages = shipped?.key === key ? shipped.files : await ship(externals);
    const { name, version } = schema;
    const children = declareChildPlugins(bundle.modules, name);

    function* files(): Iterable<TreeFile> {
      yield { path: "schema.json", contents: `${JSON.stringify(schema, null, 2)}\n` };
      yield* pluginFiles({ name, version, files: [...bundle.files, ...packages, ...children] });
      yield* sdks.files;
    }
    onProgress?.(`Writing ${out}`);
    const written = writeTree(out, files());
    shipped = { key, files: packages.map((file) => ({ ...file, unchanged: true })) };
    const eager = loaded.loadsPulumi ? [diagnostic("eager-pulumi", [])] : [];
    const steps = [bundle, loaded, bound, sdks, written];
    return {
      schema,
      languages: sdks.languages,
      warnings: [...eager, ...steps.flatMap((step) => step.warnings)],
    };
  }

  return { project, run, sources: () => [module, ...bundler.sources()], close: bundler.close };
}

function hasComponentCode({ provider = {}, resources = {} }: PackageSpec): boolean {
  return [provider, ...Object.values(resources)].some(
    ({ isComponent, methods = {} }) => isComponent || Object.keys(methods).length > 0,
  );
}

function serving(module: string, version: string | undefined): string {
  const definition = `(await import(${JSON.stringify(module)})).default`;
  const [names, served] =
    version === undefined
      ? ["serve", definition]
      : ["serve, stampVersion", `stampVersion(${definition}, ${JSON.stringify(version)})`];
  return pluginEntry(
    `import { ${names} } from "@corbel/provider";\nawait serve(async () => ${served});\n`,
  );
}
