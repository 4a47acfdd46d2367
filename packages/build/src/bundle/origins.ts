import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, parse, sep } from "node:path";
import { isWithin, slashPath } from "../paths.ts";

/** A package that the author uses, and does not write. */
export interface Library {
  readonly name: string;
  readonly folder: string;
}

/** Tells an author's own files from those of libraries. Every path is absolute. */
export interface Origins {
  readonly project: string;
  libraryOf(file: string): Library | undefined;
  /** `src/index.ts` or `node_modules/ssh2/lib/client.js`: it shows nothing of this machine. */
  publicName(file: string): string;
}

const INSTALLED = /^.*[\\/]node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/;

/** The package that an import names: `@grpc/grpc-js` for `@grpc/grpc-js/build/src/index.js`. */
export function packageNameIn(specifier: string): string | undefined {
  return /^(?:@[\w.~-]+\/)?[\w~-][\w.~-]*(?=\/|$)/.exec(specifier)?.[0];
}

/** The nearest folder that has a `package.json`, from `folder` upwards. */
export function packageFolder(folder: string): string | undefined {
  if (existsSync(join(folder, "package.json"))) return folder;
  return dirname(folder) === folder ? undefined : packageFolder(dirname(folder));
}

/** The members of a folder's `package.json`. The bundler reports one that is damaged. */
export function readPackageJson(folder: string): Record<string, unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(join(folder, "package.json")))) ?? {};
  } catch {
    return {};
  }
}

/** The origins of files, as seen from a project's folder. */
export function originsIn(project: string): Origins {
  const libraries = new Map<string, Library | undefined>();

  function find(parent: string): Library | undefined {
    const [installed, id = ""] = INSTALLED.exec(parent) ?? [];
    if (installed && !isWithin(installed, project)) {
      return { name: id.replace(sep, "/"), folder: installed };
    }
    // Our own packages are linked, from a checkout or from the project's copy of them.
    const folder = packageFolder(parent);
    const name = folder && readPackageJson(folder).name;
    const isOurs = typeof name === "string" && name.startsWith("@corbel/");
    return folder && isOurs ? { name, folder } : undefined;
  }

  function libraryOf(file: string): Library | undefined {
    const parent = dirname(file);
    if (!libraries.has(parent)) libraries.set(parent, find(parent));
    return libraries.get(parent);
  }

  function publicName(file: string): string {
    const library = libraryOf(file);
    if (library) return `node_modules/${library.name}/${slashPath(library.folder, file)}`;
    // A way that leads over the root would spell out an absolute path.
    const { root } = parse(file);
    const top = join(root, file.slice(root.length).split(sep)[0] ?? "");
    return isWithin(top, project) ? slashPath(project, file) : basename(file);
  }

  return { project, libraryOf, publicName };
}
