import type { Path } from "@corbel/diagnostics";
import type { Package } from "../model.ts";
import { listed, quote, remember } from "../support.ts";
import { EVERYONE, NOBODY, SDKS } from "./change.ts";
import type { Comparison } from "./context.ts";

/** Lists what a program can name in one language's SDK. Each of Corbel's emitters is one. */
export interface SdkNames {
  readonly language: string;
  publicNames(pkg: Package): Iterable<{ readonly name: string; readonly path: Path }>;
}

/** The options that decide how a program imports an SDK. */
const IMPORT_OPTIONS = {
  nodejs: ["packageName"],
  python: ["packageName"],
  go: ["importBasePath", "modulePath", "rootPackageName"],
};

export function compareSdkOptions({ before, after, changes }: Comparison): void {
  if (before.name !== after.name) {
    const message = `The package was renamed from ${quote(before.name)} to ${quote(after.name)}.`;
    changes.add("renamed", ["name"], message, EVERYONE);
  }
  if (before.namespace !== after.namespace) {
    const { nodejs, python, go } = after.language;
    const isFixed = {
      nodejs: nodejs.packageName,
      python: python.packageName,
      go: go.importBasePath,
    };
    const breaks = SDKS.filter((sdk) => !isFixed[sdk]);
    changes.add("sdk-name-changed", ["namespace"], "Its namespace changed.", breaks);
  }
  for (const sdk of SDKS) {
    const was: Record<string, unknown> = before.language[sdk];
    const is: Record<string, unknown> = after.language[sdk];
    for (const option of new Set([...Object.keys(was), ...Object.keys(is)])) {
      if (JSON.stringify(was[option]) === JSON.stringify(is[option])) continue;
      const path = ["language", sdk, option];
      const message = `The ${sdk} option ${quote(option)} changed.`;
      if (IMPORT_OPTIONS[sdk].includes(option))
        changes.add("sdk-name-changed", path, message, [sdk]);
      else if (/^(readme|packageDescription)$/.test(option)) changes.compareText(true, false, path);
      else {
        const isSignature = /^(liftSingleValueMethodReturns|disableUnionOutputTypes)$/.test(option);
        const breaks = isSignature && !was[option] !== !is[option] ? [sdk] : NOBODY;
        changes.add("behavior-changed", path, message, breaks);
      }
    }
  }
}

/**
 * Finds the names that an SDK loses for no reason told so far, as when a new resource takes the name
 * of a type and the type gets a suffix.
 */
export function compareSdkNames({ before, after, changes }: Comparison, sdk: SdkNames): void {
  const breaks = SDKS.filter((language) => language === sdk.language);
  const ownerOf = (path: Path): string => `${path[0]} ${path[1]}`;
  const owners = new Map<string, string[]>();
  const members = new Set<string>();
  for (const { name, path } of sdk.publicNames(after)) {
    const owner = ownerOf(path);
    remember(owners, name, () => []).push(owner);
    members.add(owner);
  }

  const lost = new Map<string, { path: Path; names: string[] }>();
  for (const { name, path } of sdk.publicNames(before)) {
    const owner = ownerOf(path);
    const now = owners.get(name);
    // A name may also pass to a member that took the place of the old one.
    if ((now && (now.includes(owner) || !members.has(owner))) || changes.isGone(path)) continue;
    remember(lost, owner, () => ({ path, names: [] })).names.push(quote(name));
  }
  for (const { path, names } of lost.values()) {
    const message = `In the ${sdk.language} SDK it no longer has ${listed(names, 5)}.`;
    changes.add("sdk-name-changed", path, message, breaks);
  }
}
