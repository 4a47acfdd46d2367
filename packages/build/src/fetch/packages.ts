// Turns what a source offers into an unpacked folder, once its hashes have been checked.
import { chmodSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { DiagnosticError } from "@corbel/diagnostics";
import { cachePath } from "../cache-path.ts";
import { withScratch } from "./cache.ts";
import { diagnostic } from "./catalogue.ts";
import { download } from "./download.ts";
import { providerIn } from "./folder-mirror.ts";
import { hashFile, hashFolder, hashListing } from "./hashes.ts";
import { LOCK, ofScheme } from "./lock.ts";
import type { DownloadOptions } from "./options.ts";
import type { Offer } from "./source.ts";

/** One platform's package of a provider. */
export interface WantedPackage extends DownloadOptions {
  readonly address: string;
  /** With its version and platform, for messages. */
  readonly name: string;
  /** The lock's hashes for it. */
  readonly pinned: readonly string[];
}

/** An unpacked package, with its `h1:` hash. */
export interface Package {
  readonly folder: string;
  readonly hash: string;
  /** Its `zh:` hash, where a network mirror lists that. */
  readonly zipHash?: string | undefined;
}

/** The package with one of these hashes, if the cache has it whole. */
export async function cachedPackage(hashes: readonly string[]): Promise<Package | undefined> {
  for (const hash of ofScheme(hashes, "h1:")) {
    if (await isWhole(entry(hash), hash)) return { folder: entry(hash), hash };
  }
  return undefined;
}

/** Checks a package against its source's hashes and the lock's. A zip is unpacked into the cache. */
export async function obtainPackage(offer: Offer, wanted: WantedPackage): Promise<Package> {
  if (offer.kind === "download") return downloadPackage(offer, wanted);
  if (offer.kind === "zip") return unpack(offer.path, await hashFile(offer.path), [], wanted);
  const { name, pinned } = wanted;
  if (pinned.length > 0 && ofScheme(pinned, "h1:").length === 0) {
    throw new DiagnosticError(diagnostic("unpacked-pin", [], { lock: LOCK, name }));
  }
  const hash = await hashFolder(offer.path);
  checkPinned(hash, wanted);
  return { folder: offer.path, hash };
}

async function downloadPackage(
  { url, sha256: signed, hashes = [] }: Offer & { kind: "download" },
  wanted: WantedPackage,
): Promise<Package> {
  const { name, onDownload } = wanted;
  const zipHashes = ofScheme(hashes, "zh:");
  // Only the zip itself can show that it has the hash that is pinned or listed for it.
  const needsZip = ofScheme(wanted.pinned, "zh:").length + zipHashes.length > 0;
  const cached = needsZip ? undefined : await cachedPackage(hashes);
  if (cached) {
    checkPinned(cached.hash, wanted);
    return cached;
  }
  const listed =
    zipHashes.length === 1 ? /^zh:([\da-f]{64})$/.exec(zipHashes.join())?.[1] : undefined;
  const { file, sha256 } = await download(url, {
    name,
    sha256: signed ?? listed,
    onDownload,
    onMismatch: (found) => checkPinned(`zh:${found}`, wanted),
  });
  const zipHash = zipHashes.find((hash) => hash === `zh:${sha256}`);
  return { ...(await unpack(file, sha256, hashes, wanted)), zipHash };
}

async function unpack(
  zip: string,
  sha256: string,
  listed: readonly string[],
  wanted: WantedPackage,
): Promise<Package> {
  const { address, name } = wanted;
  checkPinned(`zh:${sha256}`, wanted);
  const { unzip } = await import("./unzip.ts");
  return withScratch(async (scratch) => {
    const folder = join(scratch, "package");
    const entries = await unzip(zip, folder, name);
    const hash = hashListing(new Map([...entries].filter(([path]) => !path.endsWith("/"))));
    checkPinned(hash, wanted);
    const found = [hash, `zh:${sha256}`];
    // `tofu providers mirror` hashes the zip in place, and so counts its folders' entries too.
    const acceptable = [...found, hashListing(entries)];
    if (listed.length > 0 && !listed.some((one) => acceptable.includes(one))) {
      const details = { name, found: found.join(" and "), wanted: listed.join(" or ") };
      throw new DiagnosticError(diagnostic("wrong-hash", [], details));
    }

    const binary = providerIn(folder, address);
    if (binary === undefined) {
      const fault = "it has no file named terraform-provider-NAME at its top level";
      throw new DiagnosticError(diagnostic("bad-archive", [], { name, fault }));
    }
    // A zip that was made on Windows has no such bit.
    chmodSync(binary, 0o755);
    await keep(folder, hash);
    return { folder: entry(hash), hash };
  });
}

function checkPinned(found: string, { name, pinned }: WantedPackage): void {
  const comparable = ofScheme(pinned, found);
  if (comparable.length === 0 || comparable.includes(found)) return;
  const wanted = comparable.join(" or ");
  throw new DiagnosticError(diagnostic("changed-bytes", [], { lock: LOCK, name, found, wanted }));
}

async function keep(folder: string, hash: string): Promise<void> {
  const target = entry(hash);
  if (existsSync(target)) {
    if (await isWhole(target, hash)) return;
    rmSync(target, { recursive: true, force: true });
  }
  mkdirSync(dirname(target), { recursive: true });
  try {
    renameSync(folder, target);
  } catch (error) {
    // Another run may have got there first.
    if (!(await isWhole(target, hash))) throw error;
  }
}

function entry(hash: string): string {
  return cachePath("providers", Buffer.from(hash.slice("h1:".length), "base64").toString("hex"));
}

async function isWhole(folder: string, hash: string): Promise<boolean> {
  return (await hashFolder(folder).catch(() => undefined)) === hash;
}
