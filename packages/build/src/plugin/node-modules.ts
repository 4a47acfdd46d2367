import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { CopiedFile } from "@corbel/codegen";
import { DiagnosticError } from "@corbel/diagnostics";
import { readPackageJson } from "../bundle/origins.ts";
import { diagnostic } from "./catalogue.ts";

/** The one package that is always left out of a bundle. */
export const PULUMI = "@pulumi/pulumi";

/** No package reads its type files or source maps as it runs. */
const UNUSED = /\.(d\.[cm]?ts|[cm]?[jt]s\.map)$/;

/** In Pulumi's SDK and all that it needs, these are most of the files, and none is read either. */
const UNUSED_BY_PULUMI = /(?<!licen[cs]e|notice)\.([cm]?ts|map|md)$|^\./i;

/** What stays of a package that is trimmed, though no module imports it. */
const ALWAYS_KEPT = /\/(package\.json|(licen[cs]e|notice|copying|thirdpartynotice)[^/]*)$/i;

/** What node-gyp leaves beside the addon that it compiled. Much of it names this machine's paths. */
const GYP_LEFTOVERS = /Makefile$|\.(gypi|mk|[aod])$/;

const SKIPPED_FOLDERS = ["node_modules", ".git", "node_gyp_bins"];

/** One `node_modules` folder of the copy: for each name in it, the installed folder that it copies. */
interface Level {
  readonly path: string;
  readonly packages: Map<string, string>;
  readonly parent?: Level;
}

/**
 * Installed packages and all that they depend on, as plain files under `node_modules/`, whichever
 * package manager laid them out. A second version of a name is nested under the package that needs it.
 * @param packages - The real path of each one's folder, by name.
 * @param reached - The modules to keep, of the packages that only Pulumi's SDK needs. The default is all.
 */
export function copyPackages(
  packages: ReadonlyMap<string, string>,
  reached?: ReadonlySet<string>,
): CopiedFile[] {
  const whole = neededBesidesPulumi(packages);
  const top: Level = { path: "node_modules", packages: new Map() };
  const files: CopiedFile[] = [];
  const queue = [{ needs: packages, level: top }];
  for (const { needs, level } of queue) {
    for (const [name, source] of needs) {
      const visible = visibleFrom(level, name);
      if (visible === source) continue;
      const home = visible === undefined ? top : level;
      home.packages.set(name, source);
      const path = `${home.path}/${name}`;
      const forPulumi = !whole.has(source);
      const found: CopiedFile[] = [];
      collect(source, path, forPulumi ? UNUSED_BY_PULUMI : UNUSED, found);
      for (const file of forPulumi && reached ? trim(found, reached) : found) files.push(file);
      const inner = { path: `${path}/node_modules`, packages: new Map(), parent: home };
      queue.push({ needs: dependenciesOf(source, !forPulumi), level: inner });
    }
  }
  return files;
}

/** The folders of the other packages, and of all that they depend on by a way that avoids Pulumi's SDK. */
export function neededBesidesPulumi(packages: ReadonlyMap<string, string>): Set<string> {
  const others = (needs: ReadonlyMap<string, string>): string[] =>
    [...needs].flatMap(([name, folder]) => (name === PULUMI ? [] : [folder]));
  const folders = new Set(others(packages));
  for (const folder of folders) {
    for (const needed of others(dependenciesOf(folder, true))) folders.add(needed);
  }
  return folders;
}

/** A package of which nothing is reached goes whole. */
function trim(files: readonly CopiedFile[], reached: ReadonlySet<string>): CopiedFile[] {
  if (!files.some(({ copyFrom }) => reached.has(copyFrom))) return [];
  return files.filter(({ path, copyFrom }) => reached.has(copyFrom) || ALWAYS_KEPT.test(path));
}

/** Optional dependencies and peers count where they are installed. Native code is often in one. */
function dependenciesOf(folder: string, withOptional: boolean): Map<string, string> {
  const manifest = readPackageJson(folder);
  const namesIn = (key: string): string[] => Object.keys(manifest[key] ?? {});
  const optional = namesIn("optionalDependencies");
  const installed = [...optional, ...namesIn("peerDependencies")].filter(
    (name) => withOptional && findPackage(name, folder),
  );
  const required = namesIn("dependencies").filter((name) => !optional.includes(name));
  return new Map([...required, ...installed].map((name) => [name, locatePackage(name, folder)]));
}

/** The folder, in some `node_modules`, from which code in `from` would load a package. */
export function findPackage(name: string, from: string): string | undefined {
  // Not `resolve`, since a package's `exports` may hide its package.json, or Node own its name.
  const folders = createRequire(join(from, "index.js")).resolve.paths(`${name}/`) ?? [];
  return folders.map((folder) => join(folder, name)).find((folder) => existsSync(folder));
}

/** The real path of a package that must be installed for the code in `from`. */
export function locatePackage(name: string, from: string): string {
  const found = findPackage(name, from);
  if (!found) throw new DiagnosticError(diagnostic("missing-package", [], { name, from }));
  return realpathSync(found);
}

function visibleFrom(level: Level | undefined, name: string): string | undefined {
  return level && (level.packages.get(name) ?? visibleFrom(level.parent, name));
}

function collect(folder: string, path: string, unused: RegExp, files: CopiedFile[]): void {
  const entries = readdirSync(folder, { withFileTypes: true });
  const skipped = entries.some(({ name }) => name === "config.gypi") ? GYP_LEFTOVERS : unused;
  for (const entry of entries) {
    const [source, target] = [join(folder, entry.name), `${path}/${entry.name}`];
    if (entry.isDirectory()) {
      if (!SKIPPED_FOLDERS.includes(entry.name)) collect(source, target, skipped, files);
    } else if (
      !skipped.test(entry.name) &&
      (entry.isFile() || statSync(source, { throwIfNoEntry: false })?.isFile())
    ) {
      files.push({ path: target, copyFrom: source });
    }
  }
}
