import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { writeTree } from "@corbel/codegen";
import { type BindOptions, bindPackage, type Package } from "@corbel/schema";
import { afterAll } from "vitest";
import { nodejsEmitter } from "../src/index.ts";

export const require = createRequire(import.meta.url);

export function bind(spec: object, options: BindOptions = {}): Package {
  const schema = { name: "acme", version: "1.2.3", ...spec };
  const { package: pkg, diagnostics } = bindPackage(schema, { allowDangling: true, ...options });
  if (!pkg) throw new Error(JSON.stringify(diagnostics, null, 2));
  return pkg;
}

export function emit(pkg: Package, files: Record<string, string> = {}): Record<string, string> {
  const overlays = Object.entries(files).map(([path, text]) => ({
    path,
    contents: Buffer.from(text),
  }));
  const emitted = [...nodejsEmitter.emit(pkg, { overlays })];
  return Object.fromEntries(emitted.map(({ path, contents }) => [path, String(contents)]));
}

// Inside this package, so that an SDK finds @pulumi/pulumi.
const parent = join(import.meta.dirname, "../.scratch");
const folders: string[] = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true });
});

export function writeSdk(spec: object): string {
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, "sdk-"));
  folders.push(folder);
  writeTree(folder, nodejsEmitter.emit(bind(spec)));
  return folder;
}

export const string = { type: "string" };
export const ref = (name: string, module = "index") => ({ $ref: `#/types/acme:${module}:${name}` });
export const object = (properties: object, more = {}) => ({ type: "object", properties, ...more });
