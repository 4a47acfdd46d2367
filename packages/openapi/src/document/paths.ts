import { singular, singularWords } from "../plurals.ts";
import { wordsOf } from "../words.ts";

/** Documents also write `/:id` for `/{id}`, and add a fragment to give one path two operations. */
export function templateOf(path: string): string {
  return path.replace(/#.*/, "").replace(/\/:(\w+)/g, "/{$1}");
}

/** The segments of a path. A slash at its end makes no difference. */
export function segmentsOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}

/** The names between braces, in order. */
export function placeholdersOf(path: string): string[] {
  return [...path.matchAll(/\{([^{}]+)\}/g)].map(([, name]) => name as string);
}

/** Whether a segment is one placeholder, as in `{id}` or `{id}.json`, and no action, as in `{id}:stop`. */
export function isPlaceholder(segment: string | undefined): boolean {
  return /^\{[^{}]+\}(?:\.json)?$/.test(segment ?? "");
}

/** The same for paths that differ only in what they call their placeholders, or in a `.json`. */
export function routeOf(segments: readonly string[]): string {
  return `/${segments.join("/")}`.replace(/\{[^{}]+\}/g, "{}").replace(/\.json$/, "");
}

const ownText = (segment: string): string => segment.replace(/\{[^{}]*\}|\.json$/g, " ");

/** What a path is about, in words: `["ssh", "key"]` for `/account/ssh_keys/{id}`. */
export function nounOf(segments: readonly string[]): string[] {
  const nouns = segments.map((segment) => singularWords(ownText(segment)));
  return nouns.findLast((words) => words.length > 0) ?? ["resource"];
}

/** Segments that say only that this is an API, and which version. */
const PREAMBLE = /^(?:api|apis|rest|v?\d+(?:\.\d+)*(?:(?:alpha|beta)\d*)?)$/i;

/**
 * The words of a name for what is at a path: `/api/v1/orgs/{org}/labels` gives `org labels`. They
 * depend on no other path, so a new version of the document changes them only if it moves this one.
 */
export function nameWordsOf(segments: readonly string[]): string[] {
  const start = segments.findIndex((segment) => !PREAMBLE.test(segment));
  const own = segments.slice(Math.max(start, 0));
  const words = own.flatMap((segment, index) =>
    (own[index + 1]?.startsWith("{") ? singularWords : wordsOf)(ownText(segment)),
  );
  return words.filter((word, index) => singular(word) !== singular(words[index + 1] ?? ""));
}
