import { Lexer, type Links, type MarkedToken, type Token, type Tokens } from "marked";

/** A piece of a page. Its `text` is Markdown whose inline marks are not yet parsed. */
export type Block =
  | Heading
  | Paragraph
  | Code
  | List
  | { readonly kind: "quote"; readonly blocks: readonly Block[] }
  | { readonly kind: "table"; readonly text: string }
  | { readonly kind: "anchor"; readonly name: string }
  | { readonly kind: "rule" };

export interface Heading {
  readonly kind: "heading";
  readonly depth: number;
  readonly text: string;
}

interface Paragraph {
  readonly kind: "paragraph";
  readonly text: string;
  /** It began with `->`, `~>` or `!>`, for which `text` has a label. */
  readonly isCallout?: boolean;
}

export interface Code {
  readonly kind: "code";
  readonly language: string;
  readonly text: string;
}

export interface List {
  readonly kind: "list";
  /** The number of the first item, in a numbered list. */
  readonly start: number | undefined;
  readonly items: readonly Item[];
}

export interface Item {
  readonly blocks: readonly Block[];
  /** Authors indent by one space to nest an item, although Markdown does not see it so. */
  readonly indent: number;
  readonly line: number;
}

export interface Page {
  readonly blocks: readonly Block[];
  /** The targets of links that are written `[text][label]`. */
  readonly links: Links;
}

const FRONT_MATTER = /^\s*---[ \t]*\n(?:.*\n)*?---[ \t]*(?:\n|$)/;
const CALLOUT = /^[ \t]*[-~!]>[ \t]*/;
const BEFORE_CALLOUT = /\n(?=[ \t]*[-~!]>\s)/;
const ANCHOR = /<a\s+(?:id|name)\s*=\s*["']([^"'<>]*)["']\s*\/?>(?:<\/a>)?/g;
/** The parser recurses once for each level, and a level takes at least a column. */
const TOO_DEEP = /^(?:[ \t]{0,3}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){64}|^[ \t]{400,}[-*+>\d]/m;

/** Gives nothing for a page that nests far deeper than any real one. */
export function parsePage(source: string): Page | undefined {
  const text = source.replace(/\r\n?/g, "\n");
  if (TOO_DEEP.test(text)) return undefined;
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? "";
  const lexer = new Lexer();
  const tokens = lexer.blockTokens(text.slice(frontMatter.length), []);
  return { blocks: blocksOf(tokens, 1 + countLines(frontMatter)), links: lexer.tokens.links };
}

/** Parses links, code spans and emphasis. */
export function parseInline(text: string, links: Links): MarkedToken[] {
  const lexer = new Lexer();
  lexer.tokens.links = links;
  return lexer.inlineTokens(text) as MarkedToken[];
}

/** The text of every heading, paragraph and table, in order. */
export function textOf(blocks: readonly Block[]): string {
  const texts = blocks.map((block) => {
    if (block.kind === "list") return textOf(block.items.flatMap((item) => item.blocks));
    if (block.kind === "quote") return textOf(block.blocks);
    return "text" in block && block.kind !== "code" ? block.text : "";
  });
  return texts.join("\n");
}

/** Code spans in a row, such as "`a`, `b` and `c`". */
export const RUN_OF_SPANS = /`[^`]+`(?:(?:\s*[,/&]|\s+(?:and|or)\b){1,2}\s*`[^`]+`)*/g;

/** What stands between backticks. */
export function codeSpans(text: string): string[] {
  return Array.from(text.matchAll(/`([^`\s]+)`/g), (match) => match[1] as string);
}

function blocksOf(tokens: readonly Token[], firstLine: number): Block[] {
  let line = firstLine;
  return (tokens as MarkedToken[]).flatMap((token) => {
    const blocks = convert(token, line);
    line += countLines(token.raw);
    return blocks;
  });
}

function convert(token: MarkedToken, line: number): Block[] {
  switch (token.type) {
    case "heading":
      // A sentence above a `---` was meant to be followed by a rule.
      if (!token.raw.trimStart().startsWith("#") && /[.:]$|\n|^[-~!]>/.test(token.text)) {
        return [...paragraphs(token.text), { kind: "rule" }];
      }
      return anchored(token.text, (text) => [{ kind: "heading", depth: token.depth, text }]);
    case "paragraph":
    case "text":
      return paragraphs(token.text);
    case "code":
      return [
        { kind: "code", language: /^\w*/.exec(token.lang ?? "")?.[0] ?? "", text: token.text },
      ];
    case "list":
      return [listOf(token, line)];
    case "blockquote":
      return [{ kind: "quote", blocks: blocksOf(token.tokens, line) }];
    case "table":
      return [{ kind: "table", text: token.raw.trim() }];
    case "hr":
      return [{ kind: "rule" }];
    case "html":
      return anchored(token.raw, (html) => {
        // Markdown that follows a tag with no blank line between them is still meant as Markdown.
        const rest = html.replace(/<!--[\s\S]*?(?:-->|$)|<[^<>]*>/g, (tag) =>
          tag.replace(/.+/g, ""),
        );
        if (/^\s*<(?:script|style)/i.test(html) || rest === html) return [];
        return blocksOf(new Lexer().blockTokens(rest.replace(/^ +$/gm, ""), []), line);
      });
    default:
      return [];
  }
}

function listOf(token: Tokens.List, firstLine: number): List {
  let line = firstLine;
  let offset = 0;
  const items = token.items.map(({ raw, tokens }) => {
    const at = Math.max(offset, token.raw.indexOf(raw, offset));
    line += countLines(token.raw.slice(offset, at));
    offset = at;
    return { blocks: blocksOf(tokens, line), indent: raw.search(/\S/), line };
  });
  return { kind: "list", start: token.ordered ? Number(token.start) : undefined, items };
}

function paragraphs(source: string): Block[] {
  return anchored(source, (whole) =>
    whole
      .split(BEFORE_CALLOUT)
      .map(paragraphOf)
      .filter(({ text }) => text !== ""),
  );
}

function paragraphOf(source: string): Paragraph {
  // Two spaces at the end of a line break it, and one means nothing.
  const text = source
    .replace(CALLOUT, "")
    .replace(/(?<! ) \n/g, "\n")
    .trim();
  const [mark] = CALLOUT.exec(source) ?? [];
  if (mark === undefined) return { kind: "paragraph", text };
  const hasLabel = /^(?:\*\*|__|\W*(?:note|warning|important|caution|tip)\b)/i.test(text);
  const label = hasLabel ? "" : mark.includes("!") ? "**Warning:** " : "**Note:** ";
  return { kind: "paragraph", text: label + text, isCallout: true };
}

/** Puts the anchors in a text before the blocks that the rest of it gives. */
function anchored(text: string, toBlocks: (rest: string) => Block[]): Block[] {
  const anchors = Array.from(
    text.matchAll(ANCHOR),
    ([, name = ""]): Block => ({ kind: "anchor", name }),
  );
  return [...anchors, ...toBlocks(text.replace(ANCHOR, ""))];
}

function countLines(text: string): number {
  return text.split("\n").length - 1;
}
