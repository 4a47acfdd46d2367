import { basename } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { GeneratedFile } from "@corbel/codegen";
import type { OutputFile } from "esbuild";
import type { Origins } from "./origins.ts";

/** How a stack names the few lines that we write around an author's code. */
const GLUE = "node_modules/@corbel/build/glue.js";

/** esbuild names the wrapper of a module that loads on demand after that module's path. */
const WRAPPER_NAME = /(?<=\b__(?:commonJS|esm)\d*\(\{(?:async ?)?)"(?:[^"\\]|\\.)*"(?=\()/g;

/** The bundler's output, with no path that shows how this machine is laid out. */
export function withPublicNames(
  outputs: readonly OutputFile[],
  root: string,
  origins: Origins,
): GeneratedFile[] {
  const base = pathToFileURL(`${root}/`);
  const nameOf = (source: string): string => {
    const url = URL.canParse(source, base.href) ? new URL(source, base) : undefined;
    const isFile = url?.protocol === "file:" && url.host === "" && !source.endsWith("<stdin>");
    return isFile ? origins.publicName(fileURLToPath(url)) : GLUE;
  };

  return outputs.map(({ path: file, text, contents }) => {
    const path = basename(file);
    if (path.endsWith(".mjs")) return { path, contents: text.replace(WRAPPER_NAME, renamed) };
    if (!path.endsWith(".map")) return { path, contents };
    const map: { sources: string[] } = JSON.parse(text);
    return { path, contents: JSON.stringify({ ...map, sources: map.sources.map(nameOf) }) };
  });
}

/** The file's own name, padded so that the columns in the source map stay true. */
function renamed(quoted: string): string {
  return `"${quoted.slice(Math.max(1, quoted.lastIndexOf("/") + 1))}`.padEnd(quoted.length);
}
