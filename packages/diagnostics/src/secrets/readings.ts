// Encoders differ in what they escape, so a text is decoded, where a secret could never be encoded
// in every way.
import { integers } from "./fingerprints.ts";
import type { Span } from "./spans.ts";

/** A text with some of its encodings undone. */
export interface Reading {
  readonly bytes: Buffer;
  /** It comes from base64, or from a word that only looks like it. */
  readonly guessed: boolean;
  /** Where a span of this reading lies in the first text. */
  locate(span: Span): Span;
}

/** An error that quotes a request's body escapes it twice. */
const LAYERS = 2;

/** For each count of bytes, the runs that are long enough to hold it. A run may be wrapped. */
const BASE64_RUNS = Array.from(
  { length: 25 },
  (_, count) =>
    new RegExp(`[\\w+/-][\\w+/\\r\\n-]{${Math.max(count, 3)}}[\\w+/\\r\\n-]*={0,2}`, "g"),
);

/** The text, and each way to read it. Base64 of under `shortest` bytes is not worth decoding. */
export function readingsOf(bytes: Buffer, shortest: number): Iterable<Reading> {
  const base64 = BASE64_RUNS[Math.min(shortest, BASE64_RUNS.length - 1)] as RegExp;
  function* from(reading: Reading, layers: number): Iterable<Reading> {
    if (reading.bytes.length < shortest) return;
    yield reading;
    if (layers === 0) return;
    const text = reading.bytes.toString("latin1");
    const decoded = [
      text.includes("\\") && unescaped(reading, text.matchAll(BACKSLASHED), backslashed),
      text.includes("%") &&
        unescaped(reading, text.matchAll(PERCENT), (code) => [Number.parseInt(code.slice(1), 16)]),
      text.includes("&") && unescaped(reading, text.matchAll(ENTITY), entity),
      fromBase64(reading, text.matchAll(base64), Math.max(shortest, SHORTEST_GUESS)),
    ];
    for (const next of decoded) if (next) yield* from(next, layers - 1);
  }
  return from({ bytes, guessed: false, locate: (span) => span }, LAYERS);
}

/** Collects decoded bytes, each with the span of its source that it came from. */
class Decoded {
  length = 0;
  #bytes = Buffer.allocUnsafe(64);
  #spans = integers(2 * 64);

  push(byte: number, start: number, end: number): void {
    if (this.length === this.#bytes.length) {
      const spans = this.#spans;
      this.#bytes = Buffer.concat([this.#bytes], 4 * this.length);
      this.#spans = integers(8 * this.length);
      this.#spans.set(spans);
    }
    this.#spans[2 * this.length] = start;
    this.#spans[2 * this.length + 1] = end;
    this.#bytes[this.length++] = byte;
  }

  reading(source: Reading, guessed: boolean): Reading {
    const spans = this.#spans;
    return {
      bytes: this.#bytes.subarray(0, this.length),
      guessed,
      locate: ({ start, end }) =>
        source.locate({ start: spans[2 * start] as number, end: spans[2 * end - 1] as number }),
    };
  }
}

const PERCENT = /%[\da-f]{2}/gi;

/** As in a service's error page, or its answer in XML. */
const ENTITY = /&(?:amp|lt|gt|quot|apos|#\d{2,5}|#x[\da-fA-F]{2,4});/g;
const NAMED: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function entity(code: string): Iterable<number> {
  const name = code.slice(1, -1);
  return Buffer.from(NAMED[name] ?? String.fromCodePoint(Number(`0${name.slice(1)}`)));
}

/** The escapes of JSON, of Node's `inspect` and of Go's `%q`. */
const BACKSLASHED =
  /\\(?:u[dD][89abAB][\da-fA-F]{2}\\u[\da-fA-F]{4}|u[\da-fA-F]{4}|U00(?:0[\da-f]|10)[\da-f]{4}|x[\da-fA-F]{2}|["'`\\/abfnrtv])/g;
const CONTROLS: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

function backslashed(code: string): Iterable<number> {
  if (code.length === 2) return [CONTROLS[code.charAt(1)] ?? code.charCodeAt(1)];
  const points = code.split(/\\./).slice(1);
  return Buffer.from(String.fromCodePoint(...points.map((hex) => Number.parseInt(hex, 16))));
}

function unescaped(
  source: Reading,
  escapes: Iterable<RegExpExecArray>,
  decode: (code: string) => Iterable<number>,
): Reading | undefined {
  const { bytes } = source;
  let decoded: Decoded | undefined;
  let at = 0;
  const copyUpTo = (end: number): void => {
    for (; at < end; at++) decoded?.push(bytes[at] as number, at, at + 1);
  };
  for (const { 0: code, index } of escapes) {
    decoded ??= new Decoded();
    copyUpTo(index);
    at += code.length;
    for (const byte of decode(code)) decoded.push(byte, index, at);
  }
  if (decoded) copyUpTo(bytes.length);
  return decoded?.reading(source, source.guessed);
}

/** The six bits of each character, in the standard alphabet and in the URL-safe one. */
const SEXTETS = new Int8Array(256).fill(-1);
for (const last of ["+/", "-_"]) {
  Buffer.from(`ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789${last}`).forEach(
    (character, sextet) => {
      SEXTETS[character] = sextet;
    },
  );
}

/** Fewer bytes of base64 could be any word. */
export const SHORTEST_GUESS = 3;

/** A run may start with other text, as in `key_QUJD`, so it is decoded from its first four places. */
function fromBase64(
  source: Reading,
  runs: Iterable<RegExpExecArray>,
  shortest: number,
): Reading | undefined {
  let decoded: Decoded | undefined;
  for (const { 0: run, index } of runs) {
    decoded ??= new Decoded();
    for (let skipped = 0; skipped < 4; skipped++) {
      decodeRun(source.bytes, index + skipped, index + run.length, shortest, decoded);
    }
  }
  return decoded?.reading(source, true);
}

const EQUALS = 0x3d;

/** Keeps only the stretches that are UTF-8 text, each ended by a zero. A wrong start gives few. */
function decodeRun(
  bytes: Buffer,
  start: number,
  end: number,
  shortest: number,
  decoded: Decoded,
): void {
  let stretch = decoded.length;
  let [bits, count, previous, awaited] = [0, 0, start, 0];
  const endStretch = (at: number): void => {
    if (decoded.length - stretch < shortest) decoded.length = stretch;
    else decoded.push(0, at, at);
    stretch = decoded.length;
  };
  for (let at = start; at < end; at++) {
    const sextet = SEXTETS[bytes[at] as number] as number;
    if (sextet < 0) continue;
    bits = (bits << 6) | sextet;
    count += 6;
    if (count >= 8) {
      count -= 8;
      const byte = (bits >> count) & 0xff;
      const continues = (byte & 0xc0) === 0x80;
      const isControl = byte < 0x20 && (byte < 0x09 || byte > 0x0d);
      if (isControl || continues !== awaited > 0) endStretch(at);
      if (continues ? awaited > 0 : !isControl) {
        decoded.push(byte, previous, at + 1 < end && bytes[at + 1] === EQUALS ? end : at + 1);
      }
      // A first byte has as many leading ones as its character has bytes.
      awaited = Math.max(0, (continues ? awaited : Math.clz32(~byte << 24)) - 1);
    }
    previous = at;
  }
  endStretch(end);
}
