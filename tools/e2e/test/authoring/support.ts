import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { corbel, scratchFolder, writeFiles } from "../../src/index.ts";

/** Builds a version of the shelf provider, after `preamble`, and gives its folder. */
export async function buildShelf(version: 1 | 2, preamble = ""): Promise<string> {
  const folder = scratchFolder();
  const source = JSON.stringify(join(import.meta.dirname, "shelf.ts"));
  writeFiles(folder, {
    "index.ts": `import { shelf } from ${source};\n${preamble}\nexport default shelf(${version});`,
  });
  const out = join(folder, "out");
  await corbel(["build", join(folder, "index.ts"), "--out", out, "--language", "nodejs"]);
  return out;
}

/** Each file's text, by its name. */
export function filesIn(folder: string): Record<string, string> {
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );
}
