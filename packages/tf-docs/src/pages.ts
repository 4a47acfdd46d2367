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
 * Any other page goes to the members in its headings, or else to those in its examples that it can
 * be about.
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
  const others = pages
    .filter(({ file }) => !matched.has(file))
    .map((one) => ({ ...one, ...namesOn(one.page, one.file) }));
  for (const { page, file, inHeadings } of others) {
    for (const name of inHeadings) {
      if (claim(file, [name], page) || unwanted.has(name)) matched.add(file);
    }
  }
  for (const { page, file, inExamples } of others) {
    const ownNames = [`${prefix}_${file.stem}`, file.stem];
    // It shows what it is named after, so the others are only used.
    if (ownNames.some((name) => inExamples.includes(name))) continue;
    const memberNamed = (name: string) => byName.get(`${file.section} ${name}`);
    const free = inExamples.filter((name) => isFree(memberNamed(name)));
    const family = free.filter((name) => ownNames.some((own) => name.startsWith(`${own}_`)));
    // Such a page is most likely about the member that this version of the provider lacks.
    const hasStranger = inExamples.some(
      (name) => name.startsWith(`${prefix}_`) && !memberNamed(name) && !unwanted.has(name),
    );
    const only = free.length === 1 && !hasStranger && !matched.has(file) ? free : [];
    for (const name of family.length > 0 ? family : only) {
      if (claim(file, [name], page)) matched.add(file);
    }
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
