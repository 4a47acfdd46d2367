import { byteAt, Fingerprints } from "./fingerprints.ts";
import { addSpan, type Span } from "./spans.ts";

const NONE: readonly never[] = [];
/** Up to this many lengths are quicker to try than to remember. */
const FEW = 8;

/**
 * Finds any number of texts in one pass over another. Unlike an automaton, it takes a new text at
 * the cost of that text alone, so secrets can arrive between messages.
 */
export class Matcher<Label> {
  /** The length of the shortest text, in bytes. */
  shortest = Infinity;
  /**
   * The first 1, 2, 4, … bytes of every text. With each, the lengths of the texts for which it is
   * the last such start, so that only those lengths are tried where it is found.
   */
  readonly #starts = new Map<number, readonly number[]>();
  readonly #labels = new Map<number, Label[]>();
  /** For each first byte, a bit for each second one. It rules out most places with no hashing. */
  readonly #pairs = Buffer.allocUnsafe(256).fill(0);

  add(text: string, label: Label): void {
    const prints = new Fingerprints(Buffer.from(text));
    const { length } = prints.bytes;
    this.shortest = Math.min(this.shortest, length);
    const first = byteAt(prints.bytes, 0);
    this.#pairs[first] =
      (this.#pairs[first] as number) | (length > 1 ? bitOf(prints.bytes, 1) : 0xff);
    for (let size = 1; size <= length; size *= 2) {
      const start = prints.first(0, size);
      const lengths: readonly number[] = this.#starts.get(start) ?? NONE;
      const isNewLength = 2 * size > length && !lengths.includes(length);
      this.#starts.set(start, isNewLength ? [...lengths, length] : lengths);
    }
    const whole = prints.both(0, length);
    const labels = this.#labels.get(whole) ?? [];
    if (!labels.includes(label)) this.#labels.set(whole, [...labels, label]);
  }

  /** Where the texts lie, in order, leaving out each place that `accept` refuses. */
  find(prints: Fingerprints, accept: (label: Label, span: Span) => boolean): Span[] {
    const spans: Span[] = [];
    const { bytes } = prints;
    const total = bytes.length;
    let narrowed: Map<number, readonly number[]> | undefined;
    // A text that repeats itself, as a run of one character does, asks the same at every place.
    const narrow = (lengths: readonly number[], start: number, size: number): readonly number[] => {
      if (start + 2 * size > total) return lengths;
      const ahead = prints.both(start, start + 2 * size);
      narrowed ??= new Map();
      const known = narrowed.get(ahead);
      if (known) return known;
      const found = lengths.filter((length) =>
        this.#labels.has(prints.both(start, start + length)),
      );
      narrowed.set(ahead, found);
      return found;
    };
    for (let start = 0; start + this.shortest <= total; start++) {
      if (((this.#pairs[byteAt(bytes, start)] as number) & bitOf(bytes, start + 1)) === 0) continue;
      for (let size = 1; start + size <= total; size *= 2) {
        const lengths = this.#starts.get(prints.first(start, start + size));
        if (!lengths) break;
        for (const length of lengths.length > FEW ? narrow(lengths, start, size) : lengths) {
          const end = start + length;
          if (end > total || end <= (spans.at(-1)?.end ?? 0)) continue;
          const labels = this.#labels.get(prints.both(start, end));
          if (labels?.some((label) => accept(label, { start, end }))) addSpan(spans, start, end);
        }
      }
    }
    return spans;
  }
}

function bitOf(bytes: Buffer, at: number): number {
  return 1 << (byteAt(bytes, at) & 7);
}
