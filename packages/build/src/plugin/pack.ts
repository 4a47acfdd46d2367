import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { TreeFile } from "@corbel/codegen";
import type { Diagnostic } from "@corbel/diagnostics";
import { DATA_FOLDER, otherPlatforms } from "../bridged/platform-folders.ts";
import { withScratch } from "../fetch/cache.ts";
import { isWithin } from "../paths.ts";
import { PLATFORMS } from "../platforms.ts";
import { UsageError } from "../usage-error.ts";
import { writeArchive } from "./archive.ts";
import { pluginFor, startWithUsersNode } from "./archive-files.ts";
import { diagnostic } from "./catalogue.ts";
import { launcherName } from "./launchers.ts";
import { currentPlatform, type PluginManifest, readPluginManifest } from "./manifest.ts";
import type { PackedPlugin, PackOptions } from "./pack-options.ts";
import { checkPublishedNames } from "./published-names.ts";

/** Writes an archive of a built folder's plugin for each platform. */
export async function pack(folder: string, options: PackOptions): Promise<PackedPlugin> {
  const manifest = readPluginManifest(folder);
  const { name, version } = manifest;
  const { out = folder } = options;
  const { platforms, warnings } = choosePlatforms(folder, manifest, options.platforms);
  const archiveFor = (platform: string): string =>
    join(out, `${launcherName(name)}-v${version}-${platform}.tar.gz`);

  const bin = join(folder, "bin");
  if (isWithin(bin, out)) {
    throw new UsageError(`--out cannot be inside ${bin}, which is what is packed.`);
  }
  const main = join(bin, "main.mjs");
  if (!existsSync(main)) throw new UsageError(`${main} is missing. Build the folder again.`);

  if (!options.standalone && (options.node ?? options.nodeMirror) !== undefined) {
    throw new UsageError("--node and --node-mirror go with --standalone.");
  }
  const ownNode = options.standalone
    ? await (await import("../standalone/own-node.ts")).startWithOwnNode(name, platforms, options)
    : undefined;

  mkdirSync(out, { recursive: true });
  const archives = new Map(platforms.map((platform) => [platform, archiveFor(platform)]));
  for (const [platform, archive] of archives) {
    options.onProgress?.(`Packing for ${platform}`);
    const write = (starter: TreeFile[]): Promise<void> =>
      writeArchive(archive, [...pluginFor(folder, manifest, platform), ...starter]);
    if (ownNode) await withScratch(async (scratch) => write(await ownNode(platform, scratch)));
    else await write(startWithUsersNode(name, platform));
  }
  warnings.push(...(await checkPublishedNames(folder)));
  return { name, version, archives, localArchive: archives.get(currentPlatform()), warnings };
}

function choosePlatforms(
  folder: string,
  { platform: own }: PluginManifest,
  wanted: PackOptions["platforms"] = [own ?? currentPlatform()],
): { platforms: readonly string[]; warnings: Diagnostic[] } {
  const possible = own ? [own, ...otherPlatforms(folder)] : PLATFORMS;
  const missing = (wanted === "all" ? PLATFORMS : wanted).filter((one) => !possible.includes(one));
  const platforms = wanted === "all" ? possible : wanted;
  if (missing.length === 0) return { platforms, warnings: [] };

  const unknown = missing.find((one) => !PLATFORMS.includes(one));
  if (unknown !== undefined) {
    throw new UsageError(`"${unknown}" is none of the platforms ${PLATFORMS.join(", ")}.`);
  }
  const isBridged = existsSync(join(folder, "bin", DATA_FOLDER));
  const found = diagnostic("missing-platform", [], { missing, possible, isBridged });
  if (wanted === "all") return { platforms, warnings: [found] };
  throw new UsageError(`${found.message} ${found.hint}`);
}
