import type { Value } from "@corbel/values";

const BOOLEANS = new Map([
  ...["1", "t", "T", "TRUE", "True"].map((text) => [text, true] as const),
  ...["0", "f", "F", "FALSE", "False"].map((text) => [text, false] as const),
]);

/** What a piece of text may stand for, most literal first: itself, JSON, or one of Go's booleans. */
export function readingsOf(text: string): Value[] {
  const readings: Value[] = [text];
  try {
    readings.push(JSON.parse(text));
  } catch {
    // Most text is not JSON.
  }
  const flag = BOOLEANS.get(text);
  return flag === undefined ? readings : [...readings, flag];
}
