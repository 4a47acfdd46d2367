import { statSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { type TreeFile, writeTree } from "@corbel/codegen";
import { diagnostic } from "../build/catalogue.ts";
import { loadDefinition } from "../build/load-definition.ts";
import { UsageError } from "../failure.ts";
import type { Language } from "../languages.ts";
import { bindSchema } from "../load-schema.ts";
import { pluginFiles } from "../plugin.ts";
import { generateSdks } from "../sdks.ts";
import { printDiagnostics, shellWord, withProgress } from "../terminal.ts";

interface BuildOptions {
  readonly out: string;
  readonly language: readonly Language[];
  readonly schemas?: readonly string[];
  readonly overlays?: string;
}

export async function build(entry: string, options: BuildOptions): Promise<void> {
  const { out, language, schemas, overlays } = options;
  if (!statSync(entry).isFile() || !/^\.[cm]?[jt]sx?$/.test(extname(entry))) {
    throw new UsageError(
      `${entry} is not a TypeScript or JavaScript module, such as src/index.ts.`,
    );
  }
  const { schema, loadsPulumi } = await loadDefinition(entry);
  const { name, version, resources = {}, functions = {} } = schema;
  const bound = bindSchema(schema, { schemas });
  const sdks = await generateSdks(bound.package, { language, overlays, prefix: "sdk/" });

  const hasComponentCode = [schema.provider ?? {}, ...Object.values(resources)].some(
    ({ isComponent, methods = {} }) => isComponent || Object.keys(methods).length > 0,
  );
  const plugin = await withProgress("Bundling the plugin", () =>
    pluginFiles({
      name,
      version,
      entry: pluginEntry(resolve(entry)),
      resolveFrom: dirname(entry),
      withPulumi: hasComponentCode || loadsPulumi,
    }),
  );

  function* files(): Iterable<TreeFile> {
    yield { path: "schema.json", contents: `${JSON.stringify(schema, null, 2)}\n` };
    yield* plugin;
    yield* sdks.files;
  }
  const written = await withProgress(`Writing ${out}`, () => writeTree(out, files()));
  printDiagnostics([
    ...(loadsPulumi ? [diagnostic("eager-pulumi", [])] : []),
    ...bound.warnings,
    ...sdks.warnings,
    ...written.warnings,
  ]);

  const members = [...Object.keys(resources), ...Object.keys(functions)];
  const listed =
    members.length > 5 ? `${members.length} resources and functions` : members.join(", ");
  console.log(
    [
      `Built ${name} ${version}${listed && `: ${listed}`}`,
      `  schema: ${join(out, "schema.json")}`,
      `  plugin: ${join(out, "bin", `pulumi-resource-${name}`)}`,
      ...language.map((one) => `  SDK:    ${join(out, "sdk", one)}`),
      "",
      "Next, install an SDK in a Pulumi program and deploy with:",
      `  PATH=${shellWord(resolve(out, "bin"))}:"$PATH" pulumi up`,
      "To share the plugin, give this folder to `corbel pack`.",
    ].join("\n"),
  );
}

function pluginEntry(file: string): string {
  return `import { serve } from "@corbel/provider";
await serve(async () => (await import(${JSON.stringify(file)})).default);
`;
}
