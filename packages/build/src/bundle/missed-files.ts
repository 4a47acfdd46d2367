// Finds the files that bundled code will look for beside its source, where they no longer are.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Diagnostic, Location } from "@corbel/diagnostics";
import { isWithin, slashPath } from "../paths.ts";
import { diagnostic } from "../plugin/catalogue.ts";
import { ASKS_ITS_PLACE, type Copies } from "./copies.ts";
import type { ImportTrace } from "./imports.ts";
import type { Library, Origins } from "./origins.ts";

const PART = /[^"'`$\n{}()\\,;:*]{1,200}/.source;
const COMMA = /["']\s*,\s*["']/;

/** A string that could be a path, and the strings that follow it, as in `join(here, "..", "a.txt")`. */
const PATH_TEXT = new RegExp(`["'\`}](${PART})(?=((?:${COMMA.source}${PART}){0,8})["'\`$])`, "g");

/** Where loaders such as `bindings` and `node-gyp-build` look for an addon. */
const ADDON_FOLDERS = ["build/Release", "prebuilds"];

/** An addon in another package, whose name is put together at run time. */
const COMPUTED_ADDON = /`([\w@][^`\s]*\$\{[^`]*\.node)`/;

interface Mention {
  readonly path: string;
  readonly location: Location;
}

/**
 * Gives a function that warns of what the bundled `modules` will miss. It reads each library's file
 * once. It goes by what is written and exists, so it cannot see a path that another module passes in.
 */
export function missedFilesFinder(
  origins: Origins,
  trace: ImportTrace,
  copies: Copies,
): (modules: readonly string[]) => Diagnostic[] {
  const missedByLibraries = new Map<string, string | undefined>();

  function mentions(module: string, text: string): Mention[] {
    const imported = trace.specifiersIn(module);
    const folder = dirname(module);
    return [...text.matchAll(PATH_TEXT)].flatMap(({ 1: first = "", 2: rest, index }) => {
      const parts = (first + rest).split(COMMA);
      const path = parts
        .map((_, at) => join(folder, ...parts.slice(0, at + 1)))
        .findLast((one) => existsSync(one));
      if (!path || imported.has(first) || isWithin(path, folder) || copies.covers(path)) return [];
      return [{ path, location: locate(module, text, index + 1, first.length) }];
    });
  }

  function missedIn(module: string, { folder }: Library): string | undefined {
    const text = readFileSync(module, "utf8");
    const addons = ADDON_FOLDERS.find(
      (one) => existsSync(join(folder, one)) && !copies.covers(join(folder, one)),
    );
    const looksAround = ASKS_ITS_PLACE.test(text) || text.includes("require.resolve(");
    const data = looksAround
      ? mentions(module, text).find(({ path }) => isWithin(folder, path))
      : undefined;
    return addons ?? (data && slashPath(folder, data.path)) ?? COMPUTED_ADDON.exec(text)?.[1];
  }

  return (modules) => {
    const gateways = trace.gateways();
    const found = new Map<string, Diagnostic>();
    for (const module of modules.filter((one) => /\.[cm]?[jt]sx?$/.test(one))) {
      const library = origins.libraryOf(module);
      if (!library) {
        const text = new TextDecoder().decode(readFileSync(module));
        for (const { path, location } of ASKS_ITS_PLACE.test(text) ? mentions(module, text) : []) {
          const warning = diagnostic("missed-file", [], { file: relative("", path) });
          if (!found.has(path)) found.set(path, { ...warning, location });
        }
        continue;
      }
      const gateway = gateways.get(library.name);
      if (gateway === undefined || (found.has(gateway) && gateway !== library.name)) continue;
      if (!missedByLibraries.has(module)) missedByLibraries.set(module, missedIn(module, library));
      const file = missedByLibraries.get(module);
      if (file)
        found.set(
          gateway,
          diagnostic("missed-library-file", [], { library: library.name, file, gateway }),
        );
    }
    return [...found.values()];
  };
}

function locate(file: string, text: string, offset: number, length: number): Location {
  const before = text.slice(0, offset).split("\n");
  const lineText = text.split(/\r?\n/)[before.length - 1];
  const column = (before.at(-1)?.length ?? 0) + 1;
  return { file: relative("", file), line: before.length, column, length, lineText };
}
