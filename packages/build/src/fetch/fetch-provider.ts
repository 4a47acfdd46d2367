import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import { PLATFORMS } from "../platforms.ts";
import { currentPlatform } from "../plugin/manifest.ts";
import { UsageError } from "../usage-error.ts";
import { diagnostic } from "./catalogue.ts";
import { providerIn } from "./folder-mirror.ts";
import { LOCK, ofScheme, type Pin, readLock, writePin } from "./lock.ts";
import type { FetchOptions } from "./options.ts";
import { cachedPackage, obtainPackage } from "./packages.ts";
import type { Source } from "./source.ts";
import { type Constraint, meets } from "./versions.ts";

/** A provider's files, ready to run. */
export interface FoundProvider {
  /** For this machine. */
  readonly binary: string;
  /** The binary for each other platform. */
  readonly others: ReadonlyMap<string, string>;
  /** Its entry in the lock, if it has one. Otherwise its path tells what it is. */
  readonly pin?: { readonly address: string; readonly version: string } | undefined;
  readonly warnings: readonly Diagnostic[];
}

/** The platforms that were asked for, with this machine's first, since its binary gives the schemas. */
export function platformsWanted({ platforms = [] }: FetchOptions): string[] {
  const names = platforms === "all" ? PLATFORMS : platforms;
  const wrong = names.find((name) => !PLATFORMS.includes(name) && name !== currentPlatform());
  if (wrong === undefined) return [...new Set([currentPlatform(), ...names])];
  throw new UsageError(`"${wrong}" is none of the platforms ${PLATFORMS.join(", ")}.`);
}

/**
 * Chooses a version, and brings and checks each platform's package. The lock is written only once
 * all of them have passed.
 * @param usesLock - Without it, an unpacked package is used as it is, and nothing is pinned.
 */
export async function fetchProvider(
  source: Source,
  constraint: Constraint,
  { usesLock, ...options }: FetchOptions & { readonly usesLock: boolean },
): Promise<FoundProvider> {
  const { address } = source;
  const { onProgress, onDownload } = options;
  const platforms = platformsWanted(options);
  const earlier = usesLock ? readLock().get(address) : undefined;
  onProgress?.(`Looking for ${address}`);
  const version = await chooseVersion(source, constraint, options.upgrade ? undefined : earlier);
  // An upgrade that arrives at the same version must still find the same bytes.
  const pin = earlier?.version === version ? earlier : undefined;
  const hashes = { ...pin?.hashes };
  const warnings: Diagnostic[] = [];

  async function folderFor(platform: string): Promise<string | undefined> {
    const name = `${address} ${version} for ${platform}`;
    onProgress?.(`Fetching ${name}`);
    const pinned = pin?.hashes[platform] ?? [];
    const cached = source.isLocal ? undefined : await cachedPackage(pinned);
    if (cached) return cached.folder;
    const offer = await source.offer(version, platform);
    if (!offer) return undefined;
    if (offer.kind === "folder" && !usesLock) return offer.path;

    const found = await obtainPackage(offer, { address, name, pinned, onDownload });
    // The registry's checksums cover every platform, so a colleague's first download is pinned too.
    const published = (offer.kind === "download" && offer.published) || new Map<string, string>();
    for (const [other, hash] of published) {
      const known = hashes[other] ?? [];
      if (ofScheme(known, hash).length === 0) hashes[other] = [...known, hash];
    }
    const zipHashes = found.zipHash ? [found.zipHash] : ofScheme(hashes[platform] ?? [], "zh:");
    hashes[platform] = [found.hash, ...zipHashes];
    if (pin && pinned.length === 0) {
      warnings.push(diagnostic("new-platform", [], { lock: LOCK, name }));
    }
    return found.folder;
  }

  const binaries = new Map<string, string>();
  const missing: string[] = [];
  for (const platform of platforms) {
    const folder = await folderFor(platform);
    const binary = folder && providerIn(folder, address);
    if (binary) binaries.set(platform, binary);
    else missing.push(platform);
    if (binaries.size === 0) break;
  }

  const name = `${address} ${version}`;
  const binary = binaries.get(currentPlatform());
  if (binary === undefined || (missing.length > 0 && options.platforms !== "all")) {
    const hint = pin && !binary && !options.upgrade ? ` ${LOCK} pins it; try --upgrade.` : "";
    throw new UsageError(
      `${name} has no binary for ${missing.join(", ")} in ${source.place}.${hint}`,
    );
  }
  if (missing.length > 0) {
    warnings.push(diagnostic("missing-platform", [], { name, platforms: missing }));
  }
  if (usesLock) await writePin(address, { version, hashes }, earlier?.version);
  else warnings.push(diagnostic("not-pinned", [], { lock: LOCK, name, place: source.place }));
  binaries.delete(currentPlatform());
  return {
    binary,
    others: binaries,
    pin: usesLock ? { address, version } : undefined,
    warnings: [...source.warnings, ...warnings],
  };
}

async function chooseVersion(
  source: Source,
  constraint: Constraint,
  pin: Pin | undefined,
): Promise<string> {
  const { address, place } = source;
  if (pin) {
    if (constraint.terms.length === 0 || meets(pin.version, constraint)) return pin.version;
    const details = { lock: LOCK, name: `${address} ${pin.version}`, constraint: constraint.text };
    throw new DiagnosticError(diagnostic("pin-conflict", [], details));
  }
  const versions = await source.versions();
  const chosen = versions.find((version) => meets(version, constraint));
  if (chosen !== undefined) return chosen;
  if (versions.length === 0) {
    throw new UsageError(`${place} has no version of ${address} for ${currentPlatform()}.`);
  }
  const wanted = constraint.terms.length === 0 ? "release" : `version ${constraint.text}`;
  const hint = versions.some((version) => /^[\d.]+-/.test(version))
    ? " A pre-release must be named exactly."
    : "";
  throw new UsageError(`There is no ${wanted} of ${address}, only ${versions.join(", ")}.${hint}`);
}
