import { type Entry, entriesIn, entriesOf } from "./entry.ts";
import type { Block, Heading, List } from "./markdown.ts";

/** A heading in the part of a page that lists arguments and attributes. */
export interface Topic {
  readonly text: string;
  /** The names by which links reach it. */
  readonly anchors: readonly string[];
  readonly depth: number;
  readonly parent: Topic | undefined;
  /** Such as "Argument Reference" and "Optional", which name no block whatever the schema has. */
  readonly isStandard: boolean;
}

/** Entries that follow one another, and so most likely belong to one block. */
export interface Group {
  readonly side: "argument" | "attribute";
  readonly topic: Topic;
  /** The sentence that introduces it, or `""`. */
  readonly lead: string;
  readonly anchors: readonly string[];
  /** What comes before its first entry. */
  readonly notes: Block[];
  readonly entries: Entry[];
}

/** A page, sorted by where each part goes. */
export interface Outline {
  /** The introduction, the examples and any other prose. */
  readonly prose: readonly Block[];
  readonly groups: readonly Group[];
  /** The section on importing, without its heading. */
  readonly imports: readonly Block[];
}

const STANDARD =
  /^(?:(?:\w+ )?(?:arguments?|attributes?) references?|arguments?|attributes|schema|parameters|timeouts|required|optional|read-only):?$/i;
const REFERENCE = /\b(?:arguments?|attributes?|parameters|nested|blocks?|schema|options)\b/i;
const IMPORT = /^import(?:s|ing| examples?)?:?$/i;
const LEAD = /:\W{0,4}$|\bfollowing\b|\b(?:supports?|exports?|contains?|consists|accepts?)\b/i;
const PLAIN_LEAD = /`\** (?:\w+ ){0,2}(?:supports?|exports?|contains?|accepts?)\b[^.`]*:$/i;
const BOILERPLATE =
  /\b(?:following|(?:are|is) (?:also )?(?:exported|exposed|supported)|exports no)\b|^None\.?$/i;

/** @param isKnown - Whether the member has a field of this name, at any depth. */
export function outlineOf(blocks: readonly Block[], isKnown: (key: string) => boolean): Outline {
  const prose: Block[] = [];
  const imports: Block[] = [];
  const reader = new GroupReader(isKnown, prose);
  for (const [heading, body] of sectionsOf(blocks)) {
    const title = heading ? plain(heading.text) : "";
    const lists = body.filter((block) => block.kind === "list");
    const entries = lists.flatMap(entriesOf).filter(({ path }) => isKnown(path[0] ?? ""));
    const isReference =
      STANDARD.test(title) ||
      entries.some(({ isMarked }) => isMarked) ||
      (entries.length > 0 && (REFERENCE.test(title) || isKnown(title)));
    if (IMPORT.test(title)) imports.push(...body);
    else if (heading && isReference) reader.read([heading, ...body]);
    // A function's signature is in Terraform's language.
    else if (title !== "Signature") prose.push(...(heading ? [heading] : []), ...body);
  }
  return { prose, groups: reader.groups, imports };
}

/** Splits a page at its main headings, and drops its title. */
function sectionsOf(blocks: readonly Block[]): [Heading | undefined, Block[]][] {
  const sections: [Heading | undefined, Block[]][] = [[undefined, []]];
  const title = blocks.find((block) => block.kind === "heading");
  for (const block of blocks) {
    if (block === title && title.depth === 1) continue;
    const [open, body] = sections.at(-1) as [Heading | undefined, Block[]];
    if (block.kind === "heading" && startsSection(block, open)) sections.push([block, []]);
    else body.push(block);
  }
  return sections;
}

/** Authors often give a main heading the wrong depth. */
function startsSection({ depth, text }: Heading, open: Heading | undefined): boolean {
  if (depth <= 2 || IMPORT.test(plain(text))) return true;
  const isInImport = IMPORT.test(plain(open?.text ?? ""));
  return !isInImport && /^(?:arguments?|attributes?) references?$/i.test(plain(text));
}

