import { checkedEntries, checkNode } from "./encoding.ts";
import { checkDepth, type Trail } from "./errors.ts";
import { sortedMembers } from "./set-order.ts";
import { type CtyType, memberType, typeText } from "./type.ts";
import { type CtyValue, cty } from "./value.ts";

/**
 * The bytes that a provider takes, with each set in the order that Terraform sends it.
 * Throws a `DiagnosticError` if the value does not fit the type.
 */
export function encodeMsgpack(value: CtyValue, type: CtyType): Uint8Array {
  const encoder = new Encoder();
  encoder.value(value, type);
  return encoder.finish();
}

/** For each family: the first short-form byte, the short form's limit, and the 16-bit form's byte. */
const STRING = [0xa0, 32, 0xda] as const;
const BINARY = [0, 0, 0xc5] as const;
const ARRAY = [0x90, 16, 0xdc] as const;
const MAP = [0x80, 16, 0xde] as const;

class Encoder {
  #buffer = Buffer.allocUnsafe(256);
  #length = 0;
  readonly #trail: Trail = [];

  finish(): Uint8Array {
    return this.#buffer.subarray(0, this.#length);
  }

  value(value: CtyValue, type: CtyType): void {
    if (value.kind === "null") this.#byte(0xc0);
    else if (value.kind === "unknown")
      this.#fixed(0xd4, 2, (at) => this.#buffer.writeUint16BE(0, at));
    else this.#known(value, type);
  }

  #known(value: CtyValue, type: CtyType): void {
    const dynamic = checkNode(value, type, this.#trail);
    if (dynamic) {
      this.#header(ARRAY, 2);
      this.#text(BINARY, typeText(dynamic.type));
      this.value(dynamic.value, dynamic.type);
    } else if (value.kind === "string") this.#text(STRING, value.value);
    else if (value.kind === "number") this.#number(value.decimal);
    else if (value.kind === "bool") this.#byte(value.value ? 0xc3 : 0xc2);
    else if ("elements" in value) {
      this.#header(ARRAY, value.elements.length);
      const elements = value.kind === "set" ? sortedMembers(value) : value.elements;
      for (const [index, element] of elements.entries()) this.#member(element, type, index);
    } else if ("entries" in value) {
      this.#header(MAP, value.entries.size);
      for (const [key, member] of checkedEntries(value, type, this.#trail)) {
        this.#text(STRING, key);
        this.#member(member, type, key);
      }
    }
  }

  #member(value: CtyValue, parent: CtyType, step: string | number): void {
    checkDepth(this.#trail.push(step), this.#trail);
    this.value(value, memberType(parent, step) as CtyType);
    this.#trail.pop();
  }

  #number(decimal: string): void {
    const float = Number(decimal);
    if (/^-?\d{1,19}$/.test(decimal)) {
      const integer = BigInt(decimal);
      if (float >= -32 && float < 128) this.#byte(float & 0xff);
      else if (integer !== BigInt.asIntN(64, integer)) this.#text(STRING, decimal);
      else this.#fixed(0xd3, 8, (at) => this.#buffer.writeBigInt64BE(integer, at));
    } else if (decimal.endsWith("Infinity") || isExactFraction(decimal, float)) {
      this.#fixed(0xcb, 8, (at) => this.#buffer.writeDoubleBE(float, at));
    } else this.#text(STRING, decimal);
  }

  #text(family: typeof STRING | typeof BINARY, text: string): void {
    const size = Buffer.byteLength(text);
    this.#header(family, size);
    const at = this.#reserve(size);
    this.#buffer.write(text, at);
  }

  #header([short, limit, long]: readonly [number, number, number], size: number): void {
    if (size < limit) this.#byte(short + size);
    else if (size < 0x10000) this.#fixed(long, 2, (at) => this.#buffer.writeUint16BE(size, at));
    else this.#fixed(long + 1, 4, (at) => this.#buffer.writeUint32BE(size, at));
  }

  #fixed(code: number, size: number, write: (at: number) => void): void {
    this.#byte(code);
    write(this.#reserve(size));
  }

  #byte(byte: number): void {
    const at = this.#reserve(1);
    this.#buffer[at] = byte;
  }

  /** May replace the buffer, so call it before reading that field. */
  #reserve(size: number): number {
    const at = this.#length;
    this.#length += size;
    if (this.#length > this.#buffer.length) {
      const larger = Buffer.allocUnsafe(this.#length * 2);
      this.#buffer.copy(larger, 0, 0, at);
      this.#buffer = larger;
    }
    return at;
  }
}

/** A float with n binary places has exactly n decimal places, so 0.5 passes and 0.1 does not. */
function isExactFraction(decimal: string, float: number): boolean {
  const point = decimal.indexOf(".");
  return (
    point >= 0 &&
    Number.isInteger(float * 2 ** (decimal.length - point - 1)) &&
    cty.number(float).decimal === decimal
  );
}
