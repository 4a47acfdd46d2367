import { load } from "#lazy/semver";
import { METADATA } from "../grammar/package.ts";
import type { Member, Package, Resource } from "../model.ts";
import type { PackageMetadata } from "../spec.ts";
import { quote } from "../support.ts";
import { type Audience, type Change, type ChangeKind, NOBODY, SDKS } from "./change.ts";
import { ARGUMENT, Comparison, indexBy, RESULT, SETTING, sdkName } from "./context.ts";
import { compareFunctions, compareNamedTypes, compareResources } from "./members.ts";
import { compareProperties } from "./properties.ts";
import { compareSdkNames, compareSdkOptions, type SdkNames } from "./sdk-names.ts";

/** Widens what `diffPackages` compares. */
export interface DiffOptions {
  /** With these, names that an SDK loses through a clash or an option are found as well. */
  readonly sdks?: readonly SdkNames[];
}

/** How many changes of one kind there are. */
export interface KindCount {
  readonly kind: ChangeKind;
  readonly breaking: number;
  readonly compatible: number;
}

/** What `diffPackages` returns: the changes, and the version that they call for. */
export interface PackageDiff {
  /** The breaking ones first, then by subject. */
  readonly changes: readonly Change[];
  /** The kinds with the most breaking changes first. */
  readonly summary: readonly KindCount[];
  readonly bump: "major" | "minor" | "patch" | "none";
  /** The old version with that bump, if it has one. Before 1.0.0, `major` raises the minor number. */
  readonly nextVersion?: string;
}

/** Compares two versions of a package, and says whom each change breaks. */
export function diffPackages(
  before: Package,
  after: Package,
  { sdks = [] }: DiffOptions = {},
): PackageDiff {
  const context = new Comparison(before, after);
  compareHeaders(context);
  const config = [{ properties: before.config }, { properties: after.config }] as const;

  // Every resource is paired first, since a type may refer to one that was renamed.
  context.successors.set(before.provider, after.provider);
  for (const [was, is] of pairResources(context)) context.successors.set(was, is);
  compareProperties(context, ...config, SETTING, "Variable");
  for (const [was, is] of context.successors) compareResources(context, was, is);
  for (const [was, is] of pairMembers(context, before.functions, after.functions, "Function")) {
    compareFunctions(context, was, is);
  }
  compareTypes(context);
  for (const sdk of sdks) compareSdkNames(context, sdk);

  const changes = context.changes.list();
  const bump = bumpFor(changes);
  return {
    changes,
    summary: countKinds(changes),
    bump,
    nextVersion: before.version && raise(before.version, bump),
  };
}

function compareHeaders(context: Comparison): void {
  const { before, after, changes } = context;
  compareSdkOptions(context);
  const keys = Object.keys(METADATA) as (keyof PackageMetadata)[];
  for (const key of [...keys, "dependencies", "parameterization"] as const) {
    changes.compareText(JSON.stringify(before[key]), JSON.stringify(after[key]), [key]);
  }
}

interface Pairing<T> {
  /** The new member that names an old token as its alias. */
  readonly aliases?: ReadonlyMap<string, T>;
  /** Whom it breaks, besides the SDKs, when a token goes with no alias. */
  readonly holders?: readonly Audience[];
}

function pairResources(context: Comparison): [Resource, Resource][] {
  const { before, after } = context;
  const aliases = new Map(
    after.resources.flatMap((resource) =>
      resource.aliases.map((alias) => [alias, resource] as const),
    ),
  );
  const pairing = { aliases, holders: ["state"] } as const;
  return pairMembers(context, before.resources, after.resources, "Resource", pairing);
}

/** Pairs by token, else by alias, else by the name in the SDKs, and tells of all that is left. */
function pairMembers<T extends Member>(
  { changes }: Comparison,
  before: readonly T[],
  after: readonly T[],
  noun: string,
  { aliases, holders = NOBODY }: Pairing<T> = {},
): [T, T][] {
  const byToken = indexBy(after, ({ token }) => token);
  const oldTokens = new Set(before.map(({ token }) => token));
  const added = new Set(after.filter(({ token }) => !oldTokens.has(token)));
  const byName = indexBy([...added], sdkName);
  const pairs: [T, T][] = [];
  for (const was of before) {
    const aliased = aliases?.get(was.token);
    const is = byToken.get(was.token) ?? aliased ?? byName.get(sdkName(was));
    if (!is) {
      changes.markGone(was.path);
      changes.add("removed", was.path, `${noun} was removed.`, [...SDKS, ...holders]);
      continue;
    }
    added.delete(is);
    pairs.push([was, is]);
    const keepsName = sdkName(was) === sdkName(is);
    if (!keepsName) changes.markGone(was.path);
    if (was.token !== is.token) {
      const alias = aliases ? `, with ${aliased ? "an" : "no"} alias` : "";
      const breaks = [...(keepsName ? NOBODY : SDKS), ...(aliased ? NOBODY : holders)];
      changes.add(
        "renamed",
        is.path,
        `${noun} was renamed from ${quote(was.token)}${alias}.`,
        breaks,
      );
    } else if (!keepsName) {
      const message = `${noun} moved from the module ${quote(was.module)} to ${quote(is.module)}.`;
      changes.add("renamed", is.path, message, SDKS);
    }
  }
  for (const { path } of added) changes.add("added", path, `${noun} was added.`, NOBODY);
  return pairs;
}

function compareTypes(context: Comparison): void {
  const { before, after, pending, changes } = context;
  const finishPending = (): void => {
    for (const [was, is, flow] of pending) compareNamedTypes(context, was, is, flow);
    pending.length = 0;
  };
  finishPending();
  for (const [was, is] of pairMembers(context, before.types, after.types, "Type")) {
    if (was.kind !== is.kind) {
      changes.markGone(was.path);
      changes.add("type-changed", is.path, `It is now an ${is.kind}.`, SDKS);
    } else if (!context.hasFollowed(was, is)) {
      // Nothing here uses it, but another package may, in either direction.
      for (const flow of [ARGUMENT, RESULT]) context.follow(was, is, flow);
    }
  }
  finishPending();
}

function countKinds(changes: readonly Change[]): KindCount[] {
  return [...new Set(changes.map(({ kind }) => kind))]
    .sort()
    .map((kind) => {
      const own = changes.filter((change) => change.kind === kind);
      const breaking = own.filter(({ breaks }) => breaks.length > 0).length;
      return { kind, breaking, compatible: own.length - breaking };
    })
    .sort((a, b) => b.breaking - a.breaking || b.compatible - a.compatible);
}

function bumpFor(changes: readonly Change[]): PackageDiff["bump"] {
  if (changes.some(({ breaks }) => breaks.length > 0)) return "major";
  if (changes.some(({ kind }) => kind !== "documentation")) return "minor";
  return changes.length > 0 ? "patch" : "none";
}

function raise(version: string, bump: PackageDiff["bump"]): string {
  if (bump === "none") return version;
  return load().inc(
    version,
    bump === "major" && version.startsWith("0.") ? "minor" : bump,
  ) as string;
}
