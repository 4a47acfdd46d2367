// How alike two names, texts or sets of fields are.
import { singular } from "@corbel/tf-values";

/** The words of a name in any case, in lower case. */
export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g) ?? []).map((word) =>
    word.toLowerCase(),
  );
}

/** A name without its case and separators. */
export function squash(name: string): string {
  return name.replace(/[^A-Za-z0-9]/g, "").toLowerCase();
}

const stems = new Map<string, string>();

/** The same for `cors_rule` and `corsRules`. */
export function stemOf(name: string): string {
  // Twice, since `datas` is the plural of `data`, whose own singular is `datum`.
  if (!stems.has(name)) stems.set(name, singular(singular(squash(name))));
  return stems.get(name) as string;
}

/** The share of their members that two sets have in common, from 0 to 1. */
export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const member of a) if (b.has(member)) shared++;
  return a.size + b.size === 0 ? 1 : (2 * shared) / (a.size + b.size);
}

/** Whether two descriptions are one text, but for the markup and names that a bridge rewrites. */
export function isSameText(a = "", b = ""): boolean {
  return areSameWords(proseOf(a), proseOf(b));
}

/** The same for the start of a page, which goes on to examples. */
export function opensWith(page = "", text = ""): boolean {
  const words = proseOf(text);
  return areSameWords(words, proseOf(page).slice(0, words.length));
}

function proseOf(text: string): string[] {
  return wordsOf(text.replace(/<[^<>]*>/g, ""));
}

function areSameWords(a: readonly string[], b: readonly string[]): boolean {
  return a.length >= 3 && overlap(new Set(a), new Set(b)) >= 0.9;
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return groups;
}

/** A possible pair. */
export interface Candidate<Ours, Theirs> {
  readonly ours: Ours;
  readonly theirs: Theirs;
  readonly score: number;
}

/** Takes the best pairs first, so that nothing is in two. Among equals, the earlier wins. */
export function bestPairs<Ours, Theirs>(
  candidates: readonly Candidate<Ours, Theirs>[],
): Map<Ours, Theirs> {
  const pairs = new Map<Ours, Theirs>();
  const taken = new Set<Theirs>();
  for (const { ours, theirs } of candidates.toSorted((a, b) => b.score - a.score)) {
    if (pairs.has(ours) || taken.has(theirs)) continue;
    pairs.set(ours, theirs);
    taken.add(theirs);
  }
  return pairs;
}

/** Drops each candidate that has a rival as good, on either side: a toss of a coin is no evidence. */
export function withoutTies<One extends Candidate<unknown, unknown>>(all: readonly One[]): One[] {
  const ties = (a: One, b: One): boolean =>
    a !== b && a.score === b.score && (a.ours === b.ours || a.theirs === b.theirs);
  return all.filter((one) => !all.some((other) => ties(one, other)));
}
