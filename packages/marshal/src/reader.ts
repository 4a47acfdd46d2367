import { isUtf8 } from "node:buffer";
import { catalogue } from "./catalogue.ts";
import { Fault, malformed } from "./fault.ts";

/** Up to this length, a loop over the bytes beats a call into Node. */
const SHORT_TEXT = 96;
const WINDOW = 16 * 1024;

const recentKeys: string[] = new Array(1024).fill("");

/** Reads protobuf's primitives. Each method takes the end of the enclosing field as `end`. */
export class Reader {
  at = 0;
  /** Set once a container runs past the last byte. Reading goes on, to find the value that was cut. */
  #cut = false;
  readonly #bytes: Buffer;
  readonly #view: DataView;
  // Some of the bytes as Latin-1, from which ASCII strings are sliced. A slice keeps its source
  // alive, so this is a window and not the whole message.
  #window = "";
  #windowStart = 0;

  constructor({ buffer, byteOffset, byteLength }: Uint8Array) {
    this.#bytes = Buffer.from(buffer, byteOffset, byteLength);
    this.#view = new DataView(buffer, byteOffset, byteLength);
  }

  byte(end: number): number {
    if (this.at >= end) throw this.#overrun(end);
    return this.#bytes[this.at++] as number;
  }

  varint(end: number): number {
    const first = this.byte(end);
    if (first < 0x80) return first;
    let value = first & 0x7f;
    for (let scale = 0x80; scale <= 2 ** 28; scale *= 0x80) {
      const byte = this.byte(end);
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw malformed("a length is too large");
  }

  /** Reads a container's length, and gives its end. */
  open(end: number): number {
    const length = this.varint(end);
    if (length <= end - this.at) return this.at + length;
    if (end < this.#bytes.length) throw this.#overrun(end);
    this.#cut = true;
    return end;
  }

  double(end: number): number {
    return this.#view.getFloat64(this.#take(8, end), true);
  }

  text(end: number): string {
    return this.#text(this.#take(this.varint(end), end), this.at);
  }

  /** As `text`, but gives the same string for a recent key, which V8 then need not look up again. */
  key(end: number): string {
    const start = this.#take(this.varint(end), end);
    const length = this.at - start;
    if (length === 0 || length > SHORT_TEXT) return this.#text(start, this.at);
    const bytes = this.#bytes;
    const ends = (bytes[start] as number) * 131 + (bytes[this.at - 1] as number) * 17;
    const slot = (ends + (bytes[start + (length >> 1)] as number) * 5 + length) % recentKeys.length;
    const recent = recentKeys[slot] as string;
    if (recent.length === length) {
      let index = 0;
      while (index < length && recent.charCodeAt(index) === bytes[start + index]) index++;
      if (index === length) return recent;
    }
    const key = this.#text(start, this.at);
    // Only in ASCII is a character its byte.
    if (key.length === length) recentKeys[slot] = key;
    return key;
  }

  /** Refuses a container that ended only because the bytes did. */
  checkWhole(): void {
    if (this.#cut && this.at === this.#bytes.length) throw this.#overrun(this.at);
  }

  #overrun(end: number): Fault {
    return end < this.#bytes.length
      ? malformed("a field is longer than the one that holds it")
      : new Fault(catalogue("truncated", []));
  }

  /** Passes over some bytes, and gives their start. */
  #take(length: number, end: number): number {
    const start = this.at;
    if (length > end - start) throw this.#overrun(end);
    this.at = start + length;
    return start;
  }

  #text(start: number, stop: number): string {
    if (stop - start > SHORT_TEXT) return this.#utf8(start, stop);
    const bytes = this.#bytes;
    let bits = 0;
    for (let index = start; index < stop; index++) bits |= bytes[index] as number;
    return bits < 0x80 ? this.#ascii(start, stop) : this.#utf8(start, stop);
  }

  #ascii(start: number, stop: number): string {
    if (stop > this.#windowStart + this.#window.length) {
      this.#window = this.#bytes.toString("latin1", start, start + WINDOW);
      this.#windowStart = start;
    }
    return this.#window.slice(start - this.#windowStart, stop - this.#windowStart);
  }

  #utf8(start: number, stop: number): string {
    const text = this.#bytes.toString("utf8", start, stop);
    // Bad bytes always leave U+FFFD behind, but good text may hold one too.
    if (text.includes("\ufffd") && !isUtf8(this.#bytes.subarray(start, stop))) {
      throw malformed("a string is not valid UTF-8");
    }
    return text;
  }
}
