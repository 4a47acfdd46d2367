import {
  checkComplete,
  checkLength,
  fromStructure,
  isEncodedAsDynamic,
  unknownAttribute,
} from "./encoding.ts";
import { aKind, checkDepth, malformed, type Trail, wrongType } from "./errors.ts";
import { parseJson } from "./json.ts";
import { type CtyType, memberType, typeFromJson } from "./type.ts";
import { type CtyValue, cty, nfc, ownMapping, parseNumber } from "./value.ts";

/** Reads a provider's bytes. Any input gives a value or throws a `DiagnosticError`. */
export function decodeMsgpack(bytes: Uint8Array, type: CtyType): CtyValue {
  return new Decoder(bytes).whole(type);
}

class Decoder {
  readonly #buffer: Buffer;
  #position = 0;
  readonly #trail: Trail = [];

  constructor(bytes: Uint8Array) {
    this.#buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  whole(type: CtyType): CtyValue {
    const value = this.#value(type, 0);
    if (this.#position < this.#buffer.length)
      throw malformed([], "msgpack", "goes on after its value");
    return value;
  }

  #value(type: CtyType, depth: number): CtyValue {
    checkDepth(depth, this.#trail);
    const code = this.#unsigned(1);
    if (code === 0xc0) return cty.null;
    if (this.#skipExtension(code)) return cty.unknown;
    const value = this.#known(code, type, depth + 1);
    if (!value) throw wrongType(this.#trail, aKind(type), "other msgpack");
    return value;
  }

  #known(code: number, type: CtyType, depth: number): CtyValue | undefined {
    if (isEncodedAsDynamic(type)) {
      const structure = this.#dynamic(code, depth);
      return structure && fromStructure(structure, type, this.#trail);
    }
    switch (type.kind) {
      case "string": {
        const text = this.#text(code);
        return text === undefined ? undefined : cty.string(text);
      }
      case "number":
        return this.#number(code);
      case "bool":
        return code === 0xc2 || code === 0xc3 ? cty.bool(code === 0xc3) : undefined;
      case "dynamic":
        return this.#dynamic(code, depth);
      case "map":
      case "object":
        return this.#mapping(code, type, depth);
      default: {
        const size = this.#size(code, 0x90, 0xdc);
        if (size === undefined) return undefined;
        if (type.kind === "tuple") checkLength(type.elements.length, size, this.#trail);
        // Grown as they are read, since the stated size may be a lie.
        const elements: CtyValue[] = [];
        while (elements.length < size) elements.push(this.#member(type, elements.length, depth));
        return cty[type.kind](elements);
      }
    }
  }

  #mapping(code: number, type: CtyType, depth: number): CtyValue | undefined {
    const size = this.#size(code, 0x80, 0xde);
    if (size === undefined) return undefined;
    const entries = new Map<string, CtyValue>();
    for (let count = 0; count < size; count++) {
      const text = this.#text(this.#unsigned(1));
      if (text === undefined) throw malformed(this.#trail, "msgpack", "has a key that is not text");
      const key = nfc(text);
      entries.set(key, this.#member(type, key, depth));
    }
    if (type.kind !== "object") return ownMapping("map", entries);
    checkComplete(entries, type.attributes, this.#trail);
    return ownMapping("object", entries);
  }

  #member(parent: CtyType, step: string | number, depth: number): CtyValue {
    const type = memberType(parent, step);
    if (!type) throw unknownAttribute(this.#trail, String(step));
    this.#trail.push(step);
    const value = this.#value(type, depth);
    this.#trail.pop();
    return value;
  }

  #dynamic(code: number, depth: number): CtyValue | undefined {
    if (this.#size(code, 0x90, 0xdc) !== 2) return undefined;
    const json = this.#text(this.#unsigned(1));
    if (json === undefined) return undefined;
    const type = typeFromJson(parseJson(json, this.#trail));
    return cty.dynamic(type, this.#value(type, depth));
  }

  #number(code: number): CtyValue | undefined {
    const buffer = this.#buffer;
    if (code < 0x80) return cty.number(code);
    if (code >= 0xe0) return cty.number(code - 0x100);
    if (code === 0xcf) return cty.number(buffer.readBigUint64BE(this.#take(8)));
    if (code === 0xd3) return cty.number(buffer.readBigInt64BE(this.#take(8)));
    if (code >= 0xcc && code < 0xcf) return cty.number(this.#unsigned(1 << (code - 0xcc)));
    if (code >= 0xd0 && code < 0xd3) {
      const width = 1 << (code - 0xd0);
      return cty.number(buffer.readIntBE(this.#take(width), width));
    }
    if (code === 0xca) return fromFloat(buffer.readFloatBE(this.#take(4)));
    if (code === 0xcb) return fromFloat(buffer.readDoubleBE(this.#take(8)));
    return parseNumber(this.#text(code) ?? "");
  }

  /** Strings and binary are read alike, as Terraform reads them. */
  #text(code: number): string | undefined {
    let size: number;
    if (code >= 0xa0 && code < 0xc0) size = code - 0xa0;
    else if (code >= 0xd9 && code <= 0xdb) size = this.#unsigned(1 << (code - 0xd9));
    else if (code >= 0xc4 && code <= 0xc6) size = this.#unsigned(1 << (code - 0xc4));
    else return undefined;
    return this.#buffer.toString("utf8", this.#take(size), this.#position);
  }

  #size(code: number, short: number, long: number): number | undefined {
    if (code >= short && code < short + 16) return code - short;
    return code === long || code === long + 1 ? this.#unsigned(2 << (code - long)) : undefined;
  }

  /** Every extension is an unknown. Its payload only refines that, and is dropped. */
  #skipExtension(code: number): boolean {
    if (code >= 0xd4 && code <= 0xd8) this.#take(1 + (1 << (code - 0xd4)));
    else if (code >= 0xc7 && code <= 0xc9) this.#take(1 + this.#unsigned(1 << (code - 0xc7)));
    else return false;
    return true;
  }

  #unsigned(width: number): number {
    return this.#buffer.readUintBE(this.#take(width), width);
  }

  #take(size: number): number {
    const start = this.#position;
    this.#position += size;
    if (this.#position > this.#buffer.length)
      throw malformed(this.#trail, "msgpack", "is cut short");
    return start;
  }
}

/** Terraform compares whole floats exactly, and others by their shortest decimal. */
function fromFloat(float: number): CtyValue | undefined {
  return parseNumber(String(Number.isInteger(float) ? BigInt(float) : float));
}
