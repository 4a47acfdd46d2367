// Which blocks a heading or a sentence names. Whether the entries agree is for `place.ts`.
import { singular } from "@corbel/tf-values";
import { stepsOf } from "../page/entry.ts";
import { codeSpans, RUN_OF_SPANS } from "../page/markdown.ts";
import { plain } from "../page/outline.ts";
import { ancestorsOf, descend, endsWith, type Scope, type Scopes } from "./scopes.ts";

/**
 * How sure it is that a group is about a scope. Where groups compete, the surest wins. The steps
 * leave room for a rank to add how well the entries fit.
 */
export const Evidence = {
  inferred: 1000,
  linked: 2000,
  worded: 3000,
  named: 4000,
  qualified: 5000,
  path: 6000,
} as const;

export interface Candidate {
  readonly scope: Scope;
  readonly evidence: number;
}

/** Each reading is one way to understand the text, and the likeliest comes first. */
export type Readings = readonly (readonly Candidate[])[];

const SUBJECT = /^[^`]*`([^`\s]+)`\**\s+(?:\w+\s+)?(?:blocks?|objects?|supports?|exports?)\b/i;
const FILLER = /\b(?:the|nested|config(?:uration)?|blocks?|arguments?|attributes?|references?)\b/gi;

/** The name in "A `name` block supports…". */
export function subjectOf(lead: string): string | undefined {
  return SUBJECT.exec(lead)?.[1];
}

/** The blocks that are named in backticks. One that lies inside another is told apart by it. */
export function namedIn(text: string, scopes: Scopes): Readings {
  const spans = codeSpans(text);
  return (text.match(RUN_OF_SPANS) ?? []).map((run) => {
    const own = codeSpans(run);
    const others = spans.filter((span) => !own.includes(span));
    const isAbsolute = /^nested schema for/i.test(text);
    return own.flatMap((name) => qualify(atPath(name, scopes, isAbsolute), others));
  });
}

/** The blocks that a heading names, with or without backticks. */
export function headedBy(heading: string, scopes: Scopes): Readings {
  const bare = keysIn(heading).map((key) => atPath(key, scopes, false));
  return [...namedIn(heading, scopes), ...bare];
}

/** The names that a whole heading may spell, as "Boot Key Arguments" does `boot_key`. */
export function keysIn(heading: string): string[] {
  return [plain(heading), plain(heading).replace(FILLER, "")].map((text) =>
    text.trim().toLowerCase().replace(/\s+/g, "_"),
  );
}

/** The blocks whose names are among some words, as `pages` is in "GitHub Pages". Longest first. */
export function wordedIn(text: string, scopes: Scopes): Readings {
  const words =
    text
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.slice(0, 16) ?? [];
  const phrases = new Set(
    words.flatMap((_, start) =>
      words.slice(start).map((_, more) => stemOf(words.slice(start, start + more + 1).join("_"))),
    ),
  );
  const keys = [...new Set(scopes.all.map(({ key }) => key))]
    .filter((key) => phrases.has(stemOf(key)))
    .sort((a, b) => b.length - a.length);
  return keys.map((key) => {
    const found = scopes.named(key).map((scope) => ({ scope, evidence: Evidence.worded }));
    return qualify(
      found,
      keys.filter((other) => !key.includes(other)),
    );
  });
}

function stemOf(key: string): string {
  return singular(key).replaceAll("_", "");
}

function atPath(name: string, scopes: Scopes, isAbsolute: boolean): Candidate[] {
  const path = stepsOf(name);
  const exact = isAbsolute || path.length > 1 ? descend(scopes.root, path) : undefined;
  if (exact) return [{ scope: exact, evidence: Evidence.path }];
  if (isAbsolute) return [];
  const evidence = path.length > 1 ? Evidence.qualified : Evidence.named;
  return scopes
    .named(path.at(-1) ?? "")
    .filter((scope) => endsWith(scope, path))
    .map((scope) => ({ scope, evidence }));
}

/** Keeps the candidates that lie inside the most of the other names, if any does. */
function qualify(
  candidates: readonly Candidate[],
  others: readonly string[],
): readonly Candidate[] {
  if (others.length === 0) return candidates;
  const keys = new Set(others.flatMap(stepsOf));
  const counts = candidates.map(
    ({ scope }) =>
      new Set([...ancestorsOf(scope)].map(({ key }) => key).filter((key) => keys.has(key))).size,
  );
  const most = Math.max(0, ...counts);
  if (most === 0) return candidates;
  return candidates
    .filter((_, index) => counts[index] === most)
    .map(({ scope, evidence }) => ({ scope, evidence: Math.max(evidence, Evidence.qualified) }));
}
