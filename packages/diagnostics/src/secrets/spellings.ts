import { inspect } from "node:util";
import { Fingerprints } from "./fingerprints.ts";
import { Matcher } from "./matcher.ts";
import { cutSpans } from "./spans.ts";
import { fits } from "./surroundings.ts";

/** Hiding a shorter secret inside other words would garble the message, and so betray it. */
const SHORT = 4;
/** Node prints only this much of a string. */
const INSPECTED = 10_000;
/** A shorter piece of base64 could turn up by chance. */
const TELLING_BASE64 = 6;

/**
 * Replaces each of `spellings`, exactly as given, by `[secret]`. One of under four characters is
 * replaced only where it stands alone. `SecretMemory` also finds parts, pieces and encodings.
 */
export function redact(text: string, spellings: Iterable<string>): string {
  const matcher = new Matcher<"anywhere" | "alone">();
  for (const spelling of spellings) {
    if (spelling.trim() !== "")
      matcher.add(spelling, spelling.length < SHORT ? "alone" : "anywhere");
  }
  const bytes = Buffer.from(text);
  const spans = matcher.find(new Fingerprints(bytes), (place, span) => fits(place, bytes, span));
  return spans.length > 0 ? cutSpans(bytes, spans) : text;
}

/**
 * How Node and Go programs commonly print a secret: plain, by line, quoted, in a URL or in base64.
 * `longest` spares the work of escaping what a text of that length could not hold.
 */
export function spellingsOf(secret: string, longest = Infinity): string[] {
  // Output is cut between lines, and errors often quote one line of a key.
  const lines = secret.split("\n").map((line) => line.trim());
  const telling = lines.filter((line) => line.length >= SHORT);
  const parts = new Set([secret, secret.trim(), secret.slice(0, INSPECTED), ...telling]);
  const escaped = [...parts].flatMap((part) =>
    part.length > longest || /^[\w.-]*$/.test(part)
      ? []
      : [...quotedForms(part), ...urlForms(part)],
  );
  const encoded = secret.length > longest ? [] : base64Forms(secret);
  return [...new Set([...parts, ...escaped, ...encoded])];
}

function quotedForms(text: string): string[] {
  const quote = (inner: string): string => JSON.stringify(inner).slice(1, -1);
  const json = quote(text);
  const goJson = json.replace(/[<>&]/g, (mark) => `\\u00${hex(mark).toLowerCase()}`);
  const printed = inspect(text, { breakLength: Infinity, maxStringLength: null }).slice(1, -1);
  // An error that quotes a request's body escapes it once more.
  return [json, goJson, quote(json), quote(goJson), printed];
}

function urlForms(text: string): string[] {
  const component = encodeURIComponent(text.toWellFormed());
  const strict = component.replace(/[!'()*]/g, (mark) => `%${hex(mark)}`);
  const goQuery = strict.replaceAll("%20", "+");
  const form = new URLSearchParams({ "": text }).toString().slice(1);
  const goPath = strict.replace(/%(?:24|26|2B|3A|3D|40)/g, decodeURIComponent);
  const placed = { password: text, pathname: `/${text}`, search: `?${text}` };
  const { password, pathname, search } = Object.assign(new URL("http://localhost"), placed);
  // A path loses what precedes a `..`, and the rest is no longer the secret.
  const parsed = [pathname.slice(1), search.slice(1)].filter(({ length }) => length >= text.length);
  const whole = encodeURI(text.toWellFormed());
  return [component, strict, goQuery, goPath, form, password, whole, ...parsed];
}

/** Alone, and within a longer text such as `user:password`, where it has one of three alignments. */
function base64Forms(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const within = [0, 1, 2].map((shift) =>
    Buffer.concat([Buffer.alloc(shift), bytes])
      .toString("base64")
      .slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3)),
  );
  return [bytes.toString("base64"), ...within.filter(({ length }) => length >= TELLING_BASE64)];
}

function hex(character: string): string {
  return character.charCodeAt(0).toString(16).toUpperCase();
}
