import { inspect } from "node:util";

/** Hiding a shorter secret inside other words would garble the message, and so betray it. */
const SHORT = 4;
/** Node prints only this much of a string. */
const INSPECTED = 10_000;
/** A shorter piece of base64 could turn up by chance. */
const TELLING_BASE64 = 6;

/** Replaces each of `spellings` by `[secret]`. */
export function redact(text: string, spellings: Iterable<string>): string {
  // Found first and replaced after, so that secrets that overlap leave nothing of each other.
  const hidden = new Uint8Array(text.length + 1);
  for (const secret of spellings) {
    if (secret.trim() === "") continue;
    for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
      const end = at + secret.length;
      const insideWord = /\w/.test(text.charAt(at - 1) + text.charAt(end));
      if (secret.length >= SHORT || !insideWord) hidden.fill(1, at, end);
    }
  }

  let result = "";
  let shownFrom = 0;
  for (let at = hidden.indexOf(1); at >= 0; at = hidden.indexOf(1, shownFrom)) {
    result += `${text.slice(shownFrom, at)}[secret]`;
    shownFrom = hidden.indexOf(0, at);
  }
  return result + text.slice(shownFrom);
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
