import type { Value } from "@corbel/values";

const BOOLEANS = new Map([
  ...["1", "t", "T", "TRUE", "True"].map((text) => [text, true] as const),
  ...["0", "f", "F", "FALSE", "False"].map((text) => [text, false] as const),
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

/** Reading a long id as a number would silently change its last digits. */
function holds(number: number, text: string): boolean {
  if (!Number.isFinite(number)) return false;
  return !/^-?\d+$/.test(text) || String(number) === text || BigInt(number) === BigInt(text);
}
