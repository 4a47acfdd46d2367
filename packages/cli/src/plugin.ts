import type { TreeFile } from "@corbel/codegen";
import { bundle } from "./plugin/bundle.ts";
import { launchers } from "./plugin/launchers.ts";
import { currentPlatform, PLUGIN_MANIFEST, printPluginManifest } from "./plugin/manifest.ts";
import { copyPackage } from "./plugin/node-modules.ts";

export interface PluginSource {
  readonly name: string;
  readonly version: string;
  /**
   * The text of the plugin's main module. It becomes `bin/main.mjs`, so `import.meta.dirname` in it
   * is `bin`. What it imports with `import()` is loaded only then.
   */
  readonly entry: string;
  /** Where the entry's imports, and `@pulumi/pulumi`, are looked up. */
  readonly resolveFrom: string;
  /** Components need `@pulumi/pulumi`, which does not survive bundling, beside them. */
  readonly withPulumi?: boolean;
  /** The folder will hold a native program, so it runs on this platform only. */
  readonly native?: boolean;
}

/** Everything under `bin/` that makes a plugin that runs wherever there is Node. */
export async function pluginFiles(
  source: PluginSource,
  bundling = bundle(source.entry, source.resolveFrom),
): Promise<TreeFile[]> {
  const { name, version, resolveFrom, withPulumi, native } = source;
  const platform = native ? currentPlatform() : undefined;
  const files: TreeFile[] = [
    ...(await bundling),
    ...launchers(name),
    { path: PLUGIN_MANIFEST, contents: printPluginManifest({ name, version, platform }) },
    ...(withPulumi ? copyPackage("@pulumi/pulumi", resolveFrom) : []),
  ];
  return files.map((file) => ({ ...file, path: `bin/${file.path}` }));
}
