import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { OverlayFile } from "@corbel/codegen";
import { DiagnosticError, isDiagnosticError } from "@corbel/diagnostics";
import { UsageError } from "../usage-error.ts";
import { LANGUAGES } from "./languages.ts";

/** The hand-written files of each of the languages, from the folder given as `--overlays`. */
export function loadOverlays(
  folder: string,
  languages: readonly string[],
): Map<string, OverlayFile[]> {
  if (languages.length === 0) return new Map();
  const names = readdirSync(folder);
  const known = [...new Set([...LANGUAGES, ...languages])];
  // Files put straight into the folder would otherwise be left out without a word.
  if (!known.some((language) => names.includes(language))) {
    throw new UsageError(`${folder} needs a folder for each language: ${known.join(", ")}.`);
  }
  const read = (root: string): OverlayFile[] =>
    overlayPaths(root).map((path) => ({ path, contents: readFileSync(join(root, path)) }));
  const present = languages.filter((language) => names.includes(language));
  return new Map(present.map((language) => [language, read(join(folder, language))]));
}

/** What editors and tools leave beside hand-written files. */
const CLUTTER = /^(?:\..*|.*~|node_modules|__pycache__)$/;

/** The hand-written files beneath a folder, relative to it. */
export function overlayPaths(root: string, prefix = ""): string[] {
  const names = readdirSync(join(root, prefix)).filter((name) => !CLUTTER.test(name));
  return names.sort().flatMap((name) => {
    const path = prefix + name;
    return statSync(join(root, path)).isDirectory() ? overlayPaths(root, `${path}/`) : [path];
  });
}

/** An emitter knows a hand-written file by its path in the SDK. This says where it is on disk. */
export function inOverlayFolder(
  error: unknown,
  root: string,
  files: readonly OverlayFile[],
): unknown {
  if (!isDiagnosticError(error)) return error;
  return new DiagnosticError(
    error.diagnostics.map(({ location, ...found }) =>
      location && files.some(({ path }) => path === location.file)
        ? { ...found, location: { ...location, file: join(root, location.file) } }
        : { ...found, location },
    ),
  );
}
