import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { compareText } from "./text.ts";

/** The text of the source files that an emitter copies into every SDK, by their paths in `folder`. */
export function readRuntime(folder: URL, extensions: RegExp): Map<string, string> {
  const root = fileURLToPath(folder);
  return new Map(
    readdirSync(root, { recursive: true, encoding: "utf8" })
      .filter((path) => extensions.test(path))
      .map((path) => path.replaceAll(sep, "/"))
      .sort(compareText)
      // Git may have checked the files out with CRLF.
      .map((path) => [path, readFileSync(join(root, path), "utf8").replaceAll("\r\n", "\n")]),
  );
}
