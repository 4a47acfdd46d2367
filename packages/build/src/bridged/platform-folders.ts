// `bin/` runs on the machine that built it. What differs elsewhere is in `platforms/<platform>/`.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { TreeFile } from "@corbel/codegen";
import type { DataFile } from "@corbel/tf-bridge";
import { PLATFORMS } from "../platforms.ts";
import { UsageError } from "../usage-error.ts";

/** Where the provider and its data go, under `bin/`. */
export const DATA_FOLDER = "terraform";

/** The one data file that differs by platform, since it names the provider's file. */
const INDEX = "index.json";

/** How another platform's archive differs from `bin/`. Paths are relative to that folder. */
export interface PlatformSwap {
  readonly omit: readonly string[];
  /** Each `file` on disk goes into the archive at `path`. */
  readonly add: readonly { path: string; file: string; executable: boolean }[];
}

/** What a built folder holds for a platform other than its own, whose provider is `binary`. */
export function platformFiles(
  platform: string,
  binary: string,
  data: readonly DataFile[],
): TreeFile[] {
  const folder = `platforms/${platform}/${DATA_FOLDER}`;
  const index = JSON.parse(String(data.find(({ path }) => path === INDEX)?.contents));
  return [
    {
      path: `${folder}/${INDEX}`,
      contents: JSON.stringify({ ...index, binary: basename(binary) }),
    },
    { path: `${folder}/${basename(binary)}`, copyFrom: binary, executable: true },
  ];
}

/** The platforms that a built folder has a provider for, besides the one that `bin/` runs on. */
export function otherPlatforms(builtFolder: string): string[] {
  return PLATFORMS.filter((platform) =>
    existsSync(join(builtFolder, "platforms", platform, DATA_FOLDER, INDEX)),
  );
}

/** @param platform - One of `otherPlatforms(builtFolder)`. */
export function platformSwap(builtFolder: string, platform: string): PlatformSwap {
  const own = join(builtFolder, "bin", DATA_FOLDER);
  const other = join(builtFolder, "platforms", platform, DATA_FOLDER);
  return {
    omit: [INDEX, binaryIn(own)].map((name) => `${DATA_FOLDER}/${name}`),
    add: [INDEX, binaryIn(other)].map((name) => ({
      path: `${DATA_FOLDER}/${name}`,
      file: join(other, name),
      executable: name !== INDEX,
    })),
  };
}

function binaryIn(folder: string): string {
  const name = basename(JSON.parse(readFileSync(join(folder, INDEX), "utf8")).binary);
  if (existsSync(join(folder, name))) return name;
  throw new UsageError(`${join(folder, name)} is missing. Build the folder again.`);
}
