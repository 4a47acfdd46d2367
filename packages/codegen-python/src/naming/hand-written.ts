import type { OverlayFile } from "@corbel/codegen";
import { isIdentifier } from "./identifiers.ts";

/** A hand-written Python file that its module exports. */
export interface HandWritten {
  /** The module's folder. */
  readonly module: string;
  /** Without `.py`. */
  readonly stem: string;
  readonly names: ReadonlySet<string>;
}

const DEFINITION = /^(?:(?:class|def|async +def|type) +([^\s(:=[]+)|([^\s(:=[]+) *[:=])/gm;
const IMPORT = /^from +\S+ +import +(?:\(([^()]*)\)|(.*))/gm;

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
    return {
      module: parts.join("/"),
      stem,
      names: topLevelNames(new TextDecoder().decode(contents)),
    };
  });
}

function topLevelNames(source: string): Set<string> {
  const code = source.replace(/("""|''')[\s\S]*?\1|#.*/g, "");
  const defined = [...code.matchAll(DEFINITION)].map((match) => match[1] ?? match[2]);
  const imported = [...code.matchAll(IMPORT)]
    .flatMap((match) => (match[1] ?? match[2] ?? "").split(","))
    .map((item) => item.trim().split(/\s+/).at(-1));
  return new Set([...defined, ...imported].filter((name) => name !== undefined));
}
