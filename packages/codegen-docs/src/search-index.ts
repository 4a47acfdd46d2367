import { kindOf, type NamedType, type PageMember, propertiesOf } from "./members.ts";
import type { SiteContext } from "./pages/page-writer.ts";
import type { Page } from "./site.ts";

/** `min_upper`, `MinUpper` and `minUpper` have one key. `runtime/site.js` does this to a query. */
export function searchKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** As `runtime/site.js` reads it. `types` holds a name, or a name and an anchor that differs. */
type Row = [
  path: string,
  title: string,
  kind: string,
  module: string,
  aliases: string,
  summary: string,
  properties: string[],
  types: (string | [string, string])[],
];

/** A script, since a page that was opened from a folder may load scripts but not fetch data. */
export function searchIndex(
  { pkg, site, markup, languages }: SiteContext,
  summaryOf: (member: PageMember) => string,
): string {
  const typesAt = (page: Page): Row[7] =>
    [...page.types]
      .filter(([type]) => site.homes.get(type) === page)
      .map(([{ name }, anchor]: [NamedType, string]) =>
        anchor === name.toLowerCase() ? name : [name, anchor],
      );

  const rows = site.modules.flatMap(({ name: module, index, members, typePages }) => {
    const row = (page: Page, kind: string, member?: PageMember): Row => {
      const path = page.folder + page.stem + markup.extension;
      if (!member) return [path, page.title, kind, module, "", "", [], typesAt(page)];
      const names = languages.flatMap((language) => language.of(member)?.names ?? []);
      const aliases = [...new Set([member.token, ...names].map(searchKey))].join(" ");
      const properties = [...propertiesOf(member), ...(member === pkg.provider ? pkg.config : [])];
      const distinct = [...new Set(properties.map(({ name }) => name))];
      return [path, page.title, kind, module, aliases, summaryOf(member), distinct, typesAt(page)];
    };
    return [
      row(index, module ? "Module" : "Package"),
      ...[...members].map(([member, page]) => row(page, kindOf(member), member)),
      ...typePages.map((page) => row(page, "Types")),
    ];
  });
  const lines = rows.map((row) => JSON.stringify(row).replaceAll("<", "\\u003c"));
  return `window.searchIndex = [\n${lines.join(",\n")}\n];\n`;
}
