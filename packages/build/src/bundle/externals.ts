import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { DiagnosticError } from "@corbel/diagnostics";
import type { Plugin } from "esbuild";
import { diagnostic } from "../plugin/catalogue.ts";
import { findPackage, locatePackage } from "../plugin/node-modules.ts";
import { type Origins, packageFolder, packageNameIn, readPackageJson } from "./origins.ts";

/** The namespace of the modules that stand in for an external CommonJS package. */
export const EXTERNAL = "external";

/** The packages that are shipped beside a bundle, and not in it. */
export interface Externals {
  readonly plugin: Plugin;
  /** Where each is installed, by name, as the last run of the bundler found it. */
  folders(): Map<string, string>;
}

/** Leaves the named packages out of a bundle whose imports start from `root`. */
export function leaveOut(names: readonly string[], root: string, origins: Origins): Externals {
  const importers = new Map<string, Set<string>>();

  const plugin: Plugin = {
    name: "externals",
    setup(bundler) {
      if (names.length === 0) return;
      bundler.onStart(() => importers.clear());
      bundler.onResolve({ filter: /^[^./]/ }, async (args) => {
        const { path, kind, resolveDir, importer, namespace, pluginData } = args;
        const name = packageNameIn(path);
        if (name === undefined || !names.includes(name) || pluginData === EXTERNAL)
          return undefined;
        if (namespace === EXTERNAL) return { path, external: true };
        if (namespace === "file" && importer)
          importers.set(name, (importers.get(name) ?? new Set()).add(importer));
        if (kind === "require-call" || kind === "require-resolve") return { path, external: true };
        // Node finds only some of a CommonJS package's names for `import`, so it gets a `require`.
        const found = await bundler.resolve(path, { kind, resolveDir, pluginData: EXTERNAL });
        return isModule(found.path) ? { path, external: true } : { path, namespace: EXTERNAL };
      });
      bundler.onLoad({ filter: /./, namespace: EXTERNAL }, ({ path }) => ({
        contents: `module.exports = require(${JSON.stringify(path)});`,
      }));
    },
  };

  function folderOf(name: string): string | undefined {
    const files = [...(importers.get(name) ?? [])];
    const found = files.flatMap((file) => findPackage(name, dirname(file)) ?? []);
    const folders = [...new Set(found.map((folder) => realpathSync(folder)))].sort();
    if (folders.length > 1)
      throw new DiagnosticError(diagnostic("external-twice", [], { name, folders }));
    // A library may try to import a package that it can do without.
    const isOptional = files.length > 0 && files.every((file) => origins.libraryOf(file));
    return folders[0] ?? (isOptional ? undefined : locatePackage(name, root));
  }

  return {
    plugin,
    folders: () =>
      new Map(
        names.flatMap((name) => {
          const folder = folderOf(name);
          return folder === undefined ? [] : [[name, folder] as const];
        }),
      ),
  };
}

/** Whether Node takes this file as an ES module. */
function isModule(file: string): boolean {
  if (!file.endsWith(".js")) return file.endsWith(".mjs");
  const folder = packageFolder(dirname(file));
  return folder !== undefined && readPackageJson(folder).type === "module";
}
