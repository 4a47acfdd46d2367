import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { expect, test } from "vitest";
import { packages } from "../src/packages.ts";

const manual = readdirSync(join(repositoryRoot, "docs")).map((page) => `docs/${page}`);
const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...manual,
  ...packages.map(({ name }) => `packages/${name}/README.md`),
];
const linksIn = (page) =>
  [
    ...readFileSync(join(repositoryRoot, page), "utf8").matchAll(/\]\((?!https?:|#)([^)#\s]+)/g),
  ].map((match) => match[1]!);

test("every link between files leads somewhere", () => {
  const broken = pages.flatMap((page) =>
    linksIn(page)
      .filter((link) => !existsSync(join(repositoryRoot, dirname(page), link)))
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the README lists every page of the manual", () => {
  expect(linksIn("README.md")).toEqual(expect.arrayContaining(manual));
});
