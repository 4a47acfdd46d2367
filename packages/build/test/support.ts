import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { writeTree } from "@corbel/codegen";
import { onTestFinished } from "vitest";
import { type Bundle, bundle } from "../src/bundle/bundle.ts";
import { pluginEntry } from "../src/plugin/files.ts";
import { copyPackages } from "../src/plugin/node-modules.ts";

export function save(folder: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

export function folderWith(files: Record<string, string> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "corbel é%# "));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  save(folder, files);
  return folder;
}

/** Bundles a project's `src/index.ts` as a plugin's code is bundled. */
export function bundleProject(
  project: string,
  { external = [] as string[], copy = [] as string[] } = {},
) {
  return bundle({
    entry: pluginEntry('await import("./index.ts");'),
    resolveFrom: join(project, "src"),
    project,
    external,
    copy: copy.map((path) => join(project, path)),
  });
}

/** Writes a bundle elsewhere, removes its project, and gives what it prints. */
export function runAlone({ files, externals }: Bundle, project: string): string {
  const folder = folderWith();
  writeTree(folder, [...files, ...copyPackages(externals)]);
  rmSync(project, { recursive: true, force: true });
  return execFileSync(process.execPath, [join(folder, "main.mjs")], { encoding: "utf8" }).trim();
}

export const provider = (
  members = "",
  before = "",
) => `import { definePackage, t } from "@corbel/provider";
${before}
const pkg = definePackage({ name: "pets", version: "1.0.0" });
const pet = (name) => pkg.resource(name, { inputs: { age: t.integer() }, create: () => ({ id: "a" }) });
export default pkg.provider([${members}].map(pet));
`;
