import { Fingerprints } from "./fingerprints.ts";
import { Matcher } from "./matcher.ts";
import { partsOf } from "./parts.ts";
import { PIECE, Pieces } from "./pieces.ts";
import { readingsOf, SHORTEST_GUESS } from "./readings.ts";
import { cutSpans, type Span } from "./spans.ts";
import type { Role } from "./structure.ts";
import { fits, type Place } from "./surroundings.ts";
import { isWord } from "./words.ts";

/** Cuts secrets from messages. It holds only their hashes, and cannot forget one. */
export class Redactor {
  readonly #parts = new Matcher<Place>();
  readonly #pieces: Pieces;

  /** It is fastest with up to this many characters of secrets. */
  constructor(characters: number) {
    this.#pieces = new Pieces(Math.ceil(1.25 * characters));
  }

  add(secret: string, role: Role): void {
    const parts = partsOf(secret, role);
    for (const { text, cut, telling, inner } of parts) {
      this.#parts.add(text, cut);
      if (telling) this.#pieces.add(text, beyondOneWord(text));
      else if (!inner) this.#pieces.add(text, () => false);
    }
    // So that a key's last newline goes with it.
    if (secret !== secret.trim() && parts.length > 0)
      this.#parts.add(secret, parts.at(-1)?.cut as Place);
  }

  redact(text: string): string {
    const bytes = Buffer.from(text);
    const spans: Span[] = [];
    for (const reading of readingsOf(bytes, Math.min(this.#parts.shortest, PIECE))) {
      const prints = new Fingerprints(reading.bytes);
      const shortest = reading.guessed ? SHORTEST_GUESS : 0;
      const whole = this.#parts.find(
        prints,
        (place, span) => span.end - span.start >= shortest && fits(place, reading.bytes, span),
      );
      for (const span of whole.concat(this.#pieces.find(prints))) spans.push(reading.locate(span));
    }
    return spans.length > 0 ? cutSpans(bytes, spans) : text;
  }
}

const WHOLE_WORD = /(?<![^\W_])[A-Za-z]{6,12}(?![^\W_])/g;

/** The secret `my-password-7Qx` must not cut the word "password" from every message. */
function beyondOneWord(text: string): (start: number, end: number) => boolean {
  const words = [...Buffer.from(text).toString("latin1").matchAll(WHOLE_WORD)]
    .filter(([word]) => isWord(word))
    .map(({ 0: word, index }) => ({ start: index - 1, end: index + word.length + 1 }));
  // Pieces are asked about in order.
  let next = 0;
  return (start, end) => {
    while ((words[next]?.end ?? Infinity) < end) next++;
    return start < (words[next]?.start ?? Infinity);
  };
}
