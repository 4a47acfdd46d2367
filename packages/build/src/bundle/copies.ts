// `--copy` mirrors a part of the project under bin/files. A module that asks where it is gets its own
// place in that mirror, so the relative path that finds a file in the project finds it in the plugin.
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, posix, resolve } from "node:path";
import type { TreeFile } from "@corbel/codegen";
import type { BuildOptions, Plugin } from "esbuild";
import { isWithin, slashPath } from "../paths.ts";
import { UsageError } from "../usage-error.ts";
import type { Origins } from "./origins.ts";

const MIRROR = "files";

/** The ways in which a module asks where it is. */
export const ASKS_ITS_PLACE = /\b__(?:dir|file)name\b|\bimport\.meta\b(?!\.(?:env|hot|main)\b)/;

/** Goes before such a module's first line, so that no line moves. */
const OWN_PLACE = /^var corbelMeta=corbelMetaAt\("[^"]*"\);/;

const META_PRELUDE =
  'import { fileURLToPath as corbelPathOf } from "node:url";' +
  "var corbelMeta = import.meta;" +
  "const corbelMetaAt = (path) => { const url = import.meta.resolve(path); " +
  "return { ...import.meta, url, filename: corbelPathOf(url), " +
  'dirname: corbelPathOf(url.slice(0, url.lastIndexOf("/"))) }; };';

/** The files that a plugin takes with it, and what lets its code find them. */
export interface Copies {
  readonly plugin: Plugin;
  readonly prelude: string;
  readonly define: NonNullable<BuildOptions["define"]>;
  /** Whether a file is copied, or a folder is at least in part. */
  covers(path: string): boolean;
  /** The copies as they are now, with their paths beside the bundle. */
  files(): TreeFile[];
}

/** Prepares to copy the files and folders that the user named. */
export function copiesOf(given: readonly string[], origins: Origins): Copies {
  // The bundler follows links to a module, but a link that is itself named keeps its name.
  const paths = given.map((path) =>
    join(realpathSync(dirname(resolve(path))), basename(resolve(path))),
  );
  let root = origins.project;
  while (paths.some((path) => !isWithin(root, path))) {
    if (dirname(root) === root)
      throw new UsageError("--copy cannot take files from another drive.");
    root = dirname(root);
  }
  const mirrored = (path: string): string => posix.join(MIRROR, slashPath(root, path));
  const placed = new Set<string>();

  const plugin: Plugin = {
    name: "copies",
    setup(bundler) {
      if (paths.length === 0) return;
      bundler.onStart(() => placed.clear());
      bundler.onLoad({ filter: /\.[cm]?[jt]sx?$/, namespace: "file" }, ({ path }) => {
        const library = origins.libraryOf(path);
        const hasCopies = library
          ? paths.some((one) => isWithin(library.folder, one))
          : isWithin(root, path);
        const text = hasCopies ? new TextDecoder().decode(readFileSync(path)) : "";
        if (!ASKS_ITS_PLACE.test(text)) return undefined;
        placed.add(posix.dirname(mirrored(path)));
        const url = mirrored(path).split("/").map(encodeURIComponent).join("/");
        const contents = `var corbelMeta=corbelMetaAt("./${url}");${text.replace(/^#!/, "//")}`;
        return { contents, loader: "default" };
      });
    },
  };

  const meta = paths.length === 0 ? "import.meta" : "corbelMeta";
  return {
    plugin,
    prelude: paths.length === 0 ? "" : META_PRELUDE,
    define: {
      __dirname: `${meta}.dirname`,
      __filename: `${meta}.filename`,
      ...(paths.length > 0 && { "import.meta": meta }),
    },
    covers: (path) => paths.some((one) => isWithin(one, path) || isWithin(path, one)),
    files() {
      const copies = [...new Set(paths.flatMap(filesUnder))].map((file) => ({
        path: mirrored(file),
        copyFrom: file,
      }));
      // A path such as `src/../data` leads nowhere unless `src` exists.
      const empty = [...placed].filter(
        (folder) => !copies.some(({ path }) => path.startsWith(`${folder}/`)),
      );
      return [
        ...copies,
        ...empty.sort().map((folder) => ({ path: `${folder}/.keep`, contents: "" })),
      ];
    },
  };
}

/** A file, or every file beneath a folder. Links are followed. */
export function filesUnder(path: string): string[] {
  const stats = statSync(path);
  if (!stats.isDirectory()) return stats.isFile() ? [path] : [];
  // An editor's lock is a link to nothing.
  const entries = readdirSync(path)
    .sort()
    .map((name) => join(path, name));
  return entries.filter((entry) => statSync(entry, { throwIfNoEntry: false })).flatMap(filesUnder);
}

/** A line that the bundler quotes, without what was put before it. */
export function asWritten(line: string): string {
  return line.replace(OWN_PLACE, "");
}
