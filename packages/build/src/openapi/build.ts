import { dirname } from "node:path";
import { type TreeFile, writeTree } from "@corbel/codegen";
import { storeApi } from "@corbel/openapi";
import { apiSchema } from "@corbel/openapi/runtime";
import { bundle } from "../bundle/bundle.ts";
import type { BuiltPlugin } from "../options.ts";
import { pluginEntry, pluginFiles } from "../plugin/files.ts";
import { bindSchema } from "../schema/load.ts";
import { emitSdks } from "../sdks/emit.ts";
import { importEmitters } from "../sdks/load.ts";
import type { OpenApiOptions } from "./options.ts";
import { readService } from "./read.ts";

const DATA_FOLDER = "api";

/** Writes the folder for an OpenAPI document. */
export async function build(file: string, options: OpenApiOptions): Promise<BuiltPlugin> {
  const { out, overlays, onProgress } = options;
  const languages = await importEmitters(options.languages);
  onProgress?.(`Reading ${file}`);
  const { api, config, pinned, warnings } = await readService(file, options);
  const { name, version } = api.package;

  onProgress?.("Bundling the plugin");
  const code = await bundle({
    entry: entry(pinned.hooks && config.expression),
    // The run time comes from beside this package, so that it is the release that writes the data.
    resolveFrom: import.meta.dirname,
    project: dirname(options.config ?? "."),
  });
  onProgress?.("Checking the package");
  const schema = { ...apiSchema(api), version };
  const bound = bindSchema(schema);
  const sdks = await emitSdks(bound.package, { languages, overlays, prefix: "sdk/" });
  const data = storeApi(api).map((one) => ({ ...one, path: `${DATA_FOLDER}/${one.path}` }));

  function* files(): Iterable<TreeFile> {
    yield { path: "schema.json", contents: `${JSON.stringify(schema, null, 2)}\n` };
    yield* pluginFiles({ name, version, files: [...code.files, ...data] });
    yield* sdks.files;
  }
  onProgress?.(`Writing ${out}`);
  const steps = [code, bound, sdks, writeTree(out, files())];
  return {
    schema,
    languages: sdks.languages,
    warnings: [...warnings, ...steps.flatMap((step) => step.warnings)],
  };
}

/** @param config - An expression that gives the config, if that has hooks. All else in it is in the data. */
function entry(config: string | undefined): string {
  const loadHooks = config === undefined ? "undefined" : `async () => (${config}).hooks`;
  return pluginEntry(`import { join } from "node:path";
import { serveApi } from "@corbel/openapi/runtime";
await serveApi(join(import.meta.dirname, "${DATA_FOLDER}"), ${loadHooks});
`);
}
