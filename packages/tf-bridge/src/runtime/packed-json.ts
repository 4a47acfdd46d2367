// A large Terraform state mostly repeats the outputs that are stored beside it. Packing replaces each
// such text by its place among them and compresses the rest. Unpacking needs no schema and no override.
import { createHash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { getOwn, isArray, isObject, type Properties, unmark, type Value } from "@corbel/values";

/** A smaller output is repeated in full, so that editing it cannot damage the state. */
const LARGE_OUTPUT = 1024;

/** Compression finds a shorter text again for less than a reference to it costs. */
const LONG_TOKEN = 32;

/** JSON text that borrows from some outputs. */
export interface PackedJson {
  /** A digest of each output that is borrowed from, by its name. */
  readonly borrows: readonly (readonly [name: string, digest: string])[];
  /** Deflated, in base64. In it, `@n` is the token `n` places on from the last one borrowed. */
  readonly text: string;
}

/** Packs JSON text, which `unpackJson` gives back byte for byte. */
export function packJson(json: string, outputs: Properties): PackedJson {
  const large = Object.entries(outputs)
    .map(([name, value]) => ({ name, tokens: tokensOf(value) }))
    .filter(({ tokens }) => tokens.reduce((sum, { length }) => sum + length, 0) >= LARGE_OUTPUT);
  const places = new Map<string, number | undefined>();
  for (const [place, token] of large.flatMap(({ tokens }) => tokens).entries()) {
    if (!places.has(token)) places.set(token, place);
    else if (token.length < LONG_TOKEN) places.set(token, undefined);
  }
  let last = 0;
  const text = replaceTokens(json, (token) => {
    const place = places.get(token);
    if (place === undefined) return token;
    const step = place - last;
    last = place;
    return `@${step}`;
  });
  return {
    borrows: large.map(({ name, tokens }) => [name, digestOf(tokens)]),
    text: deflateRawSync(text).toString("base64"),
  };
}

/**
 * The packed text, or the name of an output that it borrows from and that has since been edited.
 * An input that still has that output's value stands in for it.
 */
export function unpackJson(
  { borrows, text }: PackedJson,
  outputs: Properties,
  inputs: Properties,
): string | { readonly edited: string } {
  const borrowed: string[][] = [];
  for (const [name, digest] of borrows) {
    const tokens = findTokens(digest, [
      getOwn(outputs, name) ?? null,
      ...Object.values(inputs),
      ...Object.values(outputs),
    ]);
    if (!tokens) return { edited: name };
    borrowed.push(tokens);
  }
  const tokens = borrowed.flat();
  let last = 0;
  return replaceTokens(inflateRawSync(Buffer.from(text, "base64")).toString(), (token) => {
    if (!token.startsWith("@")) return token;
    last += Number(token.slice(1));
    return tokens[last] as string;
  });
}

function findTokens(digest: string, candidates: readonly Value[]): string[] | undefined {
  for (const candidate of candidates) {
    const tokens = tokensOf(candidate);
    if (digestOf(tokens) === digest) return tokens;
  }
  return undefined;
}

/**
 * The keys, strings and numbers of a value, as JSON. They do not depend on what the engine may
 * change: the order of keys, secret marks, null members and the contents of assets.
 */
function tokensOf(marked: Value, tokens: string[] = []): string[] {
  const { value } = unmark(marked);
  if (typeof value === "string" || Number.isFinite(value)) tokens.push(JSON.stringify(value));
  else if (isArray(value)) for (const member of value) tokensOf(member, tokens);
  else if (isObject(value)) {
    for (const key of Object.keys(value).sort()) {
      const member = value[key] ?? null;
      if (unmark(member).value === null) continue;
      tokens.push(JSON.stringify(key));
      tokensOf(member, tokens);
    }
  }
  return tokens;
}

function digestOf(tokens: readonly string[]): string {
  return createHash("sha256").update(tokens.join()).digest("base64url").slice(0, 22);
}

/** Rewrites each string, number and reference in JSON text. */
function replaceTokens(json: string, replace: (token: string) => string): string {
  const starts = /"|@?-?\d[\d.eE+-]*/g;
  let result = "";
  let end = 0;
  for (let found = starts.exec(json); found; found = starts.exec(json)) {
    result += json.slice(end, found.index);
    end = starts.lastIndex;
    if (found[0] === '"') {
      // A pattern for a whole string would overflow the stack on one with millions of escapes.
      while (end < json.length && json[end] !== '"') end += json[end] === "\\" ? 2 : 1;
      starts.lastIndex = ++end;
    }
    result += replace(json.slice(found.index, end));
  }
  return result + json.slice(end);
}
