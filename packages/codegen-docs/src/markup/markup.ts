import type { Language } from "../languages.ts";

/** A link, with its label as plain text. */
export interface Link {
  readonly label: string;
  readonly href: string;
}

/** A word that says how a property behaves. */
export type Mark = "required" | "secret" | "deprecated" | "replaces" | "always set" | "plain";

/** One property or enum value in a list of them. */
export interface Entry {
  /** As plain text: the schema's name, and then each language's where it tells one. */
  readonly name: string;
  readonly names: readonly (string | undefined)[];
  readonly anchor?: string;
  readonly type: string;
  readonly marks: readonly Mark[];
  readonly body: string;
}

/** One of several forms of the same example. */
interface Tab {
  readonly label: string;
  readonly body: string;
}

/** A label and its value. */
export type Pair = readonly [string, string];

/** A whole page. All but `body` is plain text. */
export interface Frame {
  readonly title: string;
  /** What the page is about: `Resource`. */
  readonly kind: string;
  readonly packageTitle: string;
  readonly version: string | undefined;
  /** The way to the site's root: empty, or `../`. */
  readonly root: string;
  /** The indexes above this page. */
  readonly trail: readonly Link[];
  readonly contents: readonly (Link & { readonly level: number })[];
  readonly body: string;
}

/**
 * How a format writes each part of a page. Only `text`, `code`, `codeBlock` and the fields that say
 * so take a schema's own text. Every other string must be one that these functions gave.
 */
export interface Markup {
  readonly extension: string;

  text(text: string): string;
  code(text: string): string;
  link(label: string, href: string): string;
  styled(style: "em" | "strong" | "s", inner: string): string;
  /** Pieces of one line, side by side. */
  joined(parts: readonly string[]): string;
  readonly lineBreak: string;
  /** Text that depends on the reader's language. `write` gets none where there is no choice. */
  chosen(write: (language?: Language) => string): string;

  paragraph(inner: string): string;
  heading(level: number, inner: string, anchor?: string): string;
  codeBlock(text: string, language: string): string;
  quote(blocks: string): string;
  warning(blocks: string): string;
  list(items: readonly string[], start?: number): string;
  /** The first row is the head. */
  table(rows: readonly (readonly string[])[]): string;
  /** A table of labels and values, which needs no head and can fold on a narrow screen. */
  pairs(head: Pair, rows: readonly Pair[]): string;
  readonly rule: string;
  tabs(tabs: readonly Tab[]): string;
  entries(entries: readonly Entry[]): string;
  /** One line for each language, of which a reader needs one. An empty one is left out. */
  languageLines(lines: readonly string[]): string;
  /** Many links, in little room. */
  directory(links: readonly Link[]): string;
  page(frame: Frame): string;
}
