import { basename } from "node:path";
import { type TreeFile, writeTree } from "@corbel/codegen";
import { DiagnosticError, isDiagnosticError } from "@corbel/diagnostics";
import { bridgePackage, type Overrides } from "@corbel/tf-bridge";
import { type ProviderSchemas, startProvider } from "@corbel/tf-client";
import { findProvider } from "../bridge/find-provider.ts";
import { type OverridesFile, readOverrides } from "../bridge/overrides-file.ts";
import type { Language } from "../languages.ts";
import { bindSchema } from "../load-schema.ts";
import { pluginFiles } from "../plugin.ts";
import { generateSdks } from "../sdks.ts";
import { printDiagnostics, withProgress } from "../terminal.ts";

export interface BridgeOptions {
  readonly out: string;
  readonly config?: string;
  readonly mirror?: string;
  readonly language: readonly Language[];
  readonly overlays?: string;
}

/** Where the provider and its data go, under `bin/`. */
const DATA_FOLDER = "terraform";

export async function bridge(provider: string, options: BridgeOptions): Promise<void> {
  const { out, language, overlays } = options;
  const binary = findProvider(provider, options.mirror);
  const overrides = await readOverrides(options.config);
  const schemas = await withProgress(`Reading ${basename(binary)}`, () => readSchemas(binary));

  const { schema, files, warnings } = await withProgress("Mapping its schema", () =>
    placed(overrides, () =>
      bridgePackage({ binary, schemas, overrides: overrides.value as Overrides }),
    ),
  );
  const bound = await withProgress("Checking the package", () =>
    placed(overrides, () => bindSchema(schema)),
  );
  const sdks = await generateSdks(bound.package, { language, overlays, prefix: "sdk/" });
  const { name, version } = schema;
  // The run time comes from beside the CLI, so that it is the release that wrote the data.
  const plugin = await withProgress("Bundling the plugin", () =>
    pluginFiles({
      name,
      version,
      entry: entry(overrides),
      resolveFrom: import.meta.dirname,
      native: true,
    }),
  );

  function* tree(): Iterable<TreeFile> {
    for (const { path, contents } of files) {
      yield { path: `bin/${DATA_FOLDER}/${path}`, contents };
      if (path === "schema.json") yield { path, contents };
    }
    yield { path: `bin/${DATA_FOLDER}/${basename(binary)}`, copyFrom: binary, executable: true };
    yield* plugin;
    yield* sdks.files;
  }
  const written = await withProgress(`Writing ${out}`, () => writeTree(out, tree()));
  printDiagnostics([
    ...overrides.withLocations(warnings),
    ...bound.warnings,
    ...sdks.warnings,
    ...written.warnings,
  ]);
  const count = (table: object = {}): number => Object.keys(table).length;
  console.log(
    [
      `Bridged ${binary} as ${name} ${version}.`,
      `  resources: ${count(schema.resources)}, functions: ${count(schema.functions)}, types: ${count(schema.types)}`,
      `  schema:    ${out}/schema.json`,
      `  plugin:    ${out}/bin/pulumi-resource-${name}`,
      ...language.map((one) => `  SDK:       ${out}/sdk/${one}`),
      `Put ${out}/bin on PATH to deploy with it, or run: corbel pack ${out}`,
    ].join("\n"),
  );
}

async function readSchemas(binary: string): Promise<ProviderSchemas> {
  const provider = await startProvider(binary);
  try {
    return await provider.schemas();
  } finally {
    await provider.close();
  }
}

/** Whatever is wrong with the package comes from the overrides, so it is shown in their file. */
function placed<T>(overrides: OverridesFile, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw isDiagnosticError(error)
      ? new DiagnosticError(overrides.withLocations(error.diagnostics))
      : error;
  }
}

function entry({ expression }: OverridesFile): string {
  return `import { join } from "node:path";
import { serveBridge } from "@corbel/tf-bridge/runtime";
await serveBridge(join(import.meta.dirname, "${DATA_FOLDER}"), ${expression});
`;
}
