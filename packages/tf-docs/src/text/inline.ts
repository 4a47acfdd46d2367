import type { Links, MarkedToken } from "marked";
import { codeSpans, parseInline, RUN_OF_SPANS } from "../page/markdown.ts";
import { type Context, type Spellings, spanOf } from "./names.ts";

/** What it takes to write one paragraph for Pulumi's readers. */
export interface InlineStyle {
  readonly links: Links;
  rename(word: string, context: Context): Spellings | undefined;
  /** Gives the command that stands for a `terraform import` with its arguments. */
  importCommand(text: string): string | undefined;
  /** No links, emphasis or markup: SDKs print a deprecation message as it is. */
  readonly isPlain?: boolean;
}

/** What follows these words is a value, even where a field has the same name. */
const BEFORE_VALUE =
  /(?:\b(?:values?|options|types?)(?: are| is| include| can be)?(?: one of)?|\ba value of|\bset to|\bdefaults?(?: to| is)?|\b(?:can|must) be(?: one of| either)?|\be\.g\.,?|` (?:is|is not|=|==|of))[:\s]*$/i;
const SNAKE_CASE = /(?<![\w"'/.=<{$:-])[a-z][a-z0-9]*(?:_[a-z0-9]+)+(?![\w"'/=>}-]|\.\w)/g;
const BARE_NAME = new RegExp(
  String.raw`\bterraform (?:apply|plan|destroy|refresh)\b|${SNAKE_CASE.source}`,
  "g",
);
/** Far enough to reach past the target of a link. */
const NEAR = 160;
const TERRAFORM_SITE = "https://www.terraform.io";

/** Rewrites names and links, and leaves every other character as the author wrote it. */
export function renderInline(source: string, style: InlineStyle): string {
  if (!/[`_[<*]|terraform /.test(source)) return source;
  const text = source.replace(/(?<=\w)\\_(?=\w)/g, "_");
  const values = valuesIn(text, style);

  let read = 0;
  const renamed = (word: string, quote: string): string | undefined => {
    const at = Math.max(read, text.indexOf(word, read));
    read = at + word.length;
    const spellings = values.has(word) ? undefined : style.rename(word, around(text, at, read));
    return (
      spellings && (style.isPlain ? quote + spellings.nodejs + quote : spanOf(spellings, quote))
    );
  };
  const all = (tokens: readonly unknown[]): string => (tokens as MarkedToken[]).map(one).join("");

  function one(token: MarkedToken): string {
    switch (token.type) {
      case "codespan": {
        const command = token.text.includes("`") ? undefined : style.importCommand(token.text);
        return command ? `\`${command}\`` : (renamed(token.text, "`") ?? token.raw);
      }
      case "text":
        return token.raw.replace(BARE_NAME, (word) => renamed(word, "") ?? word);
      case "strong":
      case "em": {
        const mark = style.isPlain ? "" : token.raw.slice(0, token.type === "em" ? 1 : 2);
        return mark + all(token.tokens) + mark;
      }
      case "link": {
        if (!token.raw.startsWith("[")) return token.raw;
        const target = style.isPlain ? undefined : targetOf(token.href);
        const label = all(token.tokens);
        // It would lead from Pulumi's command to the manual of Terraform's.
        return target && !label.includes("`pulumi ") ? `[${label}](${target})` : label;
      }
      case "image":
        return /^https?:/.test(token.href) && !style.isPlain
          ? `![${token.text}](${token.href})`
          : token.text;
      case "html":
        return token.raw.startsWith("<!--") ? "" : token.raw;
      default:
        return token.raw;
    }
  }
  try {
    return all(parseInline(text, style.links));
  } catch (error) {
    // Emphasis inside emphasis, thousands deep, is more than the parser's stack holds.
    if (error instanceof RangeError) return source;
    throw error;
  }
}

function around(text: string, start: number, end: number): Context {
  return {
    before: text.slice(Math.max(0, start - NEAR), start),
    after: text.slice(end, end + NEAR),
  };
}

/** The code spans that are only ever values here: after "set to", or among words that name nothing. */
function valuesIn(text: string, style: InlineStyle): Set<string> {
  const values = new Set<string>();
  const names = new Set<string>();
  for (const { 0: run, index } of text.matchAll(RUN_OF_SPANS)) {
    const spans = codeSpans(run);
    const context = around(text, index, index + run.length);
    const unknown = spans.length > 1 ? spans.filter((span) => !style.rename(span, context)) : [];
    const isValue =
      2 * unknown.length > spans.length || BEFORE_VALUE.test(context.before.slice(-32));
    for (const span of spans) (isValue ? values : names).add(span);
    // In "`a` is `b` and `c` is `d`", the run's last word starts another clause.
    const startsClause =
      / and `[^`]+`$/.test(run) && /^\s+(?:is|are|must|can|has)\b/.test(context.after);
    if (startsClause) names.add(spans.at(-1) ?? "");
  }
  for (const name of names) values.delete(name);
  return values;
}

/** A link to another page of the provider, or to a place on this one, would lead nowhere. */
function targetOf(href: string): string | undefined {
  const target = /^\/(?!\/)/.test(href) ? TERRAFORM_SITE + href : href;
  if (!/^(?:https?|mailto):/i.test(target)) return undefined;
  return /[\s()]/.test(target) ? `<${target}>` : target;
}
