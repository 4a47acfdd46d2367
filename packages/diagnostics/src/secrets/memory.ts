import { describeSecret, type Secret } from "./parts.ts";
import { Redactor } from "./redactor.ts";
import type { Role } from "./structure.ts";

/** Large secrets have an allowance of their own, so that a few files cannot push out every token. */
const LARGE = 8192;
const ALLOWANCE = { small: 2 * 2 ** 20, large: 4 * 2 ** 20 };
/** What an entry takes besides its text, counted in characters. */
const OVERHEAD = 64;

interface Entry {
  readonly text: string;
  readonly roles: Role[];
  /** By callers of `hold`, and by the recent ones. */
  uses: number;
}

/**
 * The secrets that a process has met, and the cutting of them from text. Taking a secret costs a
 * look-up. The work of finding it is put off until there is a text to search, and is then linear
 * in the text and in the new secrets.
 */
export class SecretMemory {
  readonly #entries = new Map<string, Entry>();
  readonly #recent = { small: new Recent(), large: new Recent() };
  #size = 0;
  #index: { readonly redactor: Redactor; readonly waiting: Set<Entry>; room: number } | undefined;

  /** Knows these secrets, whatever their size, until the returned function is called. */
  hold(secrets: Iterable<Secret>): () => void {
    let held = [...secrets].map((secret) => this.#entryOf(secret));
    for (const entry of held) entry.uses++;
    return () => {
      // What was never remembered must not be cut again, and only a new index forgets.
      for (const entry of held) if (this.#release(entry)) this.#index = undefined;
      held = [];
    };
  }

  /** Never forgets the secrets that it knows by now. */
  holdAll(): void {
    for (const entry of this.#entries.values()) entry.uses++;
  }

  /**
   * Knows these secrets until newer ones take their room: 2 MiB of text, and another 4 MiB for
   * secrets of over 8 KiB. Those of one call never push each other out.
   */
  remember(secrets: Iterable<Secret>): void {
    const added = { small: 0, large: 0 };
    for (const secret of secrets) {
      const entry = this.#entryOf(secret);
      const kind = entry.text.length > LARGE ? "large" : "small";
      added[kind] += sizeOf(entry);
      if (this.#recent[kind].touch(entry)) entry.uses++;
    }
    for (const kind of ["small", "large"] as const) {
      if (added[kind] === 0) continue;
      for (const entry of this.#recent[kind].trim(ALLOWANCE[kind], added[kind]))
        this.#release(entry);
    }
  }

  /** The text with `[secret]` in place of each secret, part of one or piece of one. */
  redact(text: string): string {
    return this.#entries.size === 0 || text === "" ? text : this.#redactor().redact(text);
  }

  #entryOf(secret: Secret): Entry {
    const { text, role } = describeSecret(secret);
    let entry = this.#entries.get(text);
    if (!entry) {
      entry = { text, roles: [], uses: 0 };
      this.#entries.set(text, entry);
      this.#size += sizeOf(entry);
    }
    if (entry.roles.includes(role)) return entry;
    entry.roles.push(role);
    if (this.#index) {
      this.#index.waiting.add(entry);
      this.#index.room -= sizeOf(entry);
      // The next one leaves out what has been forgotten since.
      if (this.#index.room < 0) this.#index = undefined;
    }
    return entry;
  }

  /** Gives whether that was its last use. */
  #release(entry: Entry): boolean {
    if (--entry.uses > 0) return false;
    this.#entries.delete(entry.text);
    this.#index?.waiting.delete(entry);
    this.#size -= sizeOf(entry);
    return true;
  }

  #redactor(): Redactor {
    if (!this.#index) {
      // Room in proportion keeps the cost of all rebuilding linear.
      const room = Math.ceil(this.#size / 2) + LARGE;
      const waiting = new Set(this.#entries.values());
      this.#index = { redactor: new Redactor(this.#size + room), waiting, room };
    }
    const { redactor, waiting } = this.#index;
    for (const { text, roles } of waiting) for (const role of roles) redactor.add(text, role);
    waiting.clear();
    return redactor;
  }
}

/** Entries, and when each was last used. */
class Recent {
  // Moving a member to a Set's end would be simpler, but each move of it makes the next slower.
  readonly #usedAt = new Map<Entry, number>();
  #clock = 0;
  #size = 0;

  /** Makes it the newest, and gives whether it is new here. */
  touch(entry: Entry): boolean {
    const before = this.#usedAt.size;
    const isNew = this.#usedAt.set(entry, this.#clock++).size > before;
    if (isNew) this.#size += sizeOf(entry);
    return isNew;
  }

  /** Takes out the oldest, if there are over `most` characters, but not the newest `spared`. */
  trim(most: number, spared: number): Entry[] {
    const dropped: Entry[] = [];
    if (this.#size <= most) return dropped;
    // A tenth at once, so that sorting is rare.
    for (const [entry] of [...this.#usedAt].sort((a, b) => a[1] - b[1])) {
      if (this.#size <= Math.max(0.9 * most, spared)) break;
      this.#usedAt.delete(entry);
      this.#size -= sizeOf(entry);
      dropped.push(entry);
    }
    return dropped;
  }
}

function sizeOf({ text }: Entry): number {
  return text.length + OVERHEAD;
}
