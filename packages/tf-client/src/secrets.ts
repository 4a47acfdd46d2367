import type { Block, CtyValue } from "@corbel/cty";
import { redact, spellingsOf } from "@corbel/diagnostics/redaction";
import { nestedAt, objectsOf } from "./blocks.ts";

/** Keeps memory flat in a long run. Each use of a secret makes it recent again. */
const REMEMBERED = 10_000;

/** The secrets that a provider has seen, so that they can be cut from whatever it prints. */
export class Secrets {
  /** Oldest first. Most runs never print anything, so spellings are made when first needed. */
  readonly #recent = new Map<string, string[] | undefined>();
  /** The provider holds its configuration for as long as it runs. */
  readonly #kept = new Set<string>();

  add(secret: string): void {
    const known = this.#recent.get(secret);
    this.#recent.delete(secret);
    this.#recent.set(secret, known);
    if (this.#recent.size <= 2 * REMEMBERED) return;
    for (const oldest of [...this.#recent.keys()].slice(0, REMEMBERED)) this.#recent.delete(oldest);
  }

  /** Adds whatever lies in sensitive and write-only attributes. */
  addSensitive(value: CtyValue, block: Block): void {
    if (value.kind !== "object") return;
    for (const [name, member] of value.entries) {
      const attribute = block.attributes.get(name);
      const nested = nestedAt(block, name);
      if (attribute?.sensitive || attribute?.writeOnly) this.#addLeaves(member);
      else if (nested) {
        for (const object of objectsOf(member, nested)) this.addSensitive(object, nested.block);
      }
    }
  }

  keepCurrent(): void {
    for (const spelling of this.#spellings()) this.#kept.add(spelling);
  }

  redact(text: string): string {
    return redact(text, this.#spellings());
  }

  *#spellings(): Iterable<string> {
    yield* this.#kept;
    for (const [secret, known] of this.#recent) {
      const all = known ?? spellingsOf(secret);
      if (!known) this.#recent.set(secret, all);
      yield* all;
    }
  }

  #addLeaves(value: CtyValue): void {
    if (value.kind === "string") this.add(value.value);
    else if (value.kind === "number") this.add(value.decimal);
    else if (value.kind === "dynamic") this.#addLeaves(value.value);
    else if ("elements" in value) for (const member of value.elements) this.#addLeaves(member);
    else if ("entries" in value)
      for (const member of value.entries.values()) this.#addLeaves(member);
  }
}
