// The part of HCL that can be converted: blocks, literals, references and text with references in it.
import type { MappedMember } from "@corbel/tf-bridge";

/** Thrown at the first thing that keeps an example as HCL. Its message follows "It". */
export class NotConvertible extends Error {}

export type Expression =
  | { readonly kind: "literal"; readonly value: number | boolean | null }
  | { readonly kind: "text"; readonly parts: readonly (string | Expression)[] }
  | { readonly kind: "tuple"; readonly items: readonly Expression[] }
  | { readonly kind: "object"; readonly body: Body }
  | { readonly kind: "reference"; readonly steps: readonly (string | number)[] };

/** `name = value`, or a block, whose value is an object. */
export interface Setting {
  readonly name: string;
  /** A block's labels. An attribute has none, not even an empty list. */
  readonly labels?: readonly string[];
  readonly value: Expression;
  /** The lines of the comments above it. */
  readonly comments: readonly string[];
}

export type Body = readonly Setting[];

/** By the keyword that declares one. */
export const SECTIONS = new Map<string, MappedMember["section"]>([
  ["resource", "resources"],
  ["data", "dataSources"],
  ["ephemeral", "ephemeralResources"],
]);

const MAX_DEPTH = 32;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };

/** @throws NotConvertible */
export function parseHcl(source: string): Body {
  return new Parser(source, 0).body(/$/y);
}

class Parser {
  readonly #source: string;
  #depth: number;
  #at = 0;

  constructor(source: string, depth: number) {
    this.#source = source;
    this.#depth = depth;
  }

  body(end: RegExp): Body {
    const settings: Setting[] = [];
    for (let comments = this.#skip(); !this.#take(end); comments = this.#skip()) {
      const name = this.#take(/[A-Za-z_][\w-]*|\d+/y)?.[0] ?? this.#quotedName() ?? this.#fail();
      if (this.#take(/[ \t]*[=:]/y)) settings.push({ name, value: this.#expression(), comments });
      else {
        const labels: string[] = [];
        while (!this.#take(/[ \t]*(?=\{)/y)) {
          this.#take(/[ \t]*/y);
          labels.push(this.#take(/[A-Za-z_][\w-]*/y)?.[0] ?? this.#quotedName() ?? this.#fail());
        }
        settings.push({ name, labels, value: this.#expression(), comments });
      }
      // A comment at the end of the line would otherwise be taken for the next setting's.
      if (!this.#take(/[ \t]*,?[ \t]*(?:(?:#|\/\/).*|(?=[\n}])|$)|[ \t]*,/y)) this.#fail();
    }
    return settings;
  }

  #expression(): Expression {
    if (++this.#depth > MAX_DEPTH) throw new NotConvertible("nests too deeply");
    this.#skip();
    const expression = this.#term();
    this.#depth--;
    return expression;
  }

  #term(): Expression {
    if (this.#take(/\{/y)) return { kind: "object", body: this.body(/\}/y) };
    if (this.#take(/\[/y)) return this.#tuple();
    if (this.#take(/"/y)) return this.#text(true);
    const heredoc = this.#take(/<<(-?)(\w+)[ \t]*\n((?:.*\n)*?)[ \t]*\2(?=[ \t]*(?:\n|$))/y);
    if (heredoc) {
      const [, strips, , lines = ""] = heredoc;
      return new Parser(strips ? withoutIndent(lines) : lines, this.#depth).#text(false);
    }
    const number = this.#take(/-?\d+(?:\.\d+)?(?:e[+-]?\d+)?/iy);
    if (number) return { kind: "literal", value: Number(number[0]) };
    const [word] = this.#take(/[A-Za-z_][\w-]*/y) ?? this.#fail();
    if (this.#take(/\(|::/y)) throw new NotConvertible("calls a function");
    if (/^(?:true|false|null)$/.test(word)) return { kind: "literal", value: JSON.parse(word) };
    const steps: (string | number)[] = [word];
    const step = /\.([A-Za-z_][\w-]*)|\["([^"\\$%]*)"\]|\.(\d{1,9})|\[(\d{1,9})\]/y;
    for (let found = this.#take(step); found; found = this.#take(step)) {
      steps.push(found[1] ?? found[2] ?? Number(found[3] ?? found[4]));
    }
    return { kind: "reference", steps };
  }

  #tuple(): Expression {
    const items: Expression[] = [];
    for (this.#skip(); !this.#take(/\]/y); this.#skip()) {
      items.push(this.#expression());
      this.#skip();
      if (!this.#take(/,|(?=\])/y)) this.#fail();
    }
    return { kind: "tuple", items };
  }

  /** Reads to the closing quote, or for a heredoc's lines, where `\` is ordinary, to the end. */
  #text(isQuoted: boolean): Expression {
    const parts: (string | Expression)[] = [];
    const add = (text: string): void => {
      if (typeof parts.at(-1) === "string") parts[parts.length - 1] += text;
      else parts.push(text);
    };
    while (!this.#take(isQuoted ? /"/y : /$/y)) {
      const escaped = this.#take(/\$(\$\{)|%(%\{)/y);
      if (escaped) add(escaped[1] ?? escaped[2] ?? "");
      else if (this.#take(/\$\{/y)) {
        parts.push(this.#expression());
        if (!this.#take(/\s*\}/y)) this.#fail();
      } else if (isQuoted && this.#take(/\\/y)) add(this.#escape());
      else
        add(
          (this.#take(isQuoted ? /[^"\\$%\n]+|[$%](?!\{)/y : /[^$%]+|[$%](?!\{)/y) ??
            this.#fail())[0],
        );
    }
    return { kind: "text", parts };
  }

  #escape(): string {
    const [letter, code] = this.#take(/[nrt"\\]|u((?!d[89a-f])[\da-f]{4})/iy) ?? this.#fail();
    return code
      ? String.fromCharCode(Number.parseInt(code, 16))
      : (ESCAPES[letter] ?? this.#fail());
  }

  #quotedName(): string | undefined {
    return this.#take(/"([^"\\$%\n]*)"/y)?.[1];
  }

  /** Passes over space and comments, and gives the comments' lines. */
  #skip(): string[] {
    const comments: string[] = [];
    const comment = /\s*(?:(?:#|\/\/)(.*)|\/\*([\s\S]*?)\*\/)/y;
    for (let found = this.#take(comment); found; found = this.#take(comment)) {
      comments.push(...(found[1] ?? found[2] ?? "").split("\n").map((line) => line.trim()));
    }
    this.#take(/\s*/y);
    return comments;
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#source);
    if (found) this.#at += found[0].length;
    return found;
  }

  #fail(): never {
    throw new NotConvertible("has more than literals, blocks and references");
  }
}

function withoutIndent(lines: string): string {
  const indents = lines.match(/^[ \t]*(?=\S)/gm) ?? [];
  const least = indents.reduce((most, { length }) => Math.min(most, length), lines.length);
  return lines.replace(new RegExp(`^[ \\t]{0,${least}}`, "gm"), "");
}
