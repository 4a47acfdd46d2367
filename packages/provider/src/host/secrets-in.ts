import type { Secret } from "@corbel/diagnostics/redaction";
import {
  isArchive,
  isArray,
  isAsset,
  isByteString,
  isMarked,
  isObject,
  isSecret,
  MAX_DEPTH,
  type Value,
} from "@corbel/values";
import { BOOKKEEPING_KEY } from "./read-purpose.ts";

/** These are secret as a precaution, and repeat every output. The secrets among them are marked too. */
export const RECORD_KEYS = new Set([BOOKKEEPING_KEY, "__meta", "__pulumi_raw_state_delta"]);

/**
 * The strings, numbers and keys that are secret within a value. Unlike `walk`, this never throws
 * on a cycle or on depth, since that may be the very error that is about to be redacted.
 */
export function secretsIn(value: Value | undefined): Secret[] {
  const found: Secret[] = [];
  collect(value, () => found);
  return found;
}

/** The same, with one list for each outermost secret. */
export function secretsByMark(value: Value | undefined): Secret[][] {
  const groups: Secret[][] = [];
  collect(value, () => {
    const group: Secret[] = [];
    groups.push(group);
    return group;
  });
  return groups;
}

/** Adds each outermost secret's texts to the list that `listForNext` gives. */
function collect(value: Value | undefined, listForNext: () => Secret[]): void {
  let found: Secret[] = [];
  const seen = [new Set<object>(), new Set<object>()] as const;

  /** `above` counts the levels since the nearest secret node, and is negative outside one. */
  function visit(given: Value | undefined, name: string, above: number, depth: number): void {
    if (above < 0 && typeof given !== "object") return;
    const node = isMarked(given) ? given.value : given;
    const within = isSecret(given) ? 0 : above;
    if (within === 0 && above < 0) found = listForNext();
    const text = within >= 0 ? textOf(node) : undefined;
    if (text !== undefined) found.push(within === 0 ? text : { text, name });
    if (typeof node !== "object") return;
    const members = isArchive(node) ? node.assets : node;
    if (depth > MAX_DEPTH || !(isArray(members) || isObject(members))) return;
    const visited = seen[within < 0 ? 0 : 1];
    if (visited.has(members)) return;
    visited.add(members);
    const below = within < 0 ? within : within + 1;
    if (isArray(members)) for (const member of members) visit(member, name, below, depth + 1);
    else {
      for (const key of Object.keys(members)) {
        if (within >= 0) found.push({ text: key });
        // Further down, such a key is the user's own.
        const isRecord = within < 0 && name === "" && RECORD_KEYS.has(key);
        if (!isRecord) visit(members[key], key, below, depth + 1);
      }
    }
  }

  visit(value, "", -1, 0);
}

/** What a leaf shows when it is printed or stored. */
export function textOf(node: Value | undefined): string | undefined {
  if (typeof node === "string") return node;
  if (typeof node === "number") return String(node);
  if (isAsset(node)) return node.text ?? node.uri;
  if (isArchive(node)) return node.uri;
  return isByteString(node) ? Buffer.from(node.bytes).toString() : undefined;
}
