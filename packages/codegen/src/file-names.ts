import type { Diagnostic, Path } from "@corbel/diagnostics";
import type { Package } from "@corbel/schema";
import { report } from "./catalogue.ts";

/** Windows keeps these names for devices, with any extension. */
const DEVICE = /(?<=^|\/)(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³])(?=[./]|$)/gi;

/** The most that common file systems allow in one name. */
const NAME_BYTES = 255;

/**
 * Adds `suffix` to each part of a path that Windows cannot hold: `com1/prn.py` becomes
 * `com1___/prn___.py`. By default it is one that no other name is likely to end in.
 */
export function avoidDevices(path: string, suffix = "___"): string {
  return path.replace(DEVICE, `$&${suffix}`);
}

/** Whether every part of a path is short enough to be a file's name. */
export function fitsOnDisk(path: string): boolean {
  if (Buffer.byteLength(path) <= NAME_BYTES) return true;
  return path.split("/").every((name) => Buffer.byteLength(name) <= NAME_BYTES);
}

/**
 * Reports each module whose folder cannot be made, and the package if its own cannot. Programs
 * import by a folder's name, so it cannot be cut short as a file's can.
 */
export function checkFolders(
  pkg: Package,
  language: string,
  root: string,
  folderOf: (module: string) => string,
): Diagnostic[] {
  const folders = pkg.modules.map(
    ({ name, resources, functions, types, overlays }): [string, Path] => [
      folderOf(name),
      (resources[0] ?? functions[0] ?? types[0] ?? overlays[0])?.path ?? [],
    ],
  );
  return [[root, ["name"]] as [string, Path], ...folders]
    .filter(([folder]) => !fitsOnDisk(folder))
    .map(([, path]) => report("folder-name-too-long", path, { language, limit: NAME_BYTES }));
}
