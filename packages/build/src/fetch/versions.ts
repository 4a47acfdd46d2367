// Versions and constraints as OpenTofu reads them, which is not as npm does.
import { UsageError } from "../usage-error.ts";

const VERSION = /^(\d+(?:\.\d+){0,2})(?:-([\dA-Za-z.-]+))?(?:\+([\dA-Za-z.-]+))?$/;
const TERM = /^(=|!=|<=?|>=?|~>|)\s*v?(.*)$/s;

interface Version {
  /** One to three. Those that are left out count as 0. */
  readonly numbers: readonly number[];
  readonly prerelease: string | undefined;
  readonly metadata: string | undefined;
}

interface Term {
  readonly operator: string;
  readonly bound: Version;
}

/** What a version must meet: each of the terms, of which there may be none. */
export interface Constraint {
  readonly text: string;
  readonly terms: readonly Term[];
}

/** Whether a provider can have this version. Such text is safe in a path and in a URL. */
export function isVersion(text: unknown): text is string {
  return typeof text === "string" && parseVersion(text)?.numbers.length === 3;
}

/** Reads text such as `>= 1.2, != 1.4.0`. */
export function parseConstraint(text: string): Constraint {
  const parts = text.split(",").map((part) => part.trim());
  if (parts.at(-1) === "") parts.pop();
  const terms = parts.map((part) => {
    const [, operator, version = ""] = TERM.exec(part) ?? [];
    const bound = parseVersion(version);
    if (bound) return { operator: operator || "=", bound };
    throw new UsageError(
      `"${text}" is not a version constraint. Write 1.2.3, "~> 1.2" or ">= 1.2, != 1.4.0, < 2".`,
    );
  });
  return { text, terms };
}

/** Whether a constraint names one version outright. */
export function isExact({ terms }: Constraint): boolean {
  return terms.some(({ operator }) => operator === "=");
}

/** A pre-release meets only a constraint that names it. */
export function meets(text: string, constraint: Constraint): boolean {
  const version = parseVersion(text);
  if (!version || (version.prerelease !== undefined && !isExact(constraint))) return false;
  return constraint.terms.every((term) => holds(version, term));
}

/** Sorts versions, leaving out any text that is not one. */
export function newestFirst(texts: Iterable<unknown>): string[] {
  const parsed = (text: string): Version => parseVersion(text) as Version;
  return [...new Set(texts)].filter(isVersion).sort((a, b) => compare(parsed(b), parsed(a)));
}

function parseVersion(text: string): Version | undefined {
  const [, numbers, prerelease, metadata] = VERSION.exec(text) ?? [];
  if (numbers === undefined) return undefined;
  return { numbers: numbers.split(".").map(Number), prerelease, metadata };
}

function holds(version: Version, { operator, bound }: Term): boolean {
  const order = compare(version, bound);
  const isSame = order === 0 && version.metadata === bound.metadata;
  switch (operator) {
    case "=":
      return isSame;
    case "!=":
      return !isSame;
    case "<":
      return order < 0;
    case "<=":
      return order <= 0;
    case ">":
      return order > 0;
    case ">=":
      return order >= 0;
    default: {
      const [major = 0, minor = 0] = bound.numbers;
      const numbers = bound.numbers.length === 3 ? [major, minor + 1] : [major + 1];
      return order >= 0 && compare(version, { ...bound, numbers, prerelease: undefined }) < 0;
    }
  }
}

function compare(a: Version, b: Version): number {
  for (const at of [0, 1, 2]) {
    const difference = (a.numbers[at] ?? 0) - (b.numbers[at] ?? 0);
    if (difference !== 0) return difference;
  }
  if (a.prerelease === b.prerelease) return 0;
  if (a.prerelease === undefined) return 1;
  if (b.prerelease === undefined) return -1;
  return comparePrereleases(a.prerelease.split("."), b.prerelease.split("."));
}

/** Unlike SemVer, OpenTofu puts the one that ends first before the other, whatever its last part. */
function comparePrereleases(
  [a = "", ...restOfA]: string[],
  [b = "", ...restOfB]: string[],
): number {
  if ((restOfA.length === 0) !== (restOfB.length === 0)) return restOfA.length - restOfB.length;
  if (a === b) return comparePrereleases(restOfA, restOfB);
  const [isNumberA, isNumberB] = [/^\d+$/.test(a), /^\d+$/.test(b)];
  if (isNumberA !== isNumberB) return isNumberA ? -1 : 1;
  return (isNumberA && a.length - b.length) || (a < b ? -1 : 1);
}
