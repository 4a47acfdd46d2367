import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { bindPackage, declareOverlays, diffPackages, readDocument } from "@corbel/schema";
import { toolchain } from "@corbel-tools/toolchain";
import { expect, test } from "vitest";

const at = (file: string) => join(toolchain.corpus, file);

const sources = readFileSync(at("SOURCES.tsv"), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => {
    const cells = line.split("\t");
    const references = [...cells[9]!.matchAll(/([\w-]+)@\S+?=(\S+\.json)/g)];
    return {
      file: cells[0]!,
      references: new Map(references.map(([, name, file]) => [name!, file!])),
      absent: cells[9]!.split("ABSENT").length - 1,
      dangling: Number(/of (\d+) tokens/.exec(cells[10]!)?.[1] ?? 0),
      isBad: cells[11]!.includes("be rejected"),
    };
  });

/** Every error of each schema that is to be rejected: its code, and the end of its path. */
const REASONS: Record<string, string[]> = {
  "binder-bad-enum-1.json": ["invalid-constant 2/value"],
  "binder-bad-enum-2.json": ["invalid-constant 2/value"],
  "binder-bad-enum-3.json": ["invalid-constant 3/value"],
  "binder-bad-methods-1.json": ["unknown-member methods/bar"],
  "binder-bad-methods-2.json": ["method-reused methods/baz"],
  "binder-bad-methods-3.json": [
    "method-token methods/bar",
    "duplicate-token functions/xyz:index:Foo",
  ],
  "binder-bad-methods-4.json": ["method-token methods/bar"],
  "binder-bad-methods-6.json": ["method-clash methods/bar"],
  "binder-bad-type-1.json": ["reserved-name resources/fake-provider:index:provider"],
  "binder-bad-type-2.json": ["reserved-name resources/fake-provider::provider"],
  "binder-bad-type-4.json": ["invalid-token resources/noParts"],
  "binder-provider-methods-3.json": ["reserved-name name"],
  "docs-collision.json": [
    "module-clash resources/example::Overlay",
    "duplicate-token functions/example::overlay",
    "module-clash functions/example::overlay",
  ],
};

function bind(content: string | Buffer, { file, references }: (typeof sources)[number]) {
  const source = readDocument(content, file);
  const loadPackage = ({ name }: { name: string }) =>
    references.has(name) ? JSON.parse(readFileSync(at(references.get(name)!), "utf8")) : undefined;
  return bindPackage(source.value, { source, loadPackage });
}

test("the list of sources covers the corpus", () => {
  const files = ["edge", "providers", "refs"].flatMap((folder) =>
    readdirSync(at(folder)).map((name) => `${folder}/${name}`),
  );
  expect(sources.map(({ file }) => file).sort()).toEqual(files.sort());
});

test.each(sources.filter(({ isBad }) => isBad))(
  "$file is rejected for its own reason",
  (source) => {
    const { package: bound, diagnostics } = bind(readFileSync(at(source.file)), source);
    expect(bound === undefined).toBe(true);
    const reasons = diagnostics.map(
      ({ code, path }) => `${basename(code)} ${path.slice(-2).join("/")}`,
    );
    expect(reasons).toEqual(REASONS[basename(source.file)]);
  },
);

test.each(sources.filter(({ isBad }) => !isBad))("$file binds", (source) => {
  const content = readFileSync(at(source.file));
  const { package: bound, diagnostics } = bind(content, source);
  const count = (name: string) =>
    diagnostics.filter(({ code }) => code === `schema/${name}`).length;
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  expect(errors.map(({ code }) => code)).toEqual(
    Array(source.dangling).fill("schema/dangling-reference"),
  );
  expect(count("absent-package")).toBe(source.absent);
  // That one schema really does write "component" for "isComponent".
  expect(count("unknown-key")).toBe(source.file === "edge/naming-collisions.json" ? 3 : 0);

  const fixed = bind(
    source.dangling ? declareOverlays(content, source.file).text : content,
    source,
  );
  expect(fixed.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(diffPackages(bound!, fixed.package!).changes).toEqual([]);
});
