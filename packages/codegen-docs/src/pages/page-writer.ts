import type { GeneratedFile } from "@corbel/codegen";
import type { Package } from "@corbel/schema";
import type { Language } from "../languages.ts";
import type { Frame, Markup } from "../markup/markup.ts";
import type { NamedType, PageMember } from "../members.ts";
import type { ProseContext, Section } from "../prose/prose.ts";
import { type ModulePages, type Page, type Site, slug, titleOf } from "../site.ts";

/** What all the pages of one run share. */
export interface SiteContext extends Omit<ProseContext, "reference"> {
  readonly pkg: Package;
  readonly site: Site;
}

/** Collects one page's blocks and headings, and makes links from it. */
export class PageWriter implements ProseContext {
  readonly pkg: Package;
  readonly markup: Markup;
  readonly languages: readonly Language[];
  readonly rendered: Map<string, string>;
  readonly page: Page;
  readonly #site: Site;
  readonly #contents: Frame["contents"][number][] = [];
  #body = "";

  constructor({ pkg, site, markup, languages, rendered }: SiteContext, page: Page) {
    this.pkg = pkg;
    this.markup = markup;
    this.languages = languages;
    this.rendered = rendered;
    this.page = page;
    this.#site = site;
  }

  /** Adds blocks that `markup` gave. */
  write(blocks: string): void {
    this.#body += blocks;
  }

  /** Adds a paragraph of plain text. */
  say(text: string): void {
    this.write(this.markup.paragraph(this.markup.text(text)));
  }

  /** Adds a heading, and lists it in the page's contents. With `href`, it is a link. */
  heading(
    level: number,
    label: string,
    anchor = this.page.anchors.claim(slug(label)),
    href?: string,
  ): void {
    const { markup } = this;
    const text = markup.text(label);
    this.#contents.push({ level, label, href: `#${anchor}` });
    this.write(markup.heading(level, href ? markup.link(text, href) : text, anchor));
  }

  sections(sections: readonly Section[]): void {
    for (const { title, body } of sections) {
      if (title) this.heading(2, title);
      this.write(body);
    }
  }

  hrefTo({ folder, stem }: Page): string {
    const way = folder === this.page.folder ? "" : this.#root + folder;
    return way + stem + this.markup.extension;
  }

  /** Where a member is described: on this page if it can be. Another package's has no place. */
  hrefOf(member: PageMember | NamedType): string | undefined {
    const here = this.page.types.get(member as NamedType);
    if (here) return `#${here}`;
    const home = this.#site.homes.get(member);
    const anchor = home?.types.get(member as NamedType);
    return home && this.hrefTo(home) + (anchor ? `#${anchor}` : "");
  }

  reference(target: string, language?: Language): { name: string; href?: string } | undefined {
    const { member, property } = this.pkg.docReferences.get(target) ?? {};
    if (!member || member.kind === "absent" || member.kind === "hand-written") return undefined;
    const own = member.package === this.pkg ? language?.of(member) : undefined;
    const name =
      property === undefined
        ? (own?.names[0] ?? member.name)
        : (own?.properties?.find((one) => one.property.name === property)?.name ?? property);
    return { name, href: this.hrefOf(member) };
  }

  finish(kind: string, module: ModulePages): GeneratedFile {
    const { pkg, page, markup } = this;
    const above = new Set([this.#site.modules[0].index, module.index]);
    above.delete(page);
    const contents = markup.page({
      title: page.title,
      kind,
      packageTitle: titleOf(pkg),
      version: pkg.version,
      root: this.#root,
      trail: [...above].map((index) => ({ label: index.title, href: this.hrefTo(index) })),
      contents: this.#contents,
      body: this.#body,
    });
    return { path: page.folder + page.stem + markup.extension, contents };
  }

  get #root(): string {
    return this.page.folder && "../";
  }
}
