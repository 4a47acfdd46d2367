import { createRequire } from "node:module";
import type { TreeFile } from "@corbel/codegen";
import { KEEP_IN_GIT, NODE_HOST_FILES } from "./folder-plugin.ts";
import { launchers } from "./launchers.ts";
import { currentPlatform, PLUGIN_MANIFEST, printPluginManifest } from "./manifest.ts";

interface PluginParts {
  readonly name: string;
  readonly version: string;
  /** The bundle, and all that must lie beside it. */
  readonly files: readonly TreeFile[];
  /** The folder will hold a native program, so it runs on this platform only. */
  readonly native?: boolean;
}

/** The text of a plugin's main module, for the bundler. It becomes `bin/main.mjs`. */
export function pluginEntry(code: string): string {
  const mapStacks = createRequire(import.meta.url).resolve("#runtime/map-stacks");
  return `import { mapStacks } from ${JSON.stringify(mapStacks)};\nmapStacks(import.meta.url);\n${code}`;
}

/** Everything under `bin/` that makes a plugin that runs wherever there is Node. */
export function pluginFiles({ name, version, files, native }: PluginParts): TreeFile[] {
  const platform = native || files.some(isCompiledHere) ? currentPlatform() : undefined;
  return [
    ...files,
    ...launchers(name),
    ...NODE_HOST_FILES,
    ...KEEP_IN_GIT,
    { path: PLUGIN_MANIFEST, contents: printPluginManifest({ name, version, platform }) },
  ].map((file) => ({ ...file, path: `bin/${file.path}` }));
}

/** A package keeps an addon for each of its platforms under `prebuilds`, and only one elsewhere. */
function isCompiledHere({ path }: TreeFile): boolean {
  return path.endsWith(".node") && !path.includes("/prebuilds/");
}
