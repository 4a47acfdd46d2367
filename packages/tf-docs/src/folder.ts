import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import type { MappedMember } from "@corbel/tf-bridge";
import { catalogue } from "./catalogue.ts";
import { type Page, parsePage } from "./page/markdown.ts";

/** A page on disk. */
export interface PageFile {
  readonly section: MappedMember["section"] | "provider";
  /** From the folder that the user named, with `/` between its parts. */
  readonly path: string;
  /** The file's name without its endings. */
  readonly stem: string;
}

/** Where pages are looked for. Of two pages about one member, the first is read. */
const ROOTS = [".", "docs", "website/docs"];
const FOLDERS = new Map<string, PageFile["section"]>([
  ["resources", "resources"],
  ["r", "resources"],
  ["data-sources", "dataSources"],
  ["d", "dataSources"],
  ["functions", "functions"],
  ["ephemeral-resources", "ephemeralResources"],
]);
const ENDING = /(?:\.html)?\.(?:md|markdown)$/i;
const MAX_MEBIBYTES = 4;

/** A Terraform provider's documentation, not yet read. */
export interface ProviderDocs {
  readonly folder: string;
  readonly pages: readonly PageFile[];
}

/**
 * Lists the pages of a provider's documentation.
 * @param folder - The provider's `docs` or `website/docs`, or its repository.
 * @throws DiagnosticError if it has no page of a member, in either layout.
 */
export function findDocs(folder: string): ProviderDocs {
  const pagesIn = (inner: string, section: PageFile["section"]): PageFile[] => {
    const statOf = (path: string) => statSync(join(folder, path), { throwIfNoEntry: false });
    if (!statOf(inner)?.isDirectory()) return [];
    return readdirSync(join(folder, inner))
      .filter((name) => ENDING.test(name) && !name.startsWith("."))
      .sort()
      .map((name) => ({ section, path: posix.join(inner, name), stem: name.replace(ENDING, "") }))
      .filter(({ path }) => statOf(path)?.isFile());
  };
  const roots = statSync(folder).isDirectory() ? ROOTS : [];
  const pages = roots.flatMap((root) => {
    const members = [...FOLDERS].flatMap(([name, section]) => pagesIn(`${root}/${name}`, section));
    // Without members beside it, an index is that of some other documentation.
    if (members.length === 0) return [];
    return [...pagesIn(root, "provider").filter(({ stem }) => stem === "index"), ...members];
  });
  if (pages.length === 0) throw new DiagnosticError(catalogue("no-pages", [], { folder }));
  return { folder, pages };
}

/** Parses a page, or adds a warning that says why it cannot. */
export function readPage(folder: string, page: PageFile, warnings: Diagnostic[]): Page | undefined {
  const file = join(folder, page.path);
  const refuse = (cause: string): undefined => {
    const location = { file, line: 1, column: 1 };
    warnings.push({ ...catalogue("unreadable-page", [], { cause }), location });
  };
  if (statSync(file).size > MAX_MEBIBYTES * 2 ** 20) {
    return refuse(`it is larger than ${MAX_MEBIBYTES} MiB`);
  }
  const bytes = readFileSync(file);
  if (!isUtf8(bytes) || bytes.includes(0)) return refuse("it is not UTF-8 text");
  return (
    parsePage(new TextDecoder().decode(bytes)) ?? refuse("its lists or quotes nest too deeply")
  );
}
