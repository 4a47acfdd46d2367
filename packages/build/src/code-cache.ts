// This runs inside component plugins. V8's compiled code suits only one Node on one kind of machine,
// so it is made where the plugin runs, and kept in the user's cache and never in the plugin's folder.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { cachedDataVersionTag } from "node:v8";
import { Script } from "node:vm";
import { cachePath } from "./cache-path.ts";

const DIGEST_BYTES = 32;

const digestOf = (bytes: Uint8Array): Buffer => createHash("sha256").update(bytes).digest();

/**
 * Runs a script and gives its value. The code that V8 compiles for it is saved as the process exits,
 * for the next one. A cache that cannot be read, trusted or written costs only time.
 */
export function runWithCodeCache(filename: string): unknown {
  const source = readFileSync(filename);
  // The tag stands for V8's version, its flags and the processor's features.
  const tag = cachedDataVersionTag();
  const { version, platform, arch } = process;
  const name = [digestOf(source).toString("hex", 0, 16), version, platform, arch, tag].join("-");
  const cachedData = readEntry(name);
  const script = new Script(source.toString(), { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) {
    process.once("exit", () => {
      // Serializing a closure sets one of V8's flags, and the next process would refuse that code.
      if (cachedDataVersionTag() === tag) writeEntry(name, script.createCachedData());
    });
  }
  return script.runInThisContext();
}

/** V8 runs the entry without checking it, so it must be whole, and nobody else's to write. */
function readEntry(name: string): Buffer | undefined {
  try {
    const file = cachePath("code", name);
    const { uid, mode } = statSync(file);
    if (process.getuid && (uid !== process.getuid() || mode & 0o022)) return undefined;
    const entry = readFileSync(file);
    const code = entry.subarray(DIGEST_BYTES);
    return digestOf(code).equals(entry.subarray(0, DIGEST_BYTES)) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** Plugins may exit at the same moment, so an entry is moved into place when it is whole. */
function writeEntry(name: string, code: Buffer): void {
  try {
    const file = cachePath("code", name);
    const partial = `${file}.${process.pid}`;
    mkdirSync(dirname(file), { recursive: true });
    try {
      writeFileSync(partial, Buffer.concat([digestOf(code), code]), { mode: 0o600, flag: "wx" });
      renameSync(partial, file);
    } finally {
      rmSync(partial, { force: true });
    }
  } catch {
    // The folder is read-only or full, or the user has no home.
  }
}
