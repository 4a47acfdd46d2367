import { type Block, codeSpans, type Item, type List } from "./markdown.ts";

/** A list item that describes an argument or attribute: ``* `name` - (Optional) Text``. */
export interface Entry {
  /** As it is written. */
  readonly name: string;
  /** Its steps, without indexes: `a.0.b` is `["a", "b"]`. */
  readonly path: readonly string[];
  /** The item without its name, its type, and whether it is required. */
  readonly blocks: readonly Block[];
  /** It says that it is required or optional, or gives a type. A list of allowed values does not. */
  readonly isMarked: boolean;
  readonly indent: number;
  readonly line: number;
  /** What stands between it and the next entry. It may be about either, or about neither. */
  readonly notes: Block[];
}

const NAME =
  /^(?:\*\*|\[)?(?:`+ ?([\w.[\]*#-]+):? ?`+|(?<=\*\*)([\w\\.]+)(?=\*\*)|([a-z][\w\\]*)(?=[\s:–-]*\((?:Optional|Required)))(?:\*\*|\]\([^()]*\))?/;
/** One text for several fields: `a/b` in one span, or spans in a row. */
const NAMES = /^(?:`\w+(?:\/\w+)+`|`\w+`(?:(?: ?[,/]| and| or){1,2} ?`\w+`)+)/;
const SEPARATOR = /^\s*(?:[-–—:]+(?!\d)\s*)*/;
const PARENTHESES = /^([`*_]*)\(((?:[^()]|\([^()]*\))*)\)\1/;
const TYPE =
  "(?:string|number|bool(?:ean)?|int(?:eger)?|float|object|dynamic|block|attributes|list|set|map)s?";
/** What the schema says better. */
const MARK = new RegExp(
  String.raw`^(?:optional|required|computed|sensitive|read-only|output|m(?:in|ax): \d+|${TYPE}(?: (?:of )?${TYPE})*(?:: <\w+>)?)$`,
  "i",
);
const STARTS_WITH_MARK = new RegExp(String.raw`^(?:optional|required|${TYPE})\b`, "i");
const SEE_BELOW = /\s?\(see \[below for nested schema\]\([^()]*\)\)/i;

/** One entry for each name that the item starts with. */
export function entriesIn({ blocks: all, indent, line }: Item): Entry[] {
  const [first, ...others] = all.filter(({ kind }) => kind !== "anchor");
  if (first?.kind !== "paragraph") return [];
  const { names, after } = namesAtStart(first.text);
  const { text, isMarked } = withoutMarks(after);
  // Otherwise the names are only the first words of a sentence, or a row of values.
  if (!isMarked && !/^\s*(?:[-–—:(A-Z]|$)/.test(after)) return [];
  if (names.length > 1 && after === "") return [];
  const blocks: Block[] = text ? [{ kind: "paragraph", text }, ...others] : others;
  const shared = { blocks, isMarked, indent, line };
  return names.map((name) => ({ ...shared, name, path: stepsOf(name), notes: [] }));
}

export function entriesOf({ items }: List): Entry[] {
  return items.flatMap(entriesIn);
}

function namesAtStart(text: string): { names: string[]; after: string } {
  const [several] = NAMES.exec(text) ?? [];
  if (several) {
    const names = codeSpans(several).flatMap((span) => span.split("/"));
    return { names, after: text.slice(several.length) };
  }
  const [whole = "", ...groups] = NAME.exec(text) ?? [];
  const name = groups.find(Boolean)?.replaceAll("\\", "");
  return { names: name ? [name] : [], after: text.slice(whole.length) };
}

/** The names in a path such as `rule.0.filter[*].name`. */
export function stepsOf(path: string): string[] {
  return path.split(/[.[\]]+/).filter((step) => !/^(?:\d*|[*#])$/.test(step));
}

/** Keeps what the brackets say besides: `(Optional, Forces new)` leaves `(Forces new)`. */
function withoutMarks(after: string): { text: string; isMarked: boolean } {
  let rest = after.replace(SEPARATOR, "");
  let isMarked = false;
  const kept: string[] = [];
  for (let found = PARENTHESES.exec(rest); found; found = PARENTHESES.exec(rest)) {
    const parts = (found[2] as string).replace(/^`(.*)`$/, "$1").split(/[,;]\s*/);
    if (!parts.some((part) => MARK.test(part) || STARTS_WITH_MARK.test(part))) break;
    isMarked = true;
    const others = parts.filter((part) => !MARK.test(part.trim()));
    if (others.length > 0) kept.push(`(${others.join(", ")})`);
    rest = rest
      .slice(found[0].length)
      .replace(/^[,.](?=\s)/, "")
      .replace(SEPARATOR, "");
  }
  return { text: [...kept, rest.replace(SEE_BELOW, "")].join(" ").trim(), isMarked };
}
