// Nearly all of a plugin's bundle is the host, which no save changes, and esbuild links and prints it
// anew on each run. So it becomes a file of its own, which is kept while the same names are imported.
import { realpathSync } from "node:fs";
import { isDiagnosticError } from "@corbel/diagnostics";
import type { Plugin } from "esbuild";
import { findPackage } from "../plugin/node-modules.ts";
import { type Bundle, type Bundler, type BundleSource, bundle, startBundler } from "./bundle.ts";

const HOST = "@corbel/provider";
const NAME = "corbel-host";
const FILE = `./${NAME}.mjs`;

/** `import{t as t2}from"./corbel-host.mjs"`, or any other use of that path, which has no `byName`. */
const USES = new RegExp(`(?<byName>import(?:\\{(?<list>[^{}]*)\\}from)?"${FILE}")|"${FILE}`, "g");

/**
 * Like `startBundler`, but later runs reuse the host. Code that takes more from Corbel than named
 * exports of `@corbel/provider` is bundled whole, so that no module of the host is there twice.
 */
export async function startWithHostApart(source: BundleSource): Promise<Bundler> {
  const { resolveFrom, project } = source;
  const apart = await startBundler({ ...source, resolver: leavingHostOut(resolveFrom) });
  let whole: Bundler | undefined;
  let host: { entry: string; files: Bundle["files"] } | undefined;

  async function hostFor(own: Bundle): Promise<Bundle["files"] | undefined> {
    const names = importedNames(own);
    if (names === undefined) return undefined;
    if (names.length === 0) return [];
    const entry = `export { ${names.join()} } from "${HOST}";`;
    try {
      if (host?.entry !== entry)
        host = { entry, files: (await bundle({ entry, resolveFrom, project, name: NAME })).files };
      return host.files;
    } catch (error) {
      if (!isDiagnosticError(error)) throw error;
      // The host lacks one of the names, and only the whole bundle can say who imports it.
      return undefined;
    }
  }

  async function run(): Promise<Bundle> {
    const own = await apart.run();
    const files = await hostFor(own);
    if (files) return { ...own, files: [...own.files, ...files] };
    whole ??= await startBundler(source);
    return whole.run();
  }

  async function close(): Promise<void> {
    await Promise.all([apart.close(), whole?.close()]);
  }

  return { run, sources: apart.sources, close };
}

/** Any other module or copy of Corbel gets a path that `importedNames` refuses. */
function leavingHostOut(root: string): Plugin {
  const copyFor = (folder: string): string | undefined => {
    const found = findPackage(HOST, folder);
    return found && realpathSync(found);
  };
  return {
    name: "host-apart",
    setup(bundler) {
      bundler.onResolve({ filter: /^@corbel\// }, ({ path, resolveDir }) => {
        const isHost = path === HOST && copyFor(resolveDir) === copyFor(root);
        return { path: isHost ? FILE : `${FILE}/other`, external: true };
      });
    },
  };
}

/** What a bundle imports from the host's file, or `undefined` if it uses that in another way. */
function importedNames({ files }: Bundle): string[] | undefined {
  const uses = files.flatMap((file) =>
    "contents" in file && file.path.endsWith(".mjs")
      ? [...String(file.contents).matchAll(USES)]
      : [],
  );
  if (uses.some(({ groups }) => !groups?.byName)) return undefined;
  const names = uses.flatMap(
    ({ groups }) => groups?.list?.replace(/ as [^,]+/g, "").split(",") ?? [],
  );
  return [...new Set(names)].filter(Boolean).sort();
}
