import type { Link, Pair } from "../markup/markup.ts";
import { kindOf, type PageMember } from "../members.ts";
import { isWebAddress, renderSections, summaryOf } from "../prose/prose.ts";
import type { ModulePages, Page, Site } from "../site.ts";
import { writeConfig } from "./member.ts";
import type { PageWriter } from "./page-writer.ts";

/** Writes the first page: the package, its root module, and what each other module holds. */
export function writeHome(writer: PageWriter, { modules: [root, ...others], homes }: Site): void {
  const { markup, pkg } = writer;
  writer.sections(renderSections(writer, pkg.description));
  writeFacts(writer);
  const provider = homes.get(pkg.provider);
  if (provider) {
    const link = markup.link("the provider and its configuration", writer.hrefTo(provider));
    writer.write(markup.paragraph(`Start with ${link}.`));
  } else writeConfig(writer);
  writeModule(writer, root);

  if (others.length > 0) writer.heading(2, "Modules", "modules");
  for (const { name, index, members, typePages } of others) {
    writer.heading(3, name, undefined, writer.hrefTo(index));
    writer.write(markup.directory(linksTo(writer, [...members.values(), ...typePages])));
  }
}

function writeFacts(writer: PageWriter): void {
  const { markup, pkg, languages } = writer;
  const address = (url: string): string =>
    isWebAddress(url) && URL.canParse(url)
      ? markup.link(markup.text(url), encodeURI(url.toWellFormed()).replaceAll("%25", "%"))
      : markup.text(url);
  const fact = (label: string, value: string | undefined, show = markup.text): Pair[] =>
    value ? [[markup.text(label), show(value)]] : [];
  const rows = [
    ...fact("Name", pkg.name, markup.code),
    ...fact("Version", pkg.version),
    ...fact("Publisher", pkg.publisher),
    ...fact("Licence", pkg.license),
    ...fact("Home page", pkg.homepage, address),
    ...fact("Source", pkg.repository, address),
    ...languages.flatMap(({ label, of }) => fact(label, of(pkg.provider)?.from, markup.code)),
  ];
  writer.write(markup.pairs(["Package", ""], rows));
  writer.sections(renderSections(writer, pkg.attribution));
}

/** Lists a module's resources and functions, each with its first sentence. */
export function writeModule(writer: PageWriter, { members, typePages }: ModulePages): void {
  const { markup } = writer;
  const listed = [...members].filter(([member]) => kindOf(member) !== "Provider");
  const row = ([member, page]: [PageMember, Page]): Pair => {
    const notice = member.deprecationMessage ? `${markup.styled("strong", "Deprecated.")} ` : "";
    const summary = markup.text(summaryOf(writer, member.description));
    return [markup.link(markup.text(page.title), writer.hrefTo(page)), notice + summary];
  };

  for (const [kind, title] of [
    ["resource", "Resources"],
    ["function", "Functions"],
  ] as const) {
    const own = listed.filter(([member]) => member.kind === kind);
    if (own.length === 0) continue;
    writer.heading(2, title, title.toLowerCase());
    const rows = own.map(row);
    writer.write(
      rows.some(([, summary]) => summary)
        ? markup.pairs(["Name", "Summary"], rows)
        : markup.directory(
            linksTo(
              writer,
              own.map(([, page]) => page),
            ),
          ),
    );
  }
  if (typePages.length === 0) return;
  writer.heading(2, "Types", "types");
  writer.say("Most types are on the pages that use them. These pages hold the rest.");
  writer.write(markup.directory(linksTo(writer, typePages)));
}

function linksTo(writer: PageWriter, pages: readonly Page[]): Link[] {
  return pages.map((page) => ({ label: page.title, href: writer.hrefTo(page) }));
}
