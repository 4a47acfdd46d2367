import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { create } from "tar";
import { UsageError } from "../failure.ts";
import { launcherName } from "../plugin/launchers.ts";
import { currentPlatform, type PluginManifest, readPluginManifest } from "../plugin/manifest.ts";
import { shellWord, withProgress } from "../terminal.ts";

const PLATFORMS = ["linux", "darwin", "windows"].flatMap((system) => [
  `${system}-amd64`,
  `${system}-arm64`,
]);

export async function pack(
  folder: string,
  options: { platform?: string; out?: string },
): Promise<void> {
  const manifest = readPluginManifest(folder);
  const { name, version } = manifest;
  const { out = folder } = options;
  const platforms = choosePlatforms(manifest, options.platform);
  const archiveFor = (platform: string): string =>
    join(out, `${launcherName(name)}-v${version}-${platform}.tar.gz`);

  const bin = join(folder, "bin");
  if ((resolve(out) + sep).startsWith(resolve(bin) + sep)) {
    throw new UsageError(`--out cannot be inside ${bin}, which is what is packed.`);
  }
  const missing = ["main.mjs", launcherName(name)].find((file) => !existsSync(join(bin, file)));
  if (missing) throw new UsageError(`${join(bin, missing)} is missing. Build the folder again.`);

  mkdirSync(out, { recursive: true });
  for (const platform of platforms) {
    const archive = archiveFor(platform);
    await withProgress(`Packing for ${platform}`, () => writeArchive(bin, name, platform, archive));
    console.log(`Wrote ${archive}`);
  }
  if (platforms.includes(currentPlatform())) {
    console.log(
      `\nInstall it with:\n  pulumi plugin install resource ${name} ${version} --file ${shellWord(archiveFor(currentPlatform()))}`,
    );
  }
}

function choosePlatforms(
  { platform: only }: PluginManifest,
  list = only ?? currentPlatform(),
): string[] {
  const possible = only ? [only] : PLATFORMS;
  const chosen = list === "all" ? possible : list.split(",").map((platform) => platform.trim());
  const wrong = chosen.find((platform) => !possible.includes(platform));
  if (wrong === undefined) return chosen;
  throw new UsageError(
    only
      ? `This plugin holds a Terraform provider for ${only}. For ${wrong}, run corbel bridge on that platform.`
      : `"${wrong}" is none of the platforms ${PLATFORMS.join(", ")}.`,
  );
}

async function writeArchive(
  bin: string,
  name: string,
  platform: string,
  archive: string,
): Promise<void> {
  const windows = platform.startsWith("windows-");
  const entries = readdirSync(bin)
    .filter((entry) => entry !== launcherName(name, !windows))
    .sort();
  const unfinished = `${archive}.partial`;
  try {
    await create(
      {
        file: unfinished,
        cwd: bin,
        gzip: true,
        // With no owners or times, the same plugin gives the same archive.
        portable: true,
        noMtime: true,
        strict: true,
        onWriteEntry(entry) {
          // A folder that was built on Windows, or kept in a zip, has lost this bit.
          if (entry.path === launcherName(name) && entry.stat) entry.stat.mode |= 0o111;
        },
      },
      entries,
    );
    renameSync(unfinished, archive);
  } finally {
    rmSync(unfinished, { force: true });
  }
}
