import { Fingerprints } from "./fingerprints.ts";
import { addSpan, type Span } from "./spans.ts";
import { isCutShort } from "./surroundings.ts";

/** This many characters of a telling part do not turn up in other text by chance. */
export const PIECE = 8;

const FULLEST = 0.85;
const TELLING = 1;

/** Every eight characters in a row of some secrets, in four bytes each. */
export class Pieces {
  /** A piece's first hash picks its slot. The slot holds its second hash, and whether it is telling. */
  readonly #slots: Int32Array;
  #room: number;
  #overflow: Pieces | undefined;

  constructor(slots: number) {
    this.#slots = new Int32Array(slots);
    this.#room = Math.floor(slots * FULLEST);
  }

  /** A piece that is not telling is found only in a quotation that was cut short. */
  add(text: string, isTelling: (start: number, end: number) => boolean): void {
    const prints = new Fingerprints(Buffer.from(text));
    eachPiece(prints.bytes, (start, end) =>
      this.#put(prints.first(start, end), tagOf(prints, start, end), isTelling(start, end)),
    );
  }

  find(prints: Fingerprints): Span[] {
    const telling: Span[] = [];
    const all: Span[] = [];
    eachPiece(prints.bytes, (start, end) => {
      const found = this.#get(prints.first(start, end), tagOf(prints, start, end));
      if (found !== 0) addSpan(all, start, end);
      if (found & TELLING) addSpan(telling, start, end);
    });
    return telling.concat(all.filter((span) => isCutShort(prints.bytes, span)));
  }

  #put(hash: number, tag: number, telling: boolean): void {
    const slot = this.#slotOf(hash, tag);
    const held = this.#slots[slot] as number;
    if (held === 0 && this.#room === 0) {
      this.#overflow ??= new Pieces(2 * this.#slots.length);
      this.#overflow.#put(hash, tag, telling);
      return;
    }
    if (held === 0) this.#room--;
    this.#slots[slot] = held | tag | (telling ? TELLING : 0);
  }

  #get(hash: number, tag: number): number {
    const held = this.#slots[this.#slotOf(hash, tag)] as number;
    return held === 0 && this.#overflow ? this.#overflow.#get(hash, tag) : held;
  }

  /** The slot that holds the piece, or the empty one that would. */
  #slotOf(hash: number, tag: number): number {
    const slots = this.#slots;
    let slot = hash % slots.length;
    while (slots[slot] !== 0 && ((slots[slot] as number) & ~TELLING) !== tag) {
      slot = slot + 1 === slots.length ? 0 : slot + 1;
    }
    return slot;
  }
}

/** Never zero, which marks an empty slot, and with the lowest bit free. */
function tagOf(prints: Fingerprints, start: number, end: number): number {
  return (prints.second(start, end) + 1) << 1;
}

function eachPiece(bytes: Buffer, visit: (start: number, end: number) => void): void {
  const next = (from: number): number => {
    let at = from + 1;
    // In UTF-8, a character's later bytes start with the bits 10.
    while (at < bytes.length && ((bytes[at] as number) & 0xc0) === 0x80) at++;
    return at;
  };
  let end = 0;
  for (let count = 0; count < PIECE; count++) end = next(end);
  for (let start = 0; end <= bytes.length; start = next(start), end = next(end)) visit(start, end);
}
