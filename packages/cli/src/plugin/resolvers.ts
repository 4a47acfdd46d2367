// Where an import that TypeScript accepts would otherwise fail to bundle, or fail in the plugin.
import { statSync } from "node:fs";
import { join, relative } from "node:path";
import type { Plugin } from "esbuild";
import { findPackage } from "./node-modules.ts";

/** Where a project has not installed one of Corbel's packages, the CLI's own copy serves. */
export const ownPackages: Plugin = {
  name: "own-packages",
  setup(bundler) {
    bundler.onResolve({ filter: /^@corbel\// }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData) return undefined;
      const from = (folder: string) =>
        bundler.resolve(path, { kind, resolveDir: folder, pluginData: true });
      const installed = await from(resolveDir);
      return installed.errors.length === 0 ? installed : from(import.meta.dirname);
    });
  },
};

const PULUMI = "@pulumi/pulumi";

/** Leaves `@pulumi/pulumi` out. Node imports no folder, so a path in it is completed to a file. */
export function externalPulumi(root: string): Plugin {
  return {
    name: "external-pulumi",
    setup(bundler) {
      const folder = findPackage(PULUMI, root);
      bundler.onResolve({ filter: /^@pulumi\/pulumi(\/|$)/ }, ({ path }) => {
        const isFile = (file: string): boolean =>
          folder !== undefined &&
          statSync(join(folder, file.slice(PULUMI.length)), { throwIfNoEntry: false })?.isFile() ===
            true;
        const files = path === PULUMI ? [] : [`${path}.js`, `${path}/index.js`];
        return { path: (isFile(path) ? undefined : files.find(isFile)) ?? path, external: true };
      });
    },
  };
}

/**
 * A CommonJS module, as every Pulumi SDK is, has only a default export once it is split off for an
 * `import()`. So the import gets a thenable module instead, which resolves to all of its exports.
 */
export function lazyCommonJs(root: string): Plugin {
  const namespace = "lazy";
  return {
    name: "lazy-commonjs",
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, async ({ path, kind, resolveDir, pluginData }) => {
        if (kind !== "dynamic-import" || pluginData) return undefined;
        const found = await bundler.resolve(path, { kind, resolveDir, pluginData: true });
        if (found.external || !/\.(js|c[jt]s)$/.test(found.path)) return undefined;
        // From an .mjs file, the default export is `module.exports`, as it is in Node.
        return { namespace, path: `${relative(root, found.path)}.mjs`, pluginData: found.path };
      });
      bundler.onLoad({ filter: /./, namespace }, ({ pluginData: file }) => ({
        contents: `import * as all from ${JSON.stringify(file)}; export const then = (done) => done(all);`,
        resolveDir: root,
      }));
    },
  };
}
