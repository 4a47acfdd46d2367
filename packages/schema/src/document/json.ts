import { LIMITS } from "../limits.ts";
import { explainJson } from "./json-syntax.ts";
import type { Outline, Parsed, SourceText } from "./text.ts";

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const SPACE = 0x20;
// With this bit set, `[` and `]` read as `{` and `}`.
const CURLY = 0x20;
const OPEN = 0x7b;
const CLOSE = 0x7d;

/**
 * `JSON.parse` does the work, but it keeps the last of two equal keys in silence. So the keys are
 * counted in the text and in the result, and only a difference or an error costs a real scan.
 */
export function parseJson(source: SourceText): Parsed {
  const { text } = source;
  const { keys, ends } = survey(source);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw explainJson(source);
  }
  if (countKeys(value) !== keys) throw explainJson(source);
  const start = skipSpace(text, 0);
  const root = outline({ text, ends }, start, start, text.length);
  return { value, outline: () => root };
}

interface Surveyed {
  readonly text: string;
  /** Where each long container ends, by where it starts, so that locating can leap over it. */
  readonly ends: ReadonlyMap<number, number>;
}

const LONG = 1024;

const LITERAL_CHARACTER = /[\d.+\-Eaeflnrstu]/;

/** Space, literals and a string with no escape. Passing them in one call is three times as fast. */
const UNEVENTFUL = /[\s\d.+\-Eaeflnrstu]*(?:"[^"\\]*")?/y;

/** Counts the keys, and enforces the limits before any memory is spent on the values. */
function survey(source: SourceText): Pick<Surveyed, "ends"> & { keys: number } {
  const { text } = source;
  const ends = new Map<number, number>();
  const open: number[] = [];
  let keys = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    UNEVENTFUL.lastIndex = at;
    UNEVENTFUL.test(text);
    at = UNEVENTFUL.lastIndex;
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(text, at);
    else if (code === COLON) keys++;
    else if ((code | CURLY) === CLOSE) {
      const start = open.pop() ?? at;
      if (at - start > LONG) ends.set(start, at + 1);
    } else if (code === COMMA || (code | CURLY) === OPEN) {
      if (code !== COMMA && open.push(at) > LIMITS.nesting) throw source.nestingError(at);
      if (++values > LIMITS.jsonValues) {
        throw source.limitError(at, "There are too many values", `${LIMITS.jsonValues}`);
      }
    } else if (code > SPACE && !LITERAL_CHARACTER.test(text[at] as string)) {
      // After a stray quote, brackets in prose would be taken for nesting.
      throw explainJson(source);
    }
  }
  return { keys, ends };
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  let keys = 0;
  if (Array.isArray(value)) for (const element of value) keys += countKeys(element);
  else for (const key in value) keys += 1 + countKeys((value as Record<string, unknown>)[key]);
  return keys;
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) & 1) return at;
  }
  return text.length;
}

function skipSpace(text: string, from: number): number {
  let at = from;
  while (text.charCodeAt(at) <= SPACE) at++;
  return at;
}

/** The offset just past the value that starts at `from`, in text that is known to be valid. */
function valueEnd(text: string, from: number): number {
  let depth = 0;
  for (let at = from; ; at++) {
    const code = text.charCodeAt(at);
    if (depth === 0 && (code <= SPACE || code === COMMA || (code | CURLY) === CLOSE)) return at;
    if (code === QUOTE) at = closingQuote(text, at);
    else if ((code | CURLY) === OPEN) depth++;
    else if ((code | CURLY) === CLOSE) depth--;
  }
}

function outline(file: Surveyed, start: number, valueStart: number, end: number): Outline {
  let children: Map<string | number, Outline> | undefined;
  return { start, valueStart, end, children: () => (children ??= listChildren(file, valueStart)) };
}

function listChildren(file: Surveyed, opening: number): Map<string | number, Outline> {
  const { text, ends } = file;
  const children = new Map<string | number, Outline>();
  if ((text.charCodeAt(opening) | CURLY) !== OPEN) return children;
  let at = skipSpace(text, opening + 1);
  while ((text.charCodeAt(at) | CURLY) !== CLOSE) {
    const start = at;
    let step: string | number = children.size;
    if (text[opening] === "{") {
      const keyEnd = closingQuote(text, at) + 1;
      step = JSON.parse(text.slice(at, keyEnd));
      at = skipSpace(text, text.indexOf(":", keyEnd) + 1);
    }
    const end = ends.get(at) ?? valueEnd(text, at);
    children.set(step, outline(file, start, at, end));
    at = skipSpace(text, end);
    if (text.charCodeAt(at) === COMMA) at = skipSpace(text, at + 1);
  }
  return children;
}
