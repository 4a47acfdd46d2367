import type { Block, Code, Page } from "../page/markdown.ts";
import { fenced, renderBlocks } from "./blocks.ts";
import { importCommands, type TokenOf } from "./imports.ts";
import { type InlineStyle, renderInline } from "./inline.ts";
import type { Place, Renamer } from "./names.ts";

/** What a `Writer` needs to know of the package. */
export interface WriterContext {
  readonly links: Page["links"];
  readonly renamer: Renamer;
  readonly tokenOf: TokenOf;
  /** Gives an example as Markdown, converted or not. */
  example(hcl: string): string;
}

const HCL_FENCES = new Set(["hcl", "terraform", "tf"]);
const LOOKS_LIKE_HCL =
  /^[ \t]*(?:(?:resource|data|ephemeral|provider|variable|output|module) +"|(?:terraform|locals) *\{)/m;

/** Writes the pieces of one page as Pulumi descriptions. */
export class Writer {
  readonly #context: WriterContext;

  constructor(context: WriterContext) {
    this.#context = context;
  }

  blocks(blocks: readonly Block[], place: Place): string {
    const style = this.#style(place);
    return renderBlocks(blocks, {
      inline: (text) => renderInline(text, style),
      code: (block) => this.#code(block),
    });
  }

  /** For a description from the provider's schema, which need not be Markdown, so only names change. */
  names(text: string, place: Place): string {
    return text.includes("```") ? text : renderInline(text, this.#style(place));
  }

  plain(text: string, place: Place): string {
    return renderInline(text, { ...this.#style(place), isPlain: true });
  }

  #style(place: Place): InlineStyle {
    const { links, renamer, tokenOf } = this.#context;
    return {
      links,
      rename: (word, context) => renamer.rename(word, place, context),
      importCommand: (text) => importCommands(text, tokenOf),
    };
  }

  #code({ language, text }: Code): string {
    const commands = importCommands(text, this.#context.tokenOf, "$ ");
    if (commands) return fenced("sh", commands);
    const isHcl =
      HCL_FENCES.has(language.toLowerCase()) || (language === "" && LOOKS_LIKE_HCL.test(text));
    return isHcl ? this.#context.example(text) : fenced(language, text);
  }
}
