import { readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { repositoryRoot } from "@corbel-tools/toolchain";
import ts from "typescript";
import { expect, test } from "vitest";
import { packages, reachable, sourceFiles } from "../src/packages.ts";

const architecture = readFileSync(join(repositoryRoot, "docs/architecture.md"), "utf8");
const table = new Map(
  [...architecture.matchAll(/^\| \[`([\w-]+)`\]\(\.\.\/packages\/.*\|([^|]*)\|$/gm)].map(
    ([, name, imports]) => [name!, imports!.match(/[\w-]+/g) ?? []],
  ),
);
const entryPoints = new Set(
  packages.flatMap(({ name, entries }) =>
    entries.map((entry) => `@corbel/${name}${entry.slice(1)}`),
  ),
);

test("the table in docs/architecture.md lists every package", () => {
  expect([...table.keys()].sort()).toEqual(packages.map(({ name }) => name));
});

test.each(packages)("$name imports only what its row allows, through entry points", (pkg) => {
  const allowed = reachable(pkg.name, (name) => table.get(name) ?? []);
  const breaches = sourceFiles(pkg).flatMap((file) =>
    ts
      .preProcessFile(readFileSync(file, "utf8"))
      .importedFiles.map(({ fileName }) => fileName)
      .filter((specifier) => {
        if (specifier.startsWith("."))
          return relative(pkg.folder, resolve(dirname(file), specifier)).startsWith("..");
        if (!specifier.startsWith("@corbel")) return false;
        return !entryPoints.has(specifier) || !allowed.has(specifier.split("/")[1]!);
      })
      .map((specifier) => `${relative(repositoryRoot, file)} imports ${specifier}`),
  );
  expect(breaches).toEqual([]);
  expect(pkg.siblings.filter((name) => !allowed.has(name))).toEqual([]);
});
