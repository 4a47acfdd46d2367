import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { type TreeFile, writeTree } from "@corbel/codegen";
import { DiagnosticError, isDiagnosticError } from "@corbel/diagnostics";
import { type Bridge, bridgePackage, type Overrides } from "@corbel/tf-bridge";
import type { ProviderSchemas } from "@corbel/tf-client";
import type { Language } from "../languages.ts";
import { bindSchema } from "../load-schema.ts";
import { bundle } from "../plugin/bundle.ts";
import { pluginFiles } from "../plugin.ts";
import { generateSdks } from "../sdks.ts";
import { printDiagnostics, withProgress } from "../terminal.ts";
import { type OverridesFile, readOverrides } from "./overrides-file.ts";

export interface BridgeOptions {
  readonly out: string;
  readonly config?: string;
  readonly mirror?: string;
  readonly language: readonly Language[];
  readonly overlays?: string;
}

/** Where the provider and its data go, under `bin/`. */
const DATA_FOLDER = "terraform";

/**
 * A link would follow a provider that is rebuilt in place, away from its cached schemas. So only
 * one that would take seconds to copy is linked.
 */
const LINK_ABOVE_BYTES = 256 * 2 ** 20;

export async function buildBridge(
  binary: string,
  reading: Promise<ProviderSchemas>,
  options: BridgeOptions,
): Promise<void> {
  const { out, language, overlays } = options;
  const overrides = await readOverrides(options.config);
  // The run time comes from beside the CLI, so that it is the release that writes the data.
  const code = { entry: entry(overrides), resolveFrom: import.meta.dirname };
  const bundling = bundle(code.entry, code.resolveFrom);
  const [schemas] = await withProgress(`Reading ${basename(binary)}`, () =>
    Promise.all([reading, bundling]),
  );

  const { schema, files, warnings } = await step("Mapping its schema", overrides, () =>
    bridgePackage({ binary, schemas, overrides: overrides.value as Overrides }),
  );
  const bound = await step("Checking the package", overrides, () => bindSchema(schema));
  const sdks = await step("Checking its names", overrides, () =>
    generateSdks(bound.package, { language, overlays, prefix: "sdk/" }),
  );
  const { name, version } = schema;
  const plugin = await pluginFiles({ name, version, ...code, native: true }, bundling);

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
    yield* plugin;
    yield* sdks.files;
  }
  const written = await withProgress(`Writing ${out}`, () => writeTree(out, tree()));
  const found = overrides.withLocations([...warnings, ...bound.warnings, ...sdks.warnings]);
  printDiagnostics([...found, ...written.warnings]);
  console.log(summary(binary, schema, options));
}

/** What is wrong with the package is shown in the overrides, where that is its source. */
async function step<T>(
  label: string,
  overrides: OverridesFile,
  work: () => T | Promise<T>,
): Promise<T> {
  try {
    return await withProgress(label, work);
  } catch (error) {
    if (!isDiagnosticError(error)) throw error;
    throw new DiagnosticError(overrides.withLocations(error.diagnostics));
  }
}

function entry({ expression }: OverridesFile): string {
  return `import { join } from "node:path";
import { serveBridge } from "@corbel/tf-bridge/runtime";
await serveBridge(join(import.meta.dirname, "${DATA_FOLDER}"), async () => (${expression}));
`;
}

function summary(
  binary: string,
  schema: Bridge["schema"],
  { out, language }: BridgeOptions,
): string {
  const counts = (["resources", "functions", "types"] as const).map(
    (section) => `${section}: ${Object.keys(schema[section] ?? {}).length}`,
  );
  return [
    `Bridged ${binary} as ${schema.name} ${schema.version} (${counts.join(", ")}).`,
    `  schema  ${join(out, "schema.json")}`,
    `  plugin  ${join(out, "bin", `pulumi-resource-${schema.name}`)}`,
    ...language.map((one) => `  SDK     ${join(out, "sdk", one)}`),
    `To deploy with it, put ${join(out, "bin")} on PATH. To share it, run: corbel pack ${out}`,
  ].join("\n");
}
