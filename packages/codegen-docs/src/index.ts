import { type Emitter, type GeneratedFile, readRuntime } from "@corbel/codegen";
import type { Package } from "@corbel/schema";
import { languageOf } from "./languages.ts";
import { htmlMarkup, languageRules } from "./markup/html.ts";
import { markdownMarkup } from "./markup/markdown.ts";
import { kindOf } from "./members.ts";
import { writeHome, writeModule } from "./pages/indexes.ts";
import { writeMember } from "./pages/member.ts";
import { PageWriter, type SiteContext } from "./pages/page-writer.ts";
import { writeTypes } from "./pages/types.ts";
import { summaryOf } from "./prose/prose.ts";
import { searchIndex } from "./search-index.ts";
import { ASSETS, type ModulePages, type Page, planSite } from "./site.ts";

/** What `referencePages` makes. */
export interface PageOptions {
  /** `markdown`, the default, or `html` for a site that works from a folder. */
  readonly format?: "markdown" | "html" | undefined;
  /** The languages whose names are shown. With none, the pages show the schema's own. */
  readonly emitters?: readonly Emitter[] | undefined;
}

/**
 * A package's reference pages, for `writeTree`. They are made one at a time as they are read, and
 * are the same on every machine. The first page is `index.md` or `index.html`.
 */
export function* referencePages(pkg: Package, options: PageOptions = {}): Iterable<GeneratedFile> {
  const { format, emitters = [] } = options;
  const languages = emitters.map((emitter) => languageOf(emitter, pkg));
  const markup = (format === "html" ? htmlMarkup : markdownMarkup)(languages);
  const context = { pkg, site: planSite(pkg), markup, languages, rendered: new Map() };
  for (const module of context.site.modules) yield* modulePages(context, module);
  if (format === "html") yield* assets(context);
}

function* modulePages(context: SiteContext, module: ModulePages): Iterable<GeneratedFile> {
  const written = (page: Page, kind: string, write: (writer: PageWriter) => void) => {
    const writer = new PageWriter(context, page);
    write(writer);
    return writer.finish(kind, module);
  };
  yield module.name === ""
    ? written(module.index, "Reference", (writer) => writeHome(writer, context.site))
    : written(module.index, "Module", (writer) => writeModule(writer, module));
  for (const [member, page] of module.members) {
    yield written(page, kindOf(member), (writer) => writeMember(writer, member));
  }
  for (const page of module.typePages) {
    yield written(page, "Types", (writer) => writeTypes(writer, 2));
  }
}

function* assets(context: SiteContext): Iterable<GeneratedFile> {
  // The path is the same from `src` and from `dist`.
  for (const [name, text] of readRuntime(new URL("../runtime", import.meta.url), /\.(?:css|js)$/)) {
    const rules = name.endsWith(".css") ? languageRules(context.languages) : "";
    yield { path: `${ASSETS}/${name}`, contents: text + rules };
  }
  const home = new PageWriter(context, context.site.modules[0].index);
  const contents = searchIndex(context, ({ description }) => summaryOf(home, description));
  yield { path: `${ASSETS}/search-index.js`, contents };
}
