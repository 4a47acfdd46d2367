// Pulumi learns which plugins a folder needs from each `package.json` under its `node_modules`.
// An SDK that is bundled has none there, so it gets a stub.
import { dirname } from "node:path";
import type { GeneratedFile } from "@corbel/codegen";
import { packageFolder, readPackageJson } from "../bundle/origins.ts";

/** Declares the plugin of each Pulumi SDK among a bundle's modules, except the plugin itself. */
export function declareChildPlugins(modules: readonly string[], ownName: string): GeneratedFile[] {
  const folders = [...new Set(modules.map((module) => dirname(module)))].map(packageFolder);
  const stubs = new Map<string, GeneratedFile>();
  for (const folder of new Set(folders)) {
    const { name, version, pulumi } = folder === undefined ? {} : readPackageJson(folder);
    const plugin = Object(pulumi);
    if (plugin.resource !== true || (plugin.parameterization ?? plugin).name === ownName) continue;
    const id = `${name}-${version}`.replace(/^@/, "").replace(/[^\w.-]/g, "-");
    const contents = `${JSON.stringify({ name, version, pulumi }, null, 2)}\n`;
    stubs.set(id, { path: `node_modules/corbel-needs-${id}/package.json`, contents });
  }
  return [...stubs.values()];
}
