// What an id shows of whether a new object would have it too.
import type { Path } from "@corbel/diagnostics";
import { isInternalKey, type Properties, walk } from "@corbel/values";

/** A string or number among the inputs, at any depth. */
export interface Leaf {
  readonly path: Path;
  readonly value: string | number;
}

/** The strings and numbers that a resource's inputs hold. */
export function leavesOf(inputs: Properties): Leaf[] {
  const leaves: Leaf[] = [];
  walk(inputs, (node, path, descend) => {
    if (path.length === 1 && isInternalKey(path[0] as string)) return node;
    if (typeof node === "string" || typeof node === "number")
      leaves.push({ path: [...path], value: node });
    return descend(node);
  });
  return leaves;
}

/** Maps of the user's own notes. One may equal an id by chance, as `"none"` does a random password's. */
const NOTES = new Set<unknown>(["keepers", "triggers", "tags", "labels"]);

/** Whether the text of an input is a part of the id, and therefore seems to name the object. */
export function isNamedByInput(id: string, inputs: Properties): boolean {
  return leavesOf(inputs).some(
    ({ path, value }) =>
      typeof value === "string" &&
      holds(id, value) &&
      !path.slice(0, -1).some((step) => NOTES.has(step)),
  );
}

/** Whether a value that Check filled in seems to be an auto-name, and not a constant default. */
export function seemsGenerated(text: string, resourceName: string): boolean {
  return text !== resourceName && (holds(text, resourceName) || /[\da-f]{7}$/.test(text));
}

/** A SHA-1 or SHA-256 is taken of contents, as a file's id is, and says nothing of which object it is. */
const DIGEST = /^(?:[\da-f]{40}|[\da-f]{64})$/;

/**
 * Whether a replacement would be the same object. It is "separate" if the id holds an input that
 * changes, or digits that the service must have chosen, as in `db-7`.
 */
export function judgeId(
  id: string,
  inputs: Properties,
  stays: (leaf: Leaf) => boolean,
): "same" | "separate" | "unclear" {
  const held = leavesOf(inputs)
    .filter(({ value }) => holds(id, String(value)))
    .map((leaf) => ({ value: leaf.value, text: String(leaf.value), isKept: stays(leaf) }))
    // A name outweighs a tag that repeats it, or a part of it.
    .sort((a, b) => b.text.length - a.text.length || Number(b.isKept) - Number(a.isKept));
  let rest = id;
  for (const { value, text, isKept } of held) {
    if (typeof value !== "string" || !holds(rest, text)) continue;
    if (!isKept) return "separate";
    rest = without(rest, text);
  }
  if (DIGEST.test(id)) return "same";
  if (rest === id) return "unclear";
  if (!/\d/.test(rest)) return "same";
  // The digits may be a port, or a count that equals an input by chance.
  for (const { text, isKept } of held) if (isKept) rest = without(rest, text);
  return /\d/.test(rest) ? "separate" : "unclear";
}

function holds(id: string, text: string): boolean {
  return without(id, text) !== id;
}

/** Blanks a text where it is a whole word, since any id may hold a short text by chance. */
function without(id: string, text: string): string {
  if (!id.includes(text) || !/[\p{L}\p{N}]/u.test(text)) return id;
  return id.replaceAll(text, (found, at: number) =>
    /[a-z\d]/i.test(id.charAt(at - 1) + id.charAt(at + found.length)) ? found : " ",
  );
}
