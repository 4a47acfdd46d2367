import { checkWellFormed } from "./wire.ts";

const FIRST_SIZE = 16 * 1024;
const MOST_KEPT = 4 * 1024 * 1024;
/** Up to this length, a loop over the characters beats a call into Node. */
const SHORT_TEXT = 64;
/** A tag and the longest length. */
const HEADER = 6;

/**
 * Writes protobuf from its last byte to its first. A field's length is then known by the time that
 * its header is written, so nothing is measured twice or moved.
 */
export class BackwardWriter {
  static #spare: BackwardWriter | undefined;

  #buffer = Buffer.allocUnsafeSlow(FIRST_SIZE);
  #view = new DataView(this.#buffer.buffer);
  #at = FIRST_SIZE;

  /** An empty writer. It is not shared while in use, as a getter in a value may itself encode. */
  static take(): BackwardWriter {
    const writer = BackwardWriter.#spare ?? new BackwardWriter();
    BackwardWriter.#spare = undefined;
    return writer;
  }

  /** Copies the message out, and keeps the writer for the next `take`. */
  finish(): Uint8Array {
    const message = Buffer.allocUnsafe(this.written);
    this.#buffer.copy(message, 0, this.#at);
    this.#at = this.#buffer.length;
    if (this.#at <= MOST_KEPT) BackwardWriter.#spare = this;
    return message;
  }

  get written(): number {
    return this.#buffer.length - this.#at;
  }

  /** Puts a tag and a length before everything written since `written` was `start`. */
  wrap(tag: number, start: number): void {
    this.varint(tag, this.written - start);
  }

  /** A tag and an unsigned 32-bit varint. The usual one-byte case is kept small enough to inline. */
  varint(tag: number, value: number): void {
    const at = this.#at - 2;
    if (value >= 0x80 || at < 0) {
      this.#longVarint(tag, value);
      return;
    }
    this.#buffer[at] = tag;
    this.#buffer[at + 1] = value;
    this.#at = at;
  }

  #longVarint(tag: number, value: number): void {
    this.#reserve(HEADER);
    const buffer = this.#buffer;
    let shift = Math.floor((31 - Math.clz32(value | 1)) / 7) * 7;
    buffer[--this.#at] = value >>> shift;
    for (shift -= 7; shift >= 0; shift -= 7) buffer[--this.#at] = (value >>> shift) | 0x80;
    buffer[--this.#at] = tag;
  }

  double(tag: number, value: number): void {
    this.#reserve(9);
    this.#at -= 9;
    this.#buffer[this.#at] = tag;
    this.#view.setFloat64(this.#at + 1, value, true);
  }

  text(tag: number, text: string): void {
    const ascii = text.length <= SHORT_TEXT && this.#tryAscii(text);
    this.varint(tag, ascii ? text.length : this.#utf8(text));
  }

  #tryAscii(text: string): boolean {
    const { length } = text;
    this.#reserve(length);
    const buffer = this.#buffer;
    const start = this.#at - length;
    let bits = 0;
    for (let index = 0; index < length; index++) {
      const code = text.charCodeAt(index);
      bits |= code;
      buffer[start + index] = code;
    }
    if (bits >= 0x80) return false;
    this.#at = start;
    return true;
  }

  #utf8(text: string): number {
    const length = Buffer.byteLength(checkWellFormed(text));
    this.#reserve(length);
    this.#at -= length;
    return this.#buffer.write(text, this.#at, length);
  }

  #reserve(length: number): void {
    if (length > this.#at) this.#grow(length);
  }

  #grow(length: number): void {
    const { written } = this;
    const larger = Buffer.allocUnsafeSlow(this.#buffer.length * 2 + length);
    this.#buffer.copy(larger, larger.length - written, this.#at);
    this.#buffer = larger;
    this.#view = new DataView(larger.buffer);
    this.#at = larger.length - written;
  }
}
