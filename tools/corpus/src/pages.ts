import { posix } from "node:path";
import { runInNewContext } from "node:vm";
import type { Emitter } from "@corbel/codegen";
import { referencePages } from "@corbel/codegen-docs";
import type { Package } from "@corbel/schema";
import MarkdownIt from "markdown-it";

/** Reads Markdown as a site that trusts it would: with its HTML, and with links of any scheme. */
const trusting = Object.assign(new MarkdownIt({ html: true }), { validateLink: () => true });

const OUR_TAGS = new Set(
  `a blockquote body br button code dd details div dl dt em h1 h2 h3 h4 h5 h6 head header hr html i
   input li link main mark meta nav ol p pre s script small span strong summary table tbody td th
   thead title tr ul wbr !doctype`.split(/\s+/),
);
const UNSAFE_PATH = /[^a-z0-9_./-]|(?:^|\/)(?:con|prn|aux|nul|com\d|lpt\d)[./]/;

/** What is wrong with a package's reference pages, in either format. */
export function checkPages(pkg: Package, emitters: readonly Emitter[]): string[] {
  return (["markdown", "html"] as const).flatMap((format) => {
    const files = [...referencePages(pkg, { format, emitters })];
    return findFaults(files.map(({ path, contents }) => [path, String(contents)]));
  });
}

/** Finds broken links, pages that nothing leads to, foreign tags, and paths that a disk may refuse. */
export function findFaults(files: readonly (readonly [path: string, text: string])[]): string[] {
  const faults: string[] = [];
  const places = new Set<string>();
  const links: [from: string, href: string][] = [];
  const add = (place: string): void => {
    if (places.has(place)) faults.push(`${place} is there twice.`);
    places.add(place);
  };

  for (const [path, text] of files) {
    add(path);
    if (UNSAFE_PATH.test(path)) faults.push(`${path} is not a portable name.`);
    if (path.endsWith("search-index.js")) {
      for (const href of searchTargets(text)) links.push(["search", href]);
    }
    if (!/\.(?:md|html)$/.test(path)) continue;
    const html = path.endsWith(".md") ? trusting.render(text) : text;
    for (const [tag, name = ""] of html.matchAll(/<([^/\s>]+)[^>]*>/g)) {
      const isForeign = name === "script" ? !tag.endsWith('assets/site.js">') : !OUR_TAGS.has(name);
      if (isForeign) faults.push(`${path} has the tag ${tag}.`);
      for (const [, key, value = ""] of tag.matchAll(/ ([\w-]+)="([^"]*)"/g)) {
        if (key === "id") add(`${path}#${value}`);
        else if (key === "href" || key === "src") links.push([path, value]);
      }
    }
  }

  const unreached = new Set(
    files.map(([path]) => path).filter((path) => !/^index\.|^assets\//.test(path)),
  );
  for (const [from, href] of links) {
    if (/^(?:https?:\/\/|mailto:)/i.test(href)) continue;
    const target = href.startsWith("#") ? from + href : posix.join(posix.dirname(from), href);
    if (!places.has(target)) faults.push(`${from} links to ${href}, which is not there.`);
    if (from !== "search") unreached.delete(target);
  }
  return [...faults, ...[...unreached].map((path) => `Nothing links to ${path}.`)];
}

type SearchRow = [string, ...unknown[], string[], (string | string[])[]];

/** Every place that a search can lead to. */
function searchTargets(script: string): string[] {
  const rows: SearchRow[] = runInNewContext(script, { window: {} });
  return rows.flatMap((row) => {
    const [path] = row;
    const [properties, types] = row.slice(-2) as [string[], (string | string[])[]];
    const keys = properties.map((name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""));
    const anchors = types.map((type) => (typeof type === "string" ? type.toLowerCase() : type[1]));
    return [
      path,
      ...keys.map((key) => `${path}#property.${key}`),
      ...anchors.map((one) => `${path}#${one}`),
    ];
  });
}
