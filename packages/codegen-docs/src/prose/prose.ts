import { resolveReferences, resolveSpans } from "@corbel/codegen";
import type { Env } from "markdown-it";
import type { Language } from "../languages.ts";
import type { Markup } from "../markup/markup.ts";
import { type Node, parseBlocks, parseInline, withoutMarkers } from "./parse.ts";
import { fenceLanguage, gatherChoices } from "./tabs.ts";

/** What a description needs from the page that it is on. */
export interface ProseContext {
  readonly markup: Markup;
  readonly languages: readonly Language[];
  /** Short descriptions that were written before, since many properties and pages share one. */
  readonly rendered: Map<string, string>;
  /** What `{{% ref TARGET %}}` names, and where that is described. */
  reference(target: string, language?: Language): { name: string; href?: string } | undefined;
}

/** A part of a description, from one main heading to the next. The first has no title. */
export interface Section {
  /** As plain text. */
  readonly title: string;
  readonly body: string;
}

/** One line that means the same as Markdown and as text. Most descriptions are such. */
const PLAIN = /^[A-Za-z](?:[A-Za-z\d .,;'"()/=-]|:(?!\/))*\n?$/;
/** Other schemes can run code, and a relative link was written for some other site. */
const WEB_ADDRESS = /^(?:https?:\/\/[^/]|mailto:)/i;
const REFERENCE = /(\{\{% *ref +[^\s{}]+ *%\}\})/;

/** Whether a link to `url` is safe, and can lead somewhere from our pages. */
export function isWebAddress(url: string): boolean {
  return WEB_ADDRESS.test(url);
}

/** A short description, such as a property's. Its headings become bold lines. */
export function renderProse(context: ProseContext, description: string | undefined): string {
  const { markup } = context;
  if (!description) return "";
  if (PLAIN.test(description)) return markup.paragraph(markup.text(description.trim()));
  const known = context.rendered.get(description);
  if (known !== undefined) return known;
  const { blocks, env } = parseBlocks(description);
  const text = new Renderer(context, env, false).blocks(blocks);
  // A reference's link depends on the page.
  if (!REFERENCE.test(description)) context.rendered.set(description, text);
  return text;
}

/** A page's description, cut at its first- and second-level headings. */
export function renderSections(context: ProseContext, description = ""): Section[] {
  const { blocks, env } = parseBlocks(description);
  const renderer = new Renderer(context, env, true);
  const parts = [{ title: "", blocks: [] as Node[] }];
  const inTabs = new Set(
    gatherChoices(blocks, context.languages)
      .filter((part) => Array.isArray(part))
      .flatMap((choices) => choices.flatMap((choice) => choice.blocks)),
  );
  for (const block of blocks) {
    const isTitle = /^h[12]$/.test(block.token.tag) && !inTabs.has(block);
    if (isTitle) parts.push({ title: renderer.plain(block), blocks: [] });
    else parts.at(-1)?.blocks.push(block);
  }
  return parts.map(({ title, blocks }) => ({ title, body: renderer.blocks(blocks) }));
}

/** The first sentence of a description, as plain text. */
export function summaryOf(context: ProseContext, description = ""): string {
  // Examples can be a hundred times as long as the text before them.
  const { blocks, env } = parseBlocks(description.split(/^(?:## |```)/m, 1)[0] as string);
  const first = blocks.find(({ token }) => token.type === "paragraph_open");
  const text = first ? new Renderer(context, env, false).plain(first) : "";
  const [sentence = ""] = text.split(/(?<=\w\w[.!?]) (?=[A-Z])/, 1);
  return sentence.length > 200 ? `${sentence.slice(0, 200).replace(/ \S*$/, "")}…` : sentence;
}

/** Writes parsed Markdown anew, so that nothing reaches a page but what `Markup` can say. */
class Renderer {
  readonly #context: ProseContext;
  readonly #env: Env;
  readonly #hasHeadings: boolean;

  constructor(context: ProseContext, env: Env, hasHeadings: boolean) {
    this.#context = context;
    this.#env = env;
    this.#hasHeadings = hasHeadings;
  }

  blocks(blocks: readonly Node[]): string {
    const { markup, languages } = this.#context;
    const parts = gatherChoices(blocks, languages).map((part) => {
      if (!Array.isArray(part)) return this.#block(part);
      const tabs = part.map(({ label, blocks }) => ({
        label,
        body: blocks.map((block) => this.#block(block)).join(""),
      }));
      // A lone block of YAML is more often data than a program.
      const isData = tabs.length === 1 && tabs[0]?.label === "YAML";
      return isData ? tabs[0]?.body : markup.tabs(tabs);
    });
    return parts.join("");
  }

  /** The words of a paragraph or a heading. */
  plain(block: Node): string {
    const words = ({ token, children }: Node): string =>
      token.type.endsWith("break") ? " " : token.content || children.map(words).join("");
    const nodes = this.#parse(block.children[0]?.token.content ?? "");
    return this.#withNames(nodes.map(words).join("")).trim();
  }

  #block(block: Node): string {
    const { markup } = this.#context;
    const { token, children } = block;
    switch (token.type) {
      case "heading_open": {
        const inner = this.#textOf(block);
        if (this.#hasHeadings) return markup.heading(Math.max(3, Number(token.tag[1])), inner);
        return markup.paragraph(inner && markup.styled("strong", inner));
      }
      case "fence":
      case "code_block": {
        const code = this.#withNames(resolveSpans(token.content, ""));
        return markup.codeBlock(code.trimEnd(), fenceLanguage(block));
      }
      case "blockquote_open":
        return markup.quote(this.blocks(children));
      case "bullet_list_open":
      case "ordered_list_open": {
        const items = children.map((item) => this.blocks(item.children));
        return markup.list(
          items,
          token.tag === "ol" ? Number(token.attrGet("start") ?? 1) : undefined,
        );
      }
      case "table_open": {
        const rows = children.flatMap((group) => group.children);
        return markup.table(rows.map((row) => row.children.map((cell) => this.#textOf(cell))));
      }
      case "hr":
        return markup.rule;
      default:
        return markup.paragraph(this.#textOf(block));
    }
  }

  #textOf(block: Node): string {
    const text = block.children[0]?.token.content ?? "";
    const write = (language?: Language): string =>
      this.#inline(this.#parse(text, language), language, false);
    const differs = text.includes("<span pulumi-lang-") || REFERENCE.test(text);
    return differs ? this.#context.markup.chosen(write) : write();
  }

  #parse(text: string, language?: Language): Node[] {
    return parseInline(resolveSpans(withoutMarkers(text), language?.id ?? ""), this.#env);
  }

  #withNames(text: string, language?: Language): string {
    const nameOf = (target: string) => this.#context.reference(target, language)?.name;
    return resolveReferences(text, { nameOf });
  }

  #inline(nodes: readonly Node[], language: Language | undefined, inLink: boolean): string {
    const { markup } = this.#context;
    const linked = (label: string, url: unknown): string =>
      !inLink && isWebAddress(String(url)) ? markup.link(label, String(url)) : label;

    const parts = nodes.flatMap(({ token, children }) => {
      switch (token.type) {
        case "code_inline":
          return markup.code(this.#withNames(token.content, language));
        case "em_open":
        case "strong_open":
        case "s_open":
          return markup.styled(token.tag as "em", this.#inline(children, language, inLink));
        case "link_open":
          return linked(this.#inline(children, language, true), token.attrGet("href"));
        case "image":
          // A link, since the pages load nothing from elsewhere.
          return linked(markup.text(token.content || "image"), token.attrGet("src"));
        case "softbreak":
          return " ";
        case "hardbreak":
          return markup.lineBreak;
        default:
          return token.content
            .split(REFERENCE)
            .map((part, at) =>
              at % 2 ? this.#reference(part, language, inLink) : markup.text(part),
            );
      }
    });
    return markup.joined(parts);
  }

  #reference(shortcode: string, language: Language | undefined, inLink: boolean): string {
    const { markup } = this.#context;
    let href: string | undefined;
    const nameOf = (target: string): string | undefined => {
      const found = this.#context.reference(target, language);
      href = found?.href;
      return found?.name;
    };
    const name = markup.code(resolveReferences(shortcode, { nameOf }));
    return href && !inLink ? markup.link(name, href) : name;
  }
}
