// Where an import that TypeScript accepts would otherwise fail to bundle, or fail in the plugin.
import { statSync } from "node:fs";
import { join, relative } from "node:path";
import type { Plugin, ResolveResult } from "esbuild";
import { findPackage, PULUMI } from "../plugin/node-modules.ts";
import { EXTERNAL } from "./externals.ts";
import type { Origins } from "./origins.ts";

/** Where a project has not installed one of Corbel's packages, this package's copy serves. */
export const ownPackages: Plugin = {
  name: "own-packages",
  setup(bundler) {
    // Asking the bundler is slow, and the answers hold for all of its runs.
    const answers = new Map<string, Promise<ResolveResult>>();
    bundler.onResolve({ filter: /^@corbel\// }, ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData) return undefined;
      const from = (folder: string) =>
        bundler.resolve(path, { kind, resolveDir: folder, pluginData: true });
      const key = `${kind} ${path} ${resolveDir}`;
      const answer =
        answers.get(key) ??
        from(resolveDir).then((installed) =>
          installed.errors.length === 0 ? installed : from(import.meta.dirname),
        );
      answers.set(key, answer);
      return answer;
    });
  },
};

/** Leaves `@pulumi/pulumi` out. Node imports no folder, so a path in it is completed to a file. */
export function externalPulumi(root: string, origins: Origins): Plugin {
  const namespace = "pulumi";
  return {
    name: "external-pulumi",
    setup(bundler) {
      const folder = findPackage(PULUMI, root);
      bundler.onResolve({ filter: /^@pulumi\/pulumi(\/|$)/ }, ({ path, ...from }) => {
        // An `import` would rise to the top of the host's one file, and so run at every start.
        const library = from.namespace === "file" ? origins.libraryOf(from.importer) : undefined;
        if (library?.name.startsWith("@corbel/")) return { namespace, path, sideEffects: false };
        const isFile = (file: string): boolean =>
          folder !== undefined &&
          statSync(join(folder, file.slice(PULUMI.length)), { throwIfNoEntry: false })?.isFile() ===
            true;
        const files = path === PULUMI ? [] : [`${path}.js`, `${path}/index.js`];
        return { path: (isFile(path) ? undefined : files.find(isFile)) ?? path, external: true };
      });
      bundler.onLoad({ filter: /./, namespace }, ({ path }) => ({
        contents: `module.exports = require(${JSON.stringify(path)});`,
      }));
    },
  };
}

/** Gives the path of the module for which one of those from `lazyCommonJs` stands. */
export const LAZY = /^lazy:(.*)\.mjs$/;

/**
 * A CommonJS module, as every Pulumi SDK is, has only a default export once it is split off for an
 * `import()`. So the import gets a thenable module instead, which resolves to all of its exports.
 */
export function lazyCommonJs(root: string): Plugin {
  const namespace = "lazy";
  return {
    name: "lazy-commonjs",
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, async ({ path, pluginData, ...from }) => {
        const { kind, resolveDir, importer } = from;
        if (kind !== "dynamic-import" || pluginData) return undefined;
        const found = await bundler.resolve(path, {
          kind,
          resolveDir,
          importer,
          namespace: from.namespace,
          pluginData: true,
        });
        const isExternal = found.namespace === EXTERNAL;
        if (found.external || !(isExternal || /\.(js|c[jt]s)$/.test(found.path))) return undefined;
        const id = isExternal ? path : relative(root, found.path);
        // From an .mjs file, the default export is `module.exports`, as it is in Node.
        return { namespace, path: `${id}.mjs`, pluginData: { file: found.path, resolveDir } };
      });
      bundler.onLoad({ filter: /./, namespace }, ({ pluginData: { file, resolveDir } }) => ({
        contents: `import * as all from ${JSON.stringify(file)}; export const then = (done) => done(all);`,
        resolveDir,
      }));
    },
  };
}

/**
 * Has Corbel's own code `require` Node's modules. An `import` of one reads all of its exports, and so
 * loads parts that no plugin uses, such as WebCrypto, at every start.
 */
export function requiredBuiltins(origins: Origins): Plugin {
  const namespace = "builtin";
  return {
    name: "required-builtins",
    setup(bundler) {
      bundler.onResolve({ filter: /^node:/, namespace: "file" }, ({ path, kind, importer }) => {
        const isOurs = origins.libraryOf(importer)?.name.startsWith("@corbel/");
        if (!isOurs || kind !== "import-statement") return undefined;
        // One for each importer, since a shared module would become one more file to load.
        return {
          namespace,
          path: `${origins.publicName(importer)}/${path}`,
          pluginData: path,
          sideEffects: false,
        };
      });
      bundler.onLoad({ filter: /./, namespace }, ({ pluginData: id }) => ({
        contents: `module.exports = require(${JSON.stringify(id)});`,
      }));
    },
  };
}
