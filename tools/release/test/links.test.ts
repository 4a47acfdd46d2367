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

const proseOf = (page) =>
  readFileSync(join(repositoryRoot, page), "utf8").replace(/^```.*?^```$/gms, "");
const linksIn = (page) =>
  Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)\s]+)/g), (match) => match[1]!);

/** The anchors that GitHub gives a page's headings. */
const anchorsIn = (page) =>
  Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function holds(page: string, link: string): boolean {
  const [file, anchor] = link.split("#");
  const target = file ? join(dirname(page), file) : page;
  if (!existsSync(join(repositoryRoot, target))) return false;
  return anchor === undefined || (target.endsWith(".md") && anchorsIn(target).includes(anchor));
}

test("every relative link leads to a file, and every anchor to a heading", () => {
  const broken = pages.flatMap((page) =>
    linksIn(page)
      .filter((link) => !holds(page, link))
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the README lists every page of the manual", () => {
  expect(linksIn("README.md")).toEqual(expect.arrayContaining(manual));
});
