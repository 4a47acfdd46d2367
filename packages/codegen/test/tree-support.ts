import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import fc from "fast-check";
import { afterAll, expect } from "vitest";
import type { TreeFile } from "../src/index.ts";

export const MANIFEST = ".corbel-manifest.json";
export const scratch = mkdtempSync(join(tmpdir(), "corbel-tree-"));
afterAll(() => rmSync(scratch, { recursive: true }));

export const fresh = () => mkdtempSync(join(scratch, "out-"));
export const tree = (files: Record<string, string>): TreeFile[] =>
  Object.entries(files).map(([path, contents]) => ({ path, contents }));

export function put(root: string, path: string, text: string) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

/** Every file's text, and every empty folder. */
export function snapshot(root: string, { manifests = false } = {}) {
  const found: Record<string, string> = Object.create(null);
  for (const entry of readdirSync(root, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isDirectory() && readdirSync(path).length === 0) found[relative(root, path)] = "/";
    if (entry.isFile() && (manifests || entry.name !== MANIFEST)) {
      found[relative(root, path)] = readFileSync(path, "utf8");
    }
  }
  return found;
}

export const failsWith = (code: string) =>
  expect.objectContaining({ diagnostics: [expect.objectContaining({ code: `codegen/${code}` })] });

// The same names serve as files and as folders, so one often has to give way to the other.
const path = fc.array(fc.constantFrom("a", "b", "__proto__"), { minLength: 1, maxLength: 3 });
export const files = fc.array(fc.tuple(path, fc.string()), { maxLength: 5 }).map((entries) => {
  const named = entries.map(([parts, text]) => [parts.join("/"), text] as const);
  return named.filter(([own]) => !named.some(([other]) => other.startsWith(`${own}/`)));
});
