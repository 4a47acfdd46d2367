import type { Unmarked, Value } from "@corbel/values";

/** The spellings of Go's `strconv.ParseBool`. */
export const BOOLEANS: ReadonlyMap<string, boolean> = new Map([
  ...["1", "t", "T", "true", "TRUE", "True"].map((text) => [text, true] as const),
  ...["0", "f", "F", "false", "FALSE", "False"].map((text) => [text, false] as const),
]);

/** What a piece of text may stand for: JSON, itself, or one of Go's booleans. */
export function readingsOf(text: string): Value[] {
  const flag = BOOLEANS.get(text);
  const literal = flag === undefined ? [text] : [text, flag];
  try {
    const json: Value = JSON.parse(text);
    return typeof json === "number" && !holds(json, text.trim()) ? literal : [json, ...literal];
  } catch {
    return literal;
  }
}

/** A number or boolean as the text that was typed, unless a long number has lost its last digits. */
export function textOf(node: Unmarked): Unmarked {
  const exact = typeof node === "number" && Math.abs(node) <= Number.MAX_SAFE_INTEGER;
  return exact || typeof node === "boolean" ? String(node) : node;
}

/** Reading a long id as a number would silently change its last digits. */
export function holds(number: number, text: string): boolean {
  if (!Number.isFinite(number)) return false;
  return !/^-?\d+$/.test(text) || String(number) === text || BigInt(number) === BigInt(text);
}
