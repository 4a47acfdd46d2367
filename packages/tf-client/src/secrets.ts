import type { Block, CtyValue } from "@corbel/cty";
import { nestedAt, objectsOf } from "./blocks.ts";

/** Keeps memory flat in a long run. Each use of a secret makes it recent again. */
const REMEMBERED = 10_000;

/** Shorter secrets are hidden only where they stand alone, or no message could be read. */
const SHORT = 4;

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
    const hidden = new Uint8Array(text.length);
    for (const secret of this.#spellings()) {
      for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
        const end = at + secret.length;
        const inWord = /\w/.test((text[at - 1] ?? "") + (text[end] ?? ""));
        if (secret.length >= SHORT || !inWord) hidden.fill(1, at, end);
      }
    }
    const shown = (unit: string, at: number): string =>
      hidden[at] ? (hidden[at - 1] ? "" : "[secret]") : unit;
    return text.split("").map(shown).join("");
  }

  *#spellings(): Iterable<string> {
    yield* this.#kept;
    for (const [secret, known] of this.#recent) {
      const all = known ?? spellings(secret);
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

/** The ways in which Go programs commonly print text: plain, quoted, as JSON, in a URL, in base64. */
function spellings(secret: string): string[] {
  const quoted = JSON.stringify(secret).slice(1, -1);
  const inUrl = encodeURIComponent(secret.toWellFormed());
  const inGoUrl = inUrl.replace(/[!'()*]/g, (character) => `%${hex(character).toUpperCase()}`);
  const all = new Set([
    secret,
    // Output is cut between lines, so part of a key may be all that is left.
    ...secret
      .split("\n")
      .map((line) => line.trim())
      .filter((line) => line.length >= SHORT),
    quoted,
    quoted.replace(/[<>&]/g, (character) => `\\u00${hex(character)}`),
    inUrl,
    inGoUrl,
    inGoUrl.replaceAll("%20", "+"),
    Buffer.from(secret).toString("base64"),
  ]);
  return [...all].filter((spelling) => spelling.trim() !== "");
}

function hex(character: string): string {
  return character.charCodeAt(0).toString(16);
}
