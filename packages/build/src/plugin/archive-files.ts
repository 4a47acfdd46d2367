import { statSync } from "node:fs";
import { join } from "node:path";
import type { TreeFile } from "@corbel/codegen";
import { DATA_FOLDER, platformSwap } from "../bridged/platform-folders.ts";
import { filesUnder } from "../bundle/copies.ts";
import { slashPath } from "../paths.ts";
import { KEEP_IN_GIT, NODE_HOST_FILES } from "./folder-plugin.ts";
import { launcherName, launchers } from "./launchers.ts";
import { PLUGIN_MANIFEST, type PluginManifest, printPluginManifest } from "./manifest.ts";

/** What a built folder's plugin consists of on one platform, without the means to start it. */
export function pluginFor(folder: string, manifest: PluginManifest, platform: string): TreeFile[] {
  const bin = join(folder, "bin");
  const starters = [...launchers(manifest.name), ...NODE_HOST_FILES, ...KEEP_IN_GIT];
  const files = filesUnder(bin)
    .map((copyFrom) => {
      const path = slashPath(bin, copyFrom);
      // A folder that was built on Windows, or kept in a zip, has lost the provider's mode.
      const isProvider = path.startsWith(`${DATA_FOLDER}/terraform-provider-`);
      return { path, copyFrom, executable: isProvider || (statSync(copyFrom).mode & 0o100) !== 0 };
    })
    .filter((file) => !starters.some(({ path }) => path === file.path));
  if (manifest.platform === undefined || manifest.platform === platform) return files;

  const { omit, add } = platformSwap(folder, platform);
  return [
    ...files.filter(({ path }) => path !== PLUGIN_MANIFEST && !omit.includes(path)),
    ...add.map(({ path, file, executable }) => ({ path, copyFrom: file, executable })),
    { path: PLUGIN_MANIFEST, contents: printPluginManifest({ ...manifest, platform }) },
  ];
}

/** What starts a plugin with the Node on the user's PATH. */
export function startWithUsersNode(name: string, platform: string): TreeFile[] {
  const windows = platform.startsWith("windows-");
  const launcher = launchers(name).filter(({ path }) => path === launcherName(name, windows));
  // `pulumi install` refuses a `.cmd` alone. Elsewhere these files would only make it run npm.
  return windows ? [...launcher, ...NODE_HOST_FILES] : launcher;
}
