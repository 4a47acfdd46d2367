import type { OverlayFile } from "@corbel/codegen";
import { isIdentifier } from "./identifiers.ts";
import { type Names, readNames } from "./overlay-exports.ts";

/** A hand-written Python file that its module exports. */
export interface HandWritten extends Names {
  /** The module's folder. */
  readonly module: string;
  /** Without `.py`. */
  readonly stem: string;
}

/** Overlay paths start in the package's folder, whether or not they name it. */
export function inPackage(path: string, packageName: string): string {
  return path.startsWith(`${packageName}/`) ? path.slice(packageName.length + 1) : path;
}

/** A file that Python could not import by its path is data, and is only copied. */
export function readHandWritten(files: readonly OverlayFile[], packageName: string): HandWritten[] {
  return files.flatMap(({ path, contents }) => {
    const parts = inPackage(path, packageName).replace(/\.py$/, "").split("/");
    if (!path.endsWith(".py") || !parts.every(isIdentifier)) return [];
    const stem = parts.pop() as string;
    return { module: parts.join("/"), stem, ...readNames(new TextDecoder().decode(contents)) };
  });
}
