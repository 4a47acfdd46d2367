import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { type TreeFile, writeTree } from "@corbel/codegen";
import { DiagnosticError, isDiagnosticError } from "@corbel/diagnostics";
import { bridgePackage, type Overrides } from "@corbel/tf-bridge";
import type { ProviderSchemas } from "@corbel/tf-client";
import { bundle } from "../bundle/bundle.ts";
import type { FoundProvider } from "../fetch/fetch-provider.ts";
import type { BuiltPlugin } from "../options.ts";
import { pluginEntry, pluginFiles } from "../plugin/files.ts";
import { bindSchema } from "../schema/load.ts";
import { emitSdks } from "../sdks/emit.ts";
import { coverageFile, openDocs } from "./docs.ts";
import { checkAgainstEarlier } from "./earlier-output.ts";
import type { BridgeOptions } from "./options.ts";
import { type OverridesFile, readOverrides } from "./overrides-file.ts";
import { DATA_FOLDER, platformFiles } from "./platform-folders.ts";
import type { BridgedPlugin } from "./start.ts";

/**
 * A link would follow a provider that is rebuilt in place, away from its cached schemas. So only
 * one that would take seconds to copy is linked.
 */
const LINK_ABOVE_BYTES = 256 * 2 ** 20;

/** Writes the folder for a provider whose schemas are already being read. */
export async function buildBridge(
  provider: FoundProvider,
  reading: Promise<ProviderSchemas>,
  options: BridgeOptions,
): Promise<BuiltPlugin & Pick<BridgedPlugin, "docsCoverage">> {
  const { binary, others, pin } = provider;
  const { out, languages, overlays, onProgress } = options;
  const overrides = await readOverrides(options.config);
  const docs = await openDocs(options.docs);

  /** What is wrong with the package is shown in the overrides, where that is its source. */
  async function step<T>(label: string, work: () => T | Promise<T>): Promise<T> {
    onProgress?.(label);
    try {
      return await work();
    } catch (error) {
      if (!isDiagnosticError(error)) throw error;
      throw new DiagnosticError(overrides.withLocations(error.diagnostics));
    }
  }

  // The run time comes from beside this package, so that it is the release that writes the data.
  const resolveFrom = import.meta.dirname;
  const bundling = bundle({
    entry: entry(overrides),
    resolveFrom,
    project: dirname(options.config ?? "."),
  });
  onProgress?.(`Reading ${basename(binary)}`);
  const [schemas, code] = await Promise.all([reading, bundling]);

  const { schema, files, warnings } = await step("Mapping its schema", () =>
    bridgePackage({
      binary,
      schemas,
      overrides: withDefaults(overrides.value, pin),
      document: docs?.document,
    }),
  );
  const bound = await step("Checking the package", () => bindSchema(schema));
  const sdks = await step("Checking its names", () =>
    emitSdks(bound.package, { languages, overlays, prefix: "sdk/" }),
  );
  const { name, version } = schema;
  const plugin = pluginFiles({ name, version, files: code.files, native: true });

  function* tree(): Iterable<TreeFile> {
    for (const { path, contents } of files) {
      yield { path: `bin/${DATA_FOLDER}/${path}`, contents };
      if (path === "schema.json") yield { path, contents };
    }
    const path = `bin/${DATA_FOLDER}/${basename(binary)}`;
    yield {
      path,
      copyFrom: binary,
      executable: true,
      mayLink: statSync(binary).size > LINK_ABOVE_BYTES,
    };
    for (const [platform, other] of others) yield* platformFiles(platform, other, files);
    if (docs?.result) yield coverageFile(docs.result);
    yield* plugin;
    yield* sdks.files;
  }
  const breaks = await checkAgainstEarlier(out, bound.package, files);
  onProgress?.(`Writing ${out}`);
  const written = writeTree(out, tree());
  const found = overrides.withLocations([...warnings, ...bound.warnings, ...sdks.warnings]);
  return {
    schema,
    languages: sdks.languages,
    docsCoverage: docs?.result?.coverage,
    warnings: [
      ...provider.warnings,
      ...found,
      ...(docs?.result?.warnings ?? []),
      ...written.warnings,
      ...breaks,
    ],
  };
}

/** A path in the cache tells neither address nor version. Overrides of the wrong shape stay wrong. */
function withDefaults(overrides: unknown, pin: FoundProvider["pin"]): Overrides {
  const given = overrides ?? {};
  const isPlain = Object.prototype.toString.call(given) === "[object Object]";
  return (pin && isPlain ? { ...pin, ...given } : overrides) as Overrides;
}

function entry({ expression }: OverridesFile): string {
  return pluginEntry(`import { join } from "node:path";
import { serveBridge } from "@corbel/tf-bridge/runtime";
await serveBridge(join(import.meta.dirname, "${DATA_FOLDER}"), async () => (${expression}));
`);
}
