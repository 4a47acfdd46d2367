import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "@corbel-tools/toolchain";

export interface PublishedPackage {
  /** Without the scope: `schema`. */
  readonly name: string;
  readonly folder: string;
  readonly version: string;
  /** Keys of `exports` that lead to code: `.` or `./pulumi`. */
  readonly entries: readonly string[];
  /** The source file of each, from the package's folder. */
  readonly entrySources: readonly string[];
  /** The other Corbel packages that it declares, without the scope. */
  readonly siblings: readonly string[];
}

const SCOPE = "@corbel/";

export const packages: readonly PublishedPackage[] = readdirSync(
  join(repositoryRoot, "packages"),
).map((name) => {
  const folder = join(repositoryRoot, "packages", name);
  const {
    version,
    exports,
    dependencies = {},
  } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const entries = Object.keys(exports).filter((entry) => typeof exports[entry] !== "string");
  return {
    name,
    folder,
    version,
    entries,
    entrySources: entries.map((entry) => exports[entry]["@corbel/source"]),
    siblings: Object.keys(dependencies).flatMap((id) =>
      id.startsWith(SCOPE) ? [id.slice(SCOPE.length)] : [],
    ),
  };
});

export function sourceFiles({ folder }: PublishedPackage): string[] {
  return readdirSync(join(folder, "src"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts"))
    .sort()
    .map((file) => join(folder, "src", file));
}

/** `name` and all that can be reached from it. */
export function reachable(name: string, next: (name: string) => readonly string[]): Set<string> {
  const found = new Set([name]);
  for (const each of found) for (const other of next(each)) found.add(other);
  return found;
}
