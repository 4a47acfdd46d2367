import type { MappedMember, MappedPackage } from "@corbel/tf-bridge";
import { SECTIONS } from "./examples/hcl.ts";
import type { PageFile } from "./folder.ts";
import type { Page } from "./page/markdown.ts";
import { plain } from "./page/outline.ts";

/** A page that has been read. */
export interface NamedPage extends Page {
  readonly path: string;
}

/** Which page is whose. */
export interface AssignedPages {
  readonly provider: NamedPage | undefined;
  readonly byMember: ReadonlyMap<MappedMember, NamedPage>;
  readonly unmatched: readonly string[];
}

/**
 * A page belongs to the member that its file is named after, with or without the provider's prefix.
 * Any other page goes to the members in its headings, or else to the one in its examples that still
 * has no page.
 */
export function assignPages(
  { members, prefix, leftOut }: MappedPackage,
  files: readonly PageFile[],
  read: (file: PageFile) => Page | undefined,
): AssignedPages {
  const byName = new Map(members.map((one) => [`${one.section} ${one.terraformName}`, one]));
  const byMember = new Map<MappedMember, NamedPage>();
  const unwanted = new Set(leftOut);
  const pages: { page: NamedPage; file: PageFile }[] = [];
  const isFree = (member: MappedMember | undefined): member is MappedMember =>
    member !== undefined && !byMember.has(member);
  const claim = ({ section }: PageFile, names: readonly string[], page: NamedPage): boolean => {
    const member = names.map((name) => byName.get(`${section} ${name}`)).find(Boolean);
    if (!isFree(member)) return false;
    byMember.set(member, page);
    return true;
  };

  const matched = new Set<PageFile>();
  for (const file of files) {
    const names = [`${prefix}_${file.stem}`, file.stem];
    const parsed = names.some((name) => unwanted.has(name)) ? undefined : read(file);
    if (!parsed) continue;
    const page = { ...parsed, path: file.path };
    pages.push({ page, file });
    if (file.section === "provider" || claim(file, names, page)) matched.add(file);
  }
  for (const { page, file } of pages.filter((one) => !matched.has(one.file))) {
    const { inHeadings, inExamples } = namesOn(page, file);
    const claimed = inHeadings.filter((name) => claim(file, [name], page) || unwanted.has(name));
    const free = inExamples.filter((name) => isFree(byName.get(`${file.section} ${name}`)));
    if (claimed.length > 0 || (free.length === 1 && claim(file, free, page))) matched.add(file);
  }
  return {
    provider: pages.find(({ file }) => file.section === "provider")?.page,
    byMember,
    unmatched: pages.filter(({ file }) => !matched.has(file)).map(({ file }) => file.path),
  };
}

/** The names in the title or that make a whole heading, and those that the examples declare. */
function namesOn(
  { blocks }: Page,
  { section }: PageFile,
): Record<"inHeadings" | "inExamples", string[]> {
  const [title = "", ...others] = blocks.flatMap((one) =>
    one.kind === "heading" ? plain(one.text) : [],
  );
  const code = blocks.flatMap((one) => (one.kind === "code" ? one.text : [])).join("\n");
  const declared = [...code.matchAll(/^(\w+) +"(\w+)"/gm)].filter(
    ([, keyword = ""]) => SECTIONS.get(keyword) === section,
  );
  return {
    inHeadings: [
      ...(title.match(/\w+_\w+/g) ?? []),
      ...others.filter((text) => /^\w+_\w+$/.test(text)),
    ],
    inExamples: [...new Set(declared.map(([, , name = ""]) => name))],
  };
}
