import { load } from "#lazy/yaml";
import { LIMITS } from "../limits.ts";
import type { SourceText } from "./text.ts";
import { type Extent, Tally } from "./yaml-tally.ts";

interface OpenAnchor {
  readonly name: string;
  readonly depth: number;
  readonly offset: number;
  readonly end: () => Extent;
}

/**
 * Splits YAML into its lexemes, and refuses it at the first that is past a limit. That takes a
 * fraction of the time of parsing. Where only the parser could tell, it counts too little, so the
 * limits are checked again on the tree.
 */
export function surveyYaml(source: SourceText): string[] {
  const { CST, Lexer } = load();
  const lexemes: string[] = [];
  const outline = new Outline(source);
  let offset = 0;
  let isScalar = false;
  // In YAML a lone CR ends a line too, but the library does not take it so.
  for (const lexeme of new Lexer().lex(source.text.replace(/\r(?!\n)/g, "\n"))) {
    if (lexemes.push(lexeme) > LIMITS.yamlTokens) {
      const limit = `${LIMITS.yamlTokens} tokens, and JSON can hold more`;
      throw source.limitError(offset, "This YAML file is too large", limit);
    }
    // The lexer announces an unquoted scalar with a marker, which is not in the text.
    const type: string | null = isScalar ? "unquoted" : CST.tokenType(lexeme);
    isScalar = type === "scalar";
    if (isScalar || type === "doc-mode" || type === "flow-error-end") continue;
    outline.next(type, lexeme, offset);
    offset += lexeme.length;
  }
  return lexemes;
}

/** Follows the nesting of a document from its indentation and brackets. */
class Outline {
  readonly #tally: Tally;
  /** The column of each open block collection. */
  readonly #blocks: number[] = [];
  #brackets = 0;
  #lineStart = 0;
  /** Where the node starts that a colon would make a key. */
  #nodeStart: number | undefined;
  readonly #open: OpenAnchor[] = [];
  readonly #anchors = new Map<string, Extent>();
  /** The last scalar's length. It is counted late, since a key belongs to no earlier anchor. */
  #held: number | undefined;

  constructor(source: SourceText) {
    this.#tally = new Tally(source);
  }

  get #depth(): number {
    return this.#blocks.length + this.#brackets;
  }

  next(type: string | null, lexeme: string, offset: number): void {
    if (type === "space" || type === "comment") return;
    if (type === "map-value-ind") this.#entry(this.#nodeStart ?? offset, 0);
    if (this.#held !== undefined) this.#tally.scalar(this.#held);
    this.#held = undefined;
    this.#nodeStart ??= offset;
    switch (type) {
      case "unquoted":
      case "single-quoted-scalar":
      case "double-quoted-scalar":
        this.#held = leastLength(lexeme, type !== "unquoted");
        break;
      case "seq-item-ind":
      case "explicit-key-ind":
        // A sequence is inside a mapping even where both start in one column.
        this.#entry(offset, lexeme === "-" ? 0.5 : 0);
        this.#nodeStart = undefined;
        break;
      case "flow-map-start":
      case "flow-seq-start":
        this.#brackets++;
        this.#tally.collection(this.#depth, offset);
        this.#nodeStart = undefined;
        break;
      case "comma":
      case "flow-map-end":
      case "flow-seq-end":
        this.#endAnchors(this.#depth);
        if (type !== "comma" && this.#brackets > 0) this.#brackets--;
        this.#nodeStart = undefined;
        break;
      case "anchor": {
        const [name, depth] = [lexeme.slice(1), this.#depth];
        this.#anchors.delete(name);
        this.#open.push({ name, depth, offset, end: this.#tally.anchor(depth) });
        break;
      }
      case "alias": {
        const extent = this.#anchors.get(lexeme.slice(1));
        // One less, since what `<<` merges is not inside the mapping.
        if (extent) this.#tally.alias(extent, this.#depth - 1, offset);
        break;
      }
      case "map-value-ind":
        this.#nodeStart = undefined;
    }
    if (lexeme.endsWith("\n")) {
      this.#lineStart = offset + lexeme.length;
      this.#nodeStart = undefined;
    }
  }

  #entry(start: number, inset: number): void {
    // An anchor on a key names only the key.
    while ((this.#open.at(-1)?.offset ?? -1) >= start) this.#open.pop()?.end();
    if (this.#brackets > 0) return;
    const blocks = this.#blocks;
    const column = start - this.#lineStart + inset;
    while ((blocks.at(-1) ?? -1) > column) blocks.pop();
    if (blocks.at(-1) === column) this.#endAnchors(blocks.length);
    else this.#tally.collection(blocks.push(column), start);
  }

  #endAnchors(depth: number): void {
    for (let last = this.#open.at(-1); last && last.depth >= depth; last = this.#open.at(-1)) {
      this.#anchors.set(last.name, last.end());
      this.#open.pop();
    }
  }
}

/** At most the length of the text that a scalar stands for, without decoding it. */
function leastLength(lexeme: string, isQuoted: boolean): number {
  const unescaped = isQuoted ? lexeme.slice(1, -1).replace(/\\[\w\W]\w{0,8}|''/g, "") : lexeme;
  return unescaped.includes("\n")
    ? unescaped.replace(/\s+/g, " ").trim().length
    : unescaped.trim().length;
}
