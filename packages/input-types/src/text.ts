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
    return [JSON.parse(text), ...literal];
  } catch {
    return literal;
  }
}
