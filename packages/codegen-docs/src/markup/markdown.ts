import { cleanText } from "@corbel/codegen";
import type { Language } from "../languages.ts";
import type { Entry, Markup } from "./markup.ts";

/**
 * `_` inside a word and `&` outside an entity mean nothing, so they stay easy to read. Site generators
 * take `{` for attributes, templates or JavaScript, and `$` for a formula.
 */
const SPECIAL = /[\\`*[\]|~<{$]|(?<![a-z\d])_|_(?![a-z\d])|&(?=#?\w+;)|(?<=\])\(|[!#]$/gi;
/**
 * What would do harm if a reader of Markdown did not take it for code. Readers differ there: a bare
 * `www.` address can swallow the opening backtick, a cell can end at `\\|`, and templates run first.
 */
const UNSAFE_IN_TICKS = /<|\]\(|\\\||\{[{%]/;
const STYLES = { em: "*", strong: "**", s: "~~" };

function oneLine(raw: string): string {
  return cleanText(raw).replace(/[\n\t]/g, " ");
}

function text(raw: string): string {
  if (/^[a-z\d .,]*$/i.test(raw)) return raw;
  const escaped = oneLine(raw).replace(SPECIAL, (found) => (found === "<" ? "&lt;" : `\\${found}`));
  // A backslash hides neither `<` from every reader of Markdown, nor `{%` from a template.
  return escaped.replace(/\\\{(?=%|$)/g, "&#123;");
}

/** A run of backticks that `inner` cannot close. */
function ticksAround(inner: string, least: number): string {
  const runs = inner.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}

function code(raw: string): string {
  if (/^[\w.]+$/.test(raw)) return `\`${raw}\``;
  const inner = oneLine(raw) || " ";
  if (UNSAFE_IN_TICKS.test(inner)) return `<code>${text(inner)}</code>`;
  const ticks = ticksAround(inner, 1);
  const pad = /^[` ]|[` ]$/.test(inner) && inner.trim() ? " " : "";
  return ticks + pad + inner + pad + ticks;
}

/** Where two pieces of code touched, their backticks would pair up in some other way. */
function joined(parts: readonly string[]): string {
  return parts
    .filter(Boolean)
    .map((part, at, all) => (part[0] === "`" && all[at - 1]?.endsWith("`") ? ` ${part}` : part))
    .join("");
}

/** The stars count only where they touch a word, so spaces at the ends stay outside them. */
function styled(style: keyof typeof STYLES, inner: string): string {
  const core = inner.trim();
  return core ? inner.replace(core, () => STYLES[style] + core + STYLES[style]) : inner;
}

function link(label: string, href: string): string {
  return `[${label}](${href.replaceAll("(", "%28").replaceAll(")", "%29")})`;
}

/** Keeps the start of each line from opening a heading, a quote or a list. */
function paragraph(inner: string): string {
  const lines = inner.trim().replace(/^ *(?:(\d+)(?=[.)](?: |$))|(?=[#>+=:-]))/gm, "$1\\");
  return lines && `${lines}\n\n`;
}

function item(marker: string, blocks: string): string {
  const indent = " ".repeat(marker.length);
  return `${marker}${blocks.trimEnd().replace(/\n(?!\n)/g, `\n${indent}`)}\n\n`;
}

function quote(blocks: string): string {
  return `> ${blocks.trimEnd().replaceAll("\n", "\n> ")}\n\n`;
}

function table([head = [], ...body]: readonly (readonly string[])[]): string {
  // A table splits at `|` even inside code.
  const cell = (inner: string): string => inner.replace(/\\?\|/g, "\\|");
  const rows = [head, head.map(() => "---"), ...body];
  return `${rows.map((row) => `| ${row.map(cell).join(" | ")} |\n`).join("")}\n`;
}

/** GitHub's Markdown. The only HTML in it is anchors, `<code>`, and `<details>` in place of tabs. */
export function markdownMarkup(languages: readonly Language[]): Markup {
  const labels = languages.map(({ label }) => text(label));

  const entry = ({ name, names, type, marks, body }: Entry): string => {
    let head = `**${code(name)}** ${type}`;
    for (const mark of marks) head += ` · **${mark}**`;
    const others = names.flatMap((own, at) =>
      own && own !== name ? `${labels[at]} ${code(own)}` : [],
    );
    return item("- ", `${head}${others.length > 0 ? `  \n${others.join(" · ")}` : ""}\n\n${body}`);
  };

  return {
    extension: ".md",
    text,
    code,
    link,
    styled,
    joined,
    lineBreak: "  \n",
    chosen: (write) => write(),
    paragraph,
    heading: (level, inner, anchor) =>
      `${anchor ? `<a id="${anchor}"></a>\n\n` : ""}${"#".repeat(level)} ${inner.replaceAll("\n", "")}\n\n`,
    codeBlock(body, language) {
      const fence = ticksAround(body, 3);
      return `${fence}${language}\n${body}\n${fence}\n\n`;
    },
    quote,
    warning: quote,
    // Not `-`, or a description's list would run on into the entries that follow it.
    list: (items, start) =>
      items.map((blocks) => item(start === undefined ? "+ " : `${start}. `, blocks)).join(""),
    table,
    pairs: (head, rows) => table([head, ...rows]),
    rule: "---\n\n",
    tabs: (tabs) =>
      tabs
        .map(({ label, body }, at) => {
          const summary = `<summary>${oneLine(label).replaceAll("<", "&lt;")}</summary>`;
          return `<details${at === 0 ? " open" : ""}>${summary}\n\n${body}</details>\n\n`;
        })
        .join(""),
    entries: (entries) => entries.map(entry).join(""),
    languageLines: (lines) =>
      paragraph(lines.flatMap((line, at) => (line ? `${labels[at]}: ${line}` : [])).join("  \n")),
    directory: (links) =>
      paragraph(links.map(({ label, href }) => link(text(label), href)).join(" ·\n")),
    page({ title, kind, trail, body }) {
      const above = trail.map(({ label, href }) => link(text(label), href)).join(" / ");
      const place = paragraph(above ? `${text(kind)} in ${above}` : text(kind));
      return `# ${text(title)}\n\n${place}${body.trimEnd()}\n`;
    },
  };
}
