import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";

/** Gives one test a working directory of its own, with an empty cache in it. */
export function sandbox() {
  const folder = mkdtempSync(join(tmpdir(), "corbel fetch é"));
  const cache = join(folder, "cache");
  vi.stubEnv("CORBEL_CACHE_DIR", cache);
  const before = process.cwd();
  process.chdir(folder);
  onTestFinished(() => {
    process.chdir(before);
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true, force: true });
  });
  return { folder, cache };
}

export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => entry.name)
    .sort();
}

export const sha256 = (bytes: Uint8Array | string) =>
  createHash("sha256").update(bytes).digest("hex");

/** The code, message and hint with which `work` fails. */
export async function failure(work: Promise<unknown>): Promise<string> {
  const error = await work.then(
    () => Promise.reject(new Error("It succeeded.")),
    (thrown) => thrown,
  );
  const [found] = error.diagnostics ?? [];
  return found ? `${found.code}: ${found.message} ${found.hint ?? ""}` : `${error}`;
}
