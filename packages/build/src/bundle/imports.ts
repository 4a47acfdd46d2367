import { resolve } from "node:path";
import type { Plugin } from "esbuild";
import { type Origins, packageNameIn } from "./origins.ts";

/** What the last run of the bundler was asked to import, whether or not it succeeded. */
export interface ImportTrace {
  readonly plugin: Plugin;
  /** What one file imports, as it is written. */
  specifiersIn(file: string): ReadonlySet<string>;
  /** The author's files that import something, and each path that they may mean by a relative import. */
  authorsPaths(): string[];
  /** For each library that the author's code needs, the one that it imports to get there. */
  gateways(): Map<string, string>;
}

const ENDINGS = [".ts", ".tsx", ".js", ".jsx", ".json", "/index.ts", "/index.js"];

/** esbuild has a record of imports too, but gives it only for a build that succeeds. */
export function traceImports(origins: Origins): ImportTrace {
  const imports = new Map<string, Set<string>>();
  return {
    plugin: {
      name: "trace-imports",
      setup(bundler) {
        bundler.onStart(() => imports.clear());
        bundler.onResolve({ filter: /./, namespace: "file" }, ({ importer, path }) => {
          if (importer) imports.set(importer, (imports.get(importer) ?? new Set()).add(path));
          return undefined;
        });
      },
    },

    specifiersIn: (file) => imports.get(file) ?? new Set(),

    authorsPaths: () =>
      [...imports].flatMap(([file, specifiers]) => {
        if (origins.libraryOf(file)) return [];
        const paths = [...specifiers]
          .filter((one) => one.startsWith("."))
          .map((one) => resolve(file, "..", one));
        const spellings = (path: string): string[] => [
          path,
          path.replace(/\.([cm]?)js(x?)$/, ".$1ts$2"),
          ...ENDINGS.map((ending) => path + ending),
        ];
        return [file, ...paths.flatMap(spellings)];
      }),

    gateways() {
      const needs = new Map<string | undefined, string[]>();
      for (const [file, specifiers] of imports) {
        const owner = origins.libraryOf(file)?.name;
        const names = needs.get(owner) ?? [];
        needs.set(owner, names);
        names.push(...[...specifiers].flatMap((one) => packageNameIn(one) ?? []));
      }
      const direct = (needs.get(undefined) ?? []).filter((name) => !name.startsWith("@corbel/"));
      const gateways = new Map(direct.sort().map((name) => [name, name]));
      for (const [library, gateway] of gateways) {
        for (const name of needs.get(library) ?? []) {
          if (!gateways.has(name)) gateways.set(name, gateway);
        }
      }
      return gateways;
    },
  };
}