/** A heading without its marks. */
export function plain(text: string): string {
  return text.replace(/[`*\\]/g, "").trim();
}

class GroupReader {
  readonly groups: Group[] = [];
  readonly #isKnown: (key: string) => boolean;
  readonly #prose: Block[];
  readonly #slugs = new Map<string, number>();
  #topic: Topic | undefined;
  /** The group that the next entry joins. */
  #open: Group | undefined;
  #lead = "";
  #anchors: string[] = [];
  #notes: Block[] = [];

  constructor(isKnown: (key: string) => boolean, prose: Block[]) {
    this.#isKnown = isKnown;
    this.#prose = prose;
  }

  /** Reads one section, which starts with its heading. */
  read(blocks: readonly Block[]): void {
    this.#topic = undefined;
    for (const [index, block] of blocks.entries()) {
      if (block.kind === "heading") this.#enter(block);
      else if (block.kind === "anchor") this.#anchors.push(block.name);
      else if (block.kind === "rule") this.#open = undefined;
      else if (this.#listsEntries(block)) this.#add(block);
      else if (block.kind === "paragraph" && this.#isLead(block, blocks, index)) {
        this.#open = undefined;
        this.#lead = block.text;
      } else if (!isBoilerplate(block)) this.#note(block);
    }
    this.#leaveTopic();
  }

  #listsEntries(block: Block | undefined): block is List {
    if (block?.kind !== "list") return false;
    const entries = entriesOf(block);
    if (entries.some(({ isMarked, path }) => isMarked || this.#isKnown(path[0] ?? ""))) return true;
    // With nothing before it to list the values of, it lists arguments that the provider lacks.
    return entries.length > 0 && this.#open === undefined;
  }

  #isLead(block: Block & { kind: "paragraph" }, blocks: readonly Block[], index: number): boolean {
    if (block.isCallout || !LEAD.test(block.text)) return false;
    // A few notes may stand between it and its list, and an example too where it is plainly a lead.
    const isPlain = PLAIN_LEAD.test(block.text);
    const between = blocks.slice(index + 1, index + 8);
    for (const [at, one] of between.entries()) {
      if (one.kind === "list") return this.#listsEntries(one) || /\bblock\b/.test(block.text);
      if (one.kind === "heading" || (one.kind === "code" && !isPlain)) break;
      if (one.kind !== "paragraph" || one.isCallout || !/:\W{0,4}$/.test(one.text)) continue;
      if (!isPlain || PLAIN_LEAD.test(one.text) || between[at + 1]?.kind !== "code") break;
    }
    return false;
  }

  #enter({ depth, text }: Heading): void {
    this.#leaveTopic();
    let parent = this.#topic;
    while (parent && parent.depth >= depth) parent = parent.parent;
    const slug = plain(text)
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
    const earlier = this.#slugs.get(slug) ?? 0;
    this.#slugs.set(slug, earlier + 1);
    const anchors = [earlier > 0 ? `${slug}-${earlier}` : slug, ...this.#anchors.splice(0)];
    const isStandard = STANDARD.test(plain(text)) && !text.includes("`");
    this.#topic = { text, anchors, depth, parent, isStandard };
  }

  /** Prose under a heading that has no entries keeps that heading, in the member's description. */
  #leaveTopic(): void {
    const notes = this.#notes.splice(0);
    const topic = this.#topic;
    if (topic && notes.length > 0) {
      this.#prose.push({ kind: "heading", depth: 2, text: topic.text }, ...notes);
    }
    this.#open = undefined;
    this.#lead = "";
  }

  #note(block: Block): void {
    (this.#open?.entries.at(-1)?.notes ?? this.#notes).push(block);
  }

  #add(list: List): void {
    if (!this.#open) {
      const topic = this.#topic as Topic;
      const [lead, anchors, notes] = [this.#lead, this.#anchors.splice(0), this.#notes.splice(0)];
      this.#open = { side: sideOf(lead, topic), topic, lead, anchors, notes, entries: [] };
      this.#lead = "";
      this.groups.push(this.#open);
    }
    for (const item of list.items) {
      const entries = entriesIn(item);
      // Of several names, some may be those of another member that shares the page.
      const known = entries.filter(({ name }) => this.#isKnown(name));
      if (entries.length === 0) this.#note({ ...list, items: [item] });
      else this.#open.entries.push(...(known.length > 0 ? known : entries.slice(0, 1)));
    }
  }
}

function isBoilerplate(block: Block): boolean {
  if (block.kind !== "paragraph" || block.isCallout) return false;
  return BOILERPLATE.test(block.text) && !block.text.includes("`");
}

function sideOf(lead: string, topic: Topic | undefined): Group["side"] {
  if (/\bexport|^read-only/i.test(lead)) return "attribute";
  if (!topic || /\barguments?\b/i.test(topic.text)) return "argument";
  return /\battributes?\b|^read-only/i.test(topic.text) ? "attribute" : sideOf("", topic.parent);
}
