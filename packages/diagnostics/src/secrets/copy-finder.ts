import { Fingerprints } from "./fingerprints.ts";
import { Matcher } from "./matcher.ts";
import { describeSecret, type Part, partsOf, type Secret } from "./parts.ts";
import { PIECE } from "./pieces.ts";
import { readingsOf } from "./readings.ts";
import type { Role } from "./structure.ts";
import { fits, type Place } from "./surroundings.ts";
import { isOrdinary } from "./words.ts";

/**
 * Tells whether a text holds a copy of a secret, or of a part of one. A copy makes an output secret
 * for good, so this asks for more than `SecretMemory` does: a whole part, and never a piece.
 */
export class CopyFinder {
  readonly #parts = new Matcher<Place>();
  readonly #credentials = new Set<string>();

  /**
   * Of the secrets in `derived`, only the whole and the credentials within are looked for. That
   * suits a secret which was put together from public facts too, as a kubeconfig is. Of those in
   * `copies`, which may be secret only for holding another, only the telling credentials are. The
   * same goes for a derived secret that holds another.
   */
  constructor(
    secrets: Iterable<Secret>,
    derived: Iterable<Secret> = [],
    copies: Iterable<Secret> = [],
  ) {
    // Inputs, outputs and their old versions mostly repeat each other.
    const added = new Map<string, Role>();
    const add = (text: string, role: Role, counts: (part: Part) => boolean): void => {
      if (added.get(text) !== role) this.#add(partsOf(text, role).filter(counts));
      added.set(text, role);
    };
    for (const { text, role } of [...secrets].map(describeSecret)) add(text, role, () => true);
    for (const { text, role } of [...derived].map(describeSecret).sort(sourcesFirst)) {
      if (added.get(text) !== role)
        add(text, role, this.isIn(text) ? countsInCopy : countsInDerived);
    }
    for (const { text, role } of [...copies].map(describeSecret)) add(text, role, countsInCopy);
  }

  /** Whether there is nothing to look for. */
  get isEmpty(): boolean {
    return this.#parts.shortest === Infinity;
  }

  /**
   * A part that is also in `open`, where anyone can read it, counts only if it is a credential.
   * Several texts can be searched at once, with `\0` between them.
   */
  isIn(text: string, open?: ReadonlySet<string>): boolean {
    const { shortest } = this.#parts;
    if (this.isEmpty) return false;
    const isOpen = (part: string) => open?.has(part) && !this.#credentials.has(part);
    for (const { bytes, guessed } of readingsOf(Buffer.from(text), shortest)) {
      let found = false;
      this.#parts.find(new Fingerprints(bytes), (place, span) => {
        found ||=
          // Few words are base64 of a secret by chance.
          fits(guessed && place === "value" ? "apart" : place, bytes, span) &&
          !isOpen(bytes.toString("utf8", span.start, span.end));
        return found;
      });
      if (found) return true;
    }
    return false;
  }

  #add(parts: readonly Part[]): void {
    for (const { text, copy, role } of parts) {
      if (!copy) continue;
      this.#parts.add(text, copy);
      if (role === "credential") this.#credentials.add(text);
    }
  }
}

/** A copy is longer than its source, or is a string of its own where that lies in a map. */
function sourcesFirst(a: Pick<Part, "text" | "role">, b: Pick<Part, "text" | "role">): number {
  const rank = ({ role }: typeof a): number => Number(role === "credential");
  return a.text.length - b.text.length || rank(a) - rank(b);
}

function countsInDerived({ inner, role }: Part): boolean {
  return !inner || role === "credential";
}

function countsInCopy({ text, role }: Part): boolean {
  return role === "credential" && text.length >= PIECE && !isOrdinary(text);
}
