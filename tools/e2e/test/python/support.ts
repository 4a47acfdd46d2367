import { delimiter, join } from "node:path";
import { type OverlayFile, writeTree } from "@corbel/codegen";
import { pythonEmitter } from "@corbel/codegen-python";
import type { Package } from "@corbel/schema";
import { toolchain } from "@corbel-tools/toolchain";
import { run, scratchFolder } from "../../src/index.ts";

export function writeSdk(pkg: Package, overlays: Record<string, string> = {}): string {
  const folder = scratchFolder();
  const files: OverlayFile[] = Object.entries(overlays).map(([path, text]) => ({
    path,
    contents: Buffer.from(text),
  }));
  writeTree(folder, pythonEmitter.emit(pkg, { overlays: files }));
  return folder;
}

export const here = (file: string): string => join(import.meta.dirname, file);

/** Runs Python with these SDKs, and this folder's helpers, on its path. */
export function python(args: string[], sdks: string[], env: Record<string, string> = {}) {
  const PYTHONPATH = [...sdks, import.meta.dirname].join(delimiter);
  return run(toolchain.python, ["-B", ...args], { env: { PYTHONPATH, ...env } });
}

/** The cache spares later runs from checking `pulumi` again. */
export function mypy(args: string[], sdks: string[]) {
  const cache = join(toolchain.root, "mypy-cache");
  return run(toolchain.python, ["-m", "mypy", "--cache-dir", cache, ...args], {
    env: { MYPYPATH: sdks.join(delimiter) },
  });
}
