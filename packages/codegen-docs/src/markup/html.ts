import { cleanText } from "@corbel/codegen";
import type { Language } from "../languages.ts";
import { ASSETS, slug } from "../site.ts";
import type { Entry, Frame, Link, Markup } from "./markup.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function text(raw: string): string {
  if (/^[\w .,]*$/.test(raw)) return raw;
  return cleanText(raw).replace(/[&<>"]/g, (found) => ENTITIES[found] as string);
}

function link(label: string, href: string): string {
  return `<a href="${text(href)}">${label}</a>`;
}

function plainLink({ label, href }: Link): string {
  return link(text(label), href);
}

/** The outline is narrow, and a long name should wrap between its words. */
function outlineLink({ label, href }: Link): string {
  const words = label.length > 24 ? label.split(/(?<=[a-z])(?=[A-Z])/) : [label];
  return link(words.map(text).join("<wbr>"), href);
}

function each<T>(items: readonly T[], write: (item: T, index: number) => string): string {
  return items.map(write).join("");
}

/** The rules that hide what belongs to the languages that the reader has not chosen. */
export function languageRules(languages: readonly Language[]): string {
  return each(languages, ({ id }) => {
    const key = `"${encodeURIComponent(id)}"`;
    return `[data-language=${key}] [data-for]:not([data-for~=${key}]) { display: none; }\n`;
  });
}

/** Pages that hold every language's names. The style sheet shows those of one. */
export function htmlMarkup(languages: readonly Language[]): Markup {
  const keys = languages.map(({ id }) => encodeURIComponent(id));

  /** Takes one text for each language, and writes each distinct one once. */
  const variants = (texts: readonly string[]): string => {
    const users = new Map<string, string>();
    for (const [at, inner] of texts.entries()) {
      users.set(inner, users.has(inner) ? `${users.get(inner)} ${keys[at]}` : `${keys[at]}`);
    }
    if (users.size === 1) return texts[0] as string;
    let all = "";
    for (const [inner, names] of users) all += `<span data-for="${names}">${inner}</span>`;
    return all;
  };

  const entry = ({ name, names, anchor, type, marks, body }: Entry): string => {
    const shown = variants(names.map((own) => text(own || name))) || text(name);
    const badges = each(marks, (mark) => ` <mark class="${slug(mark)}">${mark}</mark>`);
    const id = anchor ? ` id="${text(anchor)}"` : "";
    return `<dt${id}><code>${shown}</code> <i>${type}</i>${badges}</dt><dd>${body}</dd>\n`;
  };

  const switcher = each(
    languages,
    ({ label }, at) => `<button type="button" value="${keys[at]}">${text(label)}</button>`,
  );

  return {
    extension: ".html",
    text,
    code: (raw) => `<code>${text(raw)}</code>`,
    link,
    styled: (style, inner) => `<${style}>${inner}</${style}>`,
    joined: (parts) => parts.join(""),
    lineBreak: "<br>",
    chosen: (write) => (languages.length > 0 ? variants(languages.map(write)) : write()),
    paragraph: (inner) => inner && `<p>${inner}</p>\n`,
    heading: (level, inner, anchor) =>
      `<h${level}${anchor ? ` id="${anchor}"` : ""}>${inner}</h${level}>\n`,
    codeBlock: (body, language) =>
      `<pre><code${language && ` class="language-${language}"`}>${text(body)}</code></pre>\n`,
    quote: (blocks) => `<blockquote>${blocks}</blockquote>\n`,
    warning: (blocks) => `<div class="warning">${blocks}</div>\n`,
    list(items, start) {
      const inner = each(items, (blocks) => `<li>${blocks}</li>`);
      return start === undefined ? `<ul>${inner}</ul>\n` : `<ol start="${start}">${inner}</ol>\n`;
    },
    table(rows) {
      const inner = each(rows, (row, at) => {
        const tag = at === 0 ? "th" : "td";
        return `<tr>${each(row, (cell) => `<${tag}>${cell}</${tag}>`)}</tr>\n`;
      });
      return `<div class="table"><table>${inner}</table></div>\n`;
    },
    pairs: (_head, rows) =>
      `<table class="pairs">${each(rows, ([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>\n`)}</table>\n`,
    rule: "<hr>\n",
    tabs(tabs) {
      const buttons = each(
        tabs,
        ({ label }) => `<button type="button" role="tab">${text(label)}</button>`,
      );
      const panels = each(
        tabs,
        ({ label, body }) => `<div role="tabpanel" aria-label="${text(label)}">${body}</div>`,
      );
      return `<div class="tabs"><div role="tablist">${buttons}</div>${panels}</div>\n`;
    },
    entries: (entries) => `<dl>\n${each(entries, entry)}</dl>\n`,
    languageLines: (lines) =>
      lines.some(Boolean) ? `<p class="names">${variants(lines)}</p>\n` : "",
    directory: (links) =>
      `<ul class="directory">${each(links, (one) => `<li>${plainLink(one)}</li>`)}</ul>\n`,
    page: (frame) => page(frame, keys[0] ?? "", switcher),
  };
}

function page(frame: Frame, language: string, switcher: string): string {
  const { title, kind, packageTitle, version, root, trail, contents, body } = frame;
  const outline = each(
    contents,
    (one) => `<li class="level-${one.level}">${outlineLink(one)}</li>`,
  );
  const above = each(trail, (one) => `${plainLink(one)} / `);
  return `<!doctype html>
<html lang="en" data-language="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${text(trail.length > 0 ? `${title} · ${packageTitle}` : title)}</title>
<link rel="stylesheet" href="${root}${ASSETS}/site.css">
<script src="${root}${ASSETS}/site.js"></script>
</head>
<body>
<header>
<a class="home" href="${root}index.html">${text(packageTitle)} <small>${text(version ?? "")}</small></a>
<div class="search" role="search"><input type="search" placeholder="Search" aria-label="Search" autocomplete="off" spellcheck="false"><div class="results" aria-live="polite" hidden></div></div>
<div class="languages" role="group" aria-label="Language">${switcher}</div>
</header>
<div class="columns">
<nav aria-label="On this page">${outline && `<details><summary>On this page</summary><ul>${outline}</ul></details>`}</nav>
<main id="content">
<p class="trail">${above}${text(kind)}</p>
<h1>${text(title)}</h1>
${body}</main>
</div>
</body>
</html>
`;
}
