import type { OverlayFile } from "@corbel/codegen";
import type { Overlay } from "@corbel/schema";
import { exportedName } from "./identifiers.ts";
import type { GoPackage, Layout } from "./layout.ts";
import { exportedNames } from "./overlay-exports.ts";

/** The exported names in hand-written files, with the file of each, by their package's folder. */
export type HandWritten = ReadonlyMap<string, ReadonlyMap<string, string>>;

/** Go leaves these out of a package. The second is how a script is kept beside one. */
const UNBUILT_PATH = /(?:^|\/)_[^/]*$|_test\.go$/;
const UNBUILT_SOURCE = /^(?:[ \t]*(?:\/\/[^\n]*|\r)?\n)*\/\/go:build ignore\r?\n/;

/** `files` have their paths from the root package's folder. */
export function readHandWritten(files: readonly OverlayFile[]): HandWritten {
  const folders = new Map<string, Map<string, string>>();
  for (const { path, contents } of files) {
    if (!path.endsWith(".go") || UNBUILT_PATH.test(path)) continue;
    const source = new TextDecoder().decode(contents);
    if (UNBUILT_SOURCE.test(source)) continue;
    const folder = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    const names = folders.get(folder) ?? new Map<string, string>();
    folders.set(folder, names);
    for (const name of exportedNames(source)) names.set(name, path);
  }
  return folders;
}

interface Binding {
  readonly name: string;
  readonly home: GoPackage;
  /** False for a package outside the SDK, whose declarations cannot be seen. */
  readonly isInside: boolean;
}

/** Where the schema says that Go has a hand-written name, if it does. */
export function bindingOf(overlay: Overlay, layout: Layout): Binding | undefined {
  const binding = overlay.bindings.go;
  if (!binding) return undefined;
  const name = exportedName(binding.name ?? overlay.name);
  const from = binding.import;
  if (from && !from.startsWith(".")) {
    return { name, home: { folder: "", importPath: from, name: "" }, isInside: false };
  }
  const folder = from?.replace(/^\.\/?|\/$/g, "") ?? layout.folderOf(overlay.module);
  return { name, home: layout.packageAt(folder), isInside: true };
}
