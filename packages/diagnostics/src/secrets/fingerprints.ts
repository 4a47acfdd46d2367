const FIRST_BASE = 0x2c9277b5;
const SECOND_BASE = 0x5851f42d;
const PLUS = 0x2b;
const SPACE = 0x20;

/** Each base to the powers that short spans need. */
const [FIRST_POWERS, SECOND_POWERS] = [FIRST_BASE, SECOND_BASE].map((base) =>
  Int32Array.from({ length: 65 }, (_, exponent) => power(base, exponent)),
) as [Int32Array, Int32Array];

/**
 * Two independent hashes of any span of a text, each in constant time (Karp and Rabin's method).
 * Spans with equal hashes are taken to be equal: the rare mistake hides too much, never too little.
 */
export class Fingerprints {
  readonly bytes: Buffer;
  /** The two hashes of each prefix, side by side. */
  #prefixes: Int32Array | undefined;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  /** Put off, since a search rules out most texts with no hashing. */
  #hashPrefixes(): Int32Array {
    const { bytes } = this;
    const prefixes = integers(2 * (bytes.length + 1)).fill(0, 0, 2);
    let [first, second] = [0, 0];
    for (let at = 0; at < bytes.length; at++) {
      const byte = byteAt(bytes, at) + 1;
      first = (Math.imul(first, FIRST_BASE) + byte) | 0;
      second = (Math.imul(second, SECOND_BASE) + byte) | 0;
      prefixes[2 * at + 2] = first;
      prefixes[2 * at + 3] = second;
    }
    return prefixes;
  }

  /** 30 bits, which V8 holds without allocating. */
  first(start: number, end: number): number {
    const shift = FIRST_POWERS[end - start] ?? power(FIRST_BASE, end - start);
    return this.#between(2 * start, 2 * end, shift);
  }

  second(start: number, end: number): number {
    const shift = SECOND_POWERS[end - start] ?? power(SECOND_BASE, end - start);
    return this.#between(2 * start + 1, 2 * end + 1, shift);
  }

  /** Both hashes in one number. */
  both(start: number, end: number): number {
    return this.first(start, end) * 2 ** 23 + (this.second(start, end) >>> 7);
  }

  #between(from: number, to: number, shift: number): number {
    this.#prefixes ??= this.#hashPrefixes();
    const hash = (this.#prefixes[to] as number) - Math.imul(this.#prefixes[from] as number, shift);
    // Spreads the last byte, which alone changes only the low bits.
    return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 2;
  }
}

/** A URL's query writes a space as a plus, so the two count as one character. */
export function byteAt(bytes: Buffer, at: number): number {
  return bytes[at] === PLUS ? SPACE : (bytes[at] ?? 0);
}

/** Not zeroed. Node's pool serves a short one several times faster than `new Int32Array` would. */
export function integers(length: number): Int32Array {
  const { buffer, byteOffset } = Buffer.allocUnsafe(4 * length);
  return new Int32Array(buffer, byteOffset, length);
}

function power(base: number, exponent: number): number {
  let result = 1;
  for (let square = base, rest = exponent; rest > 0; rest >>>= 1) {
    if (rest & 1) result = Math.imul(result, square);
    square = Math.imul(square, square);
  }
  return result;
}
