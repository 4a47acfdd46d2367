// An entry is named by its hash, is moved into place only when whole, and is hashed again before
// each use. So runs can share the cache without a lock, and one that dies leaves no bad entry.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DiagnosticError } from "@corbel/diagnostics";
import { cachePath } from "../cache-path.ts";
import { diagnostic } from "./catalogue.ts";

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** Lends `work` an empty folder, from which a rename can move things into the cache. */
export async function withScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const parent = cachePath("partial");
  let folder: string | undefined;
  try {
    mkdirSync(parent, { recursive: true });
    removeAbandoned(parent);
    folder = mkdtempSync(join(parent, "run-"));
    return await work(folder);
  } catch (error) {
    const { syscall, path = parent, message: cause } = error as NodeJS.ErrnoException;
    if (syscall === undefined || !path.startsWith(cachePath())) throw error;
    throw new DiagnosticError(diagnostic("cannot-cache", [], { folder: cachePath(), cause }));
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

/** A run that was killed could not clear up after itself. */
function removeAbandoned(parent: string): void {
  for (const name of readdirSync(parent).filter((one) => one.startsWith("run-"))) {
    const changed = statSync(join(parent, name), { throwIfNoEntry: false })?.mtimeMs;
    if (changed !== undefined && Date.now() - changed > ABANDONED_AFTER_MS) {
      rmSync(join(parent, name), { recursive: true, force: true });
    }
  }
}
