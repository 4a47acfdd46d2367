import type { Entry } from "../page/entry.ts";
import { type Block, codeSpans, textOf } from "../page/markdown.ts";
import type { Group } from "../page/outline.ts";

/** Where the callouts and paragraphs among a page's entries belong. */
export interface Notes {
  readonly byEntry: ReadonlyMap<Entry, readonly Block[]>;
  /** Those about a block as a whole, or about the member. */
  readonly byGroup: ReadonlyMap<Group, readonly Block[]>;
}

const ABOUT_PREVIOUS =
  /^\W*(?:\w+\W*[*:] )?this (?!resource|data source|provider|block)|\bthis (?:field|argument|attribute|property|parameter|value|option|setting|flag)\b/i;
/** With this many notes between its entries, a page has the habit of putting a note under its entry. */
const HABIT = 3;

/**
 * A note is about the entry above it, unless it names only the one below. After a group's last
 * entry it may as well be about them all, so there it takes some sign that it is not.
 */
export function assignNotes(groups: readonly Group[]): Notes {
  const byEntry = new Map<Entry, Block[]>();
  const byGroup = new Map<Group, Block[]>();
  const hasHabit =
    groups.flatMap(({ entries }) => entries.slice(0, -1).filter(({ notes }) => notes.length > 0))
      .length >= HABIT;
  for (const group of groups) {
    const general = [...group.notes];
    byGroup.set(group, general);
    for (const entry of group.entries) byEntry.set(entry, []);
    for (const [index, entry] of group.entries.entries()) {
      const next = group.entries[index + 1];
      let owner: Entry | undefined = entry;
      for (const note of entry.notes) {
        // A list, a table or code goes with the paragraph that introduces it.
        if (note.kind === "paragraph") {
          owner = ownerOf(note.text, entry, next, group, hasHabit);
        }
        (owner ? byEntry.get(owner) : general)?.push(note);
      }
    }
  }
  return { byEntry, byGroup };
}

function ownerOf(
  text: string,
  previous: Entry,
  next: Entry | undefined,
  { entries, lead, topic }: Group,
  hasHabit: boolean,
): Entry | undefined {
  const spans = codeSpans(text);
  const others = entries.filter((one) => one !== previous && spans.includes(one.name));
  const block = codeSpans(`${lead} ${topic.text}`).filter((name) => name !== previous.name);
  if (!next && block.includes(spans[0] ?? "")) return undefined;
  if (spans.includes(previous.name) || ABOUT_PREVIOUS.test(text)) return previous;
  if (next) return others.length === 1 && spans[0] === next.name ? next : previous;
  if (others.length > 0 || /\bthis (?:resource|data source|block)/i.test(text)) return undefined;
  const sharesValue = codeSpans(textOf(previous.blocks)).some((span) => spans.includes(span));
  return sharesValue || hasHabit ? previous : undefined;
}
