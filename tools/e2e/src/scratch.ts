import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";

const made: string[] = [];

afterAll(() => {
  if (process.env.CORBEL_KEEP_SCRATCH) return;
  for (const folder of made) rmSync(folder, { recursive: true, force: true });
});

/**
 * A new folder, removed when the test file ends. Code in it can import this package's dependencies,
 * such as `@pulumi/pulumi`; code in an `isolated` one can import nothing.
 */
export function scratchFolder({ isolated = false } = {}): string {
  const parent = isolated ? tmpdir() : join(import.meta.dirname, "../.scratch");
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, "corbel-"));
  made.push(folder);
  return folder;
}

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
