import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Bundle } from "./bundle.ts";

/** Lays a bundle out in a temporary folder, as it will lie in a plugin, for as long as `use` runs. */
export async function withStaged<T>(
  { files, externals }: Pick<Bundle, "files" | "externals">,
  use: (folder: string) => Promise<T>,
): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "corbel-")));
  const place = (path: string): string => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    return join(folder, path);
  };
  try {
    for (const file of files) {
      if ("copyFrom" in file) copyFileSync(file.copyFrom, place(file.path));
      else writeFileSync(place(file.path), file.contents);
    }
    for (const [name, installed] of externals)
      symlinkSync(installed, place(`node_modules/${name}`), "junction");
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
