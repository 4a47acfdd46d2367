import {
  closeSync,
  existsSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { DiagnosticError, didYouMean, type Path } from "@corbel/diagnostics";
import { readDocument } from "@corbel/schema";
import { diagnostic } from "./catalogue.ts";
import { isObject } from "./json-answer.ts";
import { isVersion } from "./versions.ts";

/** It lies in the working directory. */
export const LOCK = "corbel.lock.json";

const FORMAT = 1;
const ADDRESS = /^[^/A-Z]+(\/[^/A-Z]+){2}$/;
const HASH = /^(h1:[A-Za-z\d+/]{43}=|zh:[\da-f]{64})$/;

/** Writing takes a moment, so a draft that is this old was left by a run that died. */
const ABANDONED_AFTER_MS = 10_000;

/** One provider's entry in the lock. */
export interface Pin {
  readonly version: string;
  /** By platform: the `h1:` of its files, the `zh:` of its zip, or both. */
  readonly hashes: Readonly<Record<string, readonly string[]>>;
}

/** The pins, by address. A lock that cannot be read whole is an error, and never an empty one. */
export function readLock(): Map<string, Pin> {
  if (!existsSync(LOCK)) return new Map();
  const document = readDocument(readFileSync(LOCK), LOCK);

  function refuse(path: Path, expected: string, hint?: string): never {
    const found = diagnostic("bad-lock", path, { expected, hint });
    throw new DiagnosticError(document.withLocations([found]));
  }
  function objectAt(path: Path, value: unknown, keys?: string[]): Record<string, unknown> {
    if (!isObject(value)) return refuse(path, "an object");
    // The next write would drop it.
    const other = keys && Object.keys(value).find((key) => !keys.includes(key));
    if (keys && other !== undefined) {
      refuse([...path, other], `only ${keys.join(" and ")}`, didYouMean(other, keys));
    }
    return value;
  }

  const { format } = objectAt([], document.value);
  if (format !== FORMAT) {
    const isNewer = typeof format === "number" && format > FORMAT;
    refuse(["format"], `"format": ${FORMAT}`, isNewer ? "Upgrade Corbel." : undefined);
  }
  const { providers } = objectAt([], document.value, ["format", "providers"]);
  const pins = new Map<string, Pin>();
  for (const [address, entry] of Object.entries(objectAt(["providers"], providers))) {
    const path = ["providers", address];
    if (!ADDRESS.test(address)) refuse(path, "an address in lower case, as HOST/NAMESPACE/NAME");
    const { version, hashes } = objectAt(path, entry, ["version", "hashes"]);
    if (!isVersion(version)) return refuse([...path, "version"], "a version, such as 1.2.0");
    for (const [platform, list] of Object.entries(objectAt([...path, "hashes"], hashes))) {
      const at = [...path, "hashes", platform];
      if (!/^[a-z\d]+-[a-z\d]+$/.test(platform)) refuse(at, "a platform, such as linux-amd64");
      const isHash = (hash: unknown): boolean => typeof hash === "string" && HASH.test(hash);
      if (!Array.isArray(list) || list.length === 0 || !list.every(isHash)) {
        refuse(at, "a list of h1: and zh: hashes");
      }
    }
    pins.set(address, { version, hashes: hashes as Pin["hashes"] });
  }
  return pins;
}

/**
 * Pins a provider. A pin of the same version only gains the hashes that it lacks, and a lock that
 * has them all is not written.
 * @param replaces - The version that was pinned when this run read the lock. No other is replaced.
 */
export async function writePin(address: string, pin: Pin, replaces?: string): Promise<void> {
  if (!changedLock(address, pin, replaces)) return;
  const file = existsSync(LOCK) ? realpathSync(LOCK) : LOCK;
  // Only one run can create the draft, so runs for several providers keep each other's pins.
  const draft = `${file}.tmp`;
  while (!claim(draft)) await sleep(25);
  try {
    writeFileSync(draft, printLock(changedLock(address, pin, replaces) ?? readLock()));
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

function changedLock(
  address: string,
  { version, hashes }: Pin,
  replaces: string | undefined,
): Map<string, Pin> | undefined {
  const pins = readLock();
  const earlier = pins.get(address);
  const moved = (): Error =>
    new DiagnosticError(diagnostic("pin-moved", [], { lock: LOCK, address }));
  if (earlier && ![version, replaces].includes(earlier.version)) throw moved();
  const merged = { ...(earlier?.version === version ? earlier.hashes : {}) };
  for (const [platform, found] of Object.entries(hashes)) {
    const kept = merged[platform] ?? [];
    const [theirs, ours] = [ofScheme(kept, "h1:"), ofScheme(found, "h1:")];
    if (theirs.length > 0 && ours.some((hash) => !theirs.includes(hash))) throw moved();
    const added = found.filter((hash) => ofScheme(kept, hash).length === 0);
    if (added.length > 0) merged[platform] = [...kept, ...added].sort();
  }
  const pin = { version, hashes: merged };
  return isDeepStrictEqual(pin, earlier) ? undefined : pins.set(address, pin);
}

/** Those of `hashes` that are of the same kind as `like`, and so can be compared with it. */
export function ofScheme(hashes: readonly string[], like: string): string[] {
  return hashes.filter((hash) => hash.startsWith(like.slice(0, "h1:".length)));
}

function claim(draft: string): boolean {
  try {
    closeSync(openSync(draft, "wx"));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const changed = statSync(draft, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - changed) > ABANDONED_AFTER_MS) rmSync(draft, { force: true });
    return false;
  }
}

function printLock(pins: ReadonlyMap<string, Pin>): string {
  const sorted = <T>(entries: [string, T][]): Record<string, T> =>
    Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  const providers = sorted(
    Array.from(pins, ([address, { version, hashes }]) => [
      address,
      { version, hashes: sorted(Object.entries(hashes)) },
    ]),
  );
  return `${JSON.stringify({ format: FORMAT, providers }, null, 2)}\n`;
}
