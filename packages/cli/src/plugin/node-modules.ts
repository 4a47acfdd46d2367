import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import type { CopiedFile } from "@corbel/codegen";
import { DiagnosticError } from "@corbel/diagnostics";
import { diagnostic } from "./catalogue.ts";

/** Types, source maps and manuals are most of the files, and none is read at run time. */
const UNUSED = /(?<!licen[cs]e|notice)\.([cm]?ts|map|md)$|^\./i;

/** One `node_modules` folder of the copy: for each name in it, the installed folder that it copies. */
interface Level {
  readonly path: string;
  readonly packages: Map<string, string>;
  readonly parent?: Level;
}

/**
 * An installed package and all that it depends on, as plain files under `node_modules/`, whichever
 * package manager laid them out. A second version of a name is nested under the package that needs it.
 */
export function copyPackage(name: string, from: string): CopiedFile[] {
  const top: Level = { path: "node_modules", packages: new Map() };
  const files: CopiedFile[] = [];
  const queue = [{ needs: [name], from: resolve(from), level: top }];
  for (const { needs, from, level } of queue) {
    for (const name of needs) {
      const source = locate(name, from);
      const visible = visibleFrom(level, name);
      if (visible === source) continue;
      const home = visible === undefined ? top : level;
      home.packages.set(name, source);
      const path = `${home.path}/${name}`;
      collect(source, path, files);
      const { dependencies = {} } = JSON.parse(readFileSync(join(source, "package.json"), "utf8"));
      const inner = { path: `${path}/node_modules`, packages: new Map(), parent: home };
      queue.push({ needs: Object.keys(dependencies), from: source, level: inner });
    }
  }
  return files;
}

/** The folder, in some `node_modules`, from which code in `from` would load a package. */
export function findPackage(name: string, from: string): string | undefined {
  // Not `resolve`, since a package's `exports` may hide its package.json, or Node own its name.
  const folders = createRequire(join(from, "index.js")).resolve.paths(`${name}/`) ?? [];
  return folders.map((folder) => join(folder, name)).find((folder) => existsSync(folder));
}

function locate(name: string, from: string): string {
  const found = findPackage(name, from);
  if (!found) throw new DiagnosticError(diagnostic("missing-package", [], { name, from }));
  return realpathSync(found);
}

function visibleFrom(level: Level | undefined, name: string): string | undefined {
  return level && (level.packages.get(name) ?? visibleFrom(level.parent, name));
}

function collect(folder: string, path: string, files: CopiedFile[]): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const [source, target] = [join(folder, entry.name), `${path}/${entry.name}`];
    if (entry.isDirectory()) {
      if (entry.name !== "node_modules") collect(source, target, files);
    } else if (!UNUSED.test(entry.name)) {
      files.push({ path: target, copyFrom: source });
    }
  }
}
