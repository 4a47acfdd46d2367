// Decides which source a provider's name means.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { didYouMean } from "@corbel/diagnostics";
import { currentPlatform } from "../plugin/manifest.ts";
import { UsageError } from "../usage-error.ts";
import { type FoundProvider, fetchProvider, platformsWanted } from "./fetch-provider.ts";
import { folderSources } from "./folder-mirror.ts";
import { LOCK, readLock } from "./lock.ts";
import { networkMirrorSource } from "./network-mirror.ts";
import type { LookUpOptions } from "./options.ts";
import { registrySource } from "./registry.ts";
import { DEFAULT_HOST, type Source } from "./source.ts";
import { type Constraint, isExact, meets, parseConstraint } from "./versions.ts";

const INSTALLED = join(".terraform", "providers");

/** `[[HOST/]NAMESPACE/]NAME[@CONSTRAINT]` */
const NAME = /^((?:\w[\w.:-]*\/){0,2}[\w-]+)(?:@(.+))?$/;

/** Finds a provider by name in a mirror, in `.terraform/providers` or in its registry. */
export async function lookUp(wanted: string, options: LookUpOptions): Promise<FoundProvider> {
  const [, given, text = ""] = NAME.exec(wanted) ?? [];
  if (given === undefined) {
    throw new UsageError(`${wanted} is not a file. Give a provider's binary, or its address.`);
  }
  const name = given.toLowerCase().replace(":443/", "/");
  const address = fullAddress(name);
  if (name.includes("terraform-provider-")) {
    const meant = name.replace("terraform-provider-", "");
    const hint = name.split("/").length > 1 ? `, such as ${meant}` : "";
    throw new UsageError(
      `${wanted} is not a file. Give a provider's binary, or its address${hint}.`,
    );
  }
  const constraint = parseConstraint(text);
  const pinned = (source: Source): Promise<FoundProvider> =>
    fetchProvider(source, constraint, { ...options, usesLock: true });
  const inPlace = (source: Source, version: string | undefined): Promise<FoundProvider> =>
    fetchProvider(source, parseConstraint(version ?? text), { ...options, usesLock: false });

  const { mirror } = options;
  if (mirror !== undefined && /^[a-z]+:\/\//i.test(mirror)) {
    return pinned(networkMirrorSource(address, parseUrl(mirror, "The mirror")));
  }
  if (mirror !== undefined && !existsSync(mirror)) {
    throw new UsageError(`The mirror ${mirror} does not exist.`);
  }
  const mirrored = mirror === undefined ? undefined : matching(name, mirror);
  if (mirrored) {
    refuseStandIn(mirrored, name);
    const version = options.upgrade ? undefined : await unpinnedVersion(mirrored, constraint);
    return version === undefined ? pinned(mirrored) : inPlace(mirrored, version);
  }

  // A bare name is never downloaded: its namespace would be a guess at whose code to run.
  const mayDownload = mirror === undefined && name.includes("/");
  const mustDownload =
    mayDownload &&
    (options.upgrade || platformsWanted(options).length > 1 || readLock().has(address));
  const installed = mustDownload ? undefined : matching(name, INSTALLED);
  if (installed) {
    refuseStandIn(installed, name);
    if (options.upgrade || readLock().has(installed.address)) return pinned(installed);
    // OpenTofu chose these, under a lock of its own, so a pre-release among them was asked for.
    const version = (await installed.versions()).find((one) => !text || meets(one, constraint));
    if (version !== undefined || !mayDownload) return inPlace(installed, version);
  }
  if (mayDownload) return pinned(registrySource(address, registryOf(address, options)));
  throw notInFolders(name, mirror);
}

/** OpenTofu's own defaults for the parts that a name leaves out. */
function fullAddress(name: string): string {
  const parts = name.split("/");
  return [...[DEFAULT_HOST, "hashicorp"].slice(0, 3 - parts.length), ...parts].join("/");
}

function registryOf(address: string, { registry }: LookUpOptions): URL {
  const [host] = address.split("/");
  return host === DEFAULT_HOST && registry !== undefined
    ? parseUrl(registry, "The registry")
    : parseUrl(`https://${host}`, `The host ${host}`);
}

function parseUrl(text: string, what: string): URL {
  if (URL.canParse(text)) return new URL(text);
  throw new UsageError(`${what} does not give a valid URL.`);
}

/** In a folder, the parts that a name leaves out may be anything, as long as one provider fits. */
function matching(name: string, root: string): Source | undefined {
  const found = folderSources(root).filter(({ address }) => `/${address}`.endsWith(`/${name}`));
  if (found.length <= 1) return found[0];
  const usual = found.find(({ address }) => address === `${DEFAULT_HOST}/${name}`);
  if (usual) return usual;
  const choices = found.map(({ address }) => address).join(", ");
  throw new UsageError(`${name} could be any of ${choices}. Give the one that you mean.`);
}

/** A short name also fits other hosts' providers, which the pin of its own address does not cover. */
function refuseStandIn({ address, place }: Source, name: string): void {
  const pins = readLock();
  const meant = fullAddress(name);
  if (pins.has(address) || !pins.has(meant)) return;
  throw new UsageError(
    `${LOCK} pins ${meant}, but ${place} is another provider. To use it, give ${address} in full.`,
  );
}

/**
 * An unpacked folder may hold a provider that its author keeps rebuilding. So it is used with no
 * pin, unless the lock has one or a range of versions calls for one.
 */
async function unpinnedVersion(
  source: Source,
  constraint: Constraint,
): Promise<string | undefined> {
  const isAny = constraint.terms.length === 0;
  if (!(isAny || isExact(constraint)) || readLock().has(source.address)) return undefined;
  const versions = await source.versions();
  const version =
    versions.find((one) => meets(one, constraint)) ?? (isAny ? versions[0] : undefined);
  if (version === undefined) return undefined;
  return (await source.offer(version, currentPlatform()))?.kind === "folder" ? version : undefined;
}

function notInFolders(name: string, mirror: string | undefined): UsageError {
  const roots = mirror === undefined ? [INSTALLED] : [mirror, INSTALLED];
  const names = roots
    .flatMap(folderSources)
    .map(({ address }) => address.split("/").slice(-name.split("/").length).join("/"));
  const advice =
    mirror === undefined
      ? `To download it, give its namespace too, as in hashicorp/${name}.`
      : "A mirror keeps each provider in HOST/NAMESPACE/NAME.";
  const hint = didYouMean(name, names) ?? advice;
  return new UsageError(`There is no provider ${name} in ${roots.join(" or ")}. ${hint}`);
}
