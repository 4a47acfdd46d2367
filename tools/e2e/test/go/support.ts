import { join } from "node:path";
import { writeTree } from "@corbel/codegen";
import { goEmitter } from "@corbel/codegen-go";
import type { Package } from "@corbel/schema";
import { scratchFolder } from "../../src/index.ts";

export function generate(pkg: Package, overlays: Record<string, string> = {}) {
  const folder = join(scratchFolder(), pkg.name);
  const files = Object.entries(overlays).map(([path, text]) => ({
    path,
    contents: Buffer.from(text),
  }));
  writeTree(folder, goEmitter.emit(pkg, { overlays: files }));
  return { id: pkg.name, folder };
}
