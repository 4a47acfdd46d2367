import type { Span } from "./spans.ts";

/**
 * Where a match counts. The likelier a text is to turn up by chance, the more its place must say.
 * - `alone`: not inside a word, as `test` is in `latest`.
 * - `apart`: nor in a compound, as in `test-build` or `test.example.com`.
 * - `value`: the whole text, in quotes, after `=`, or a URL's password.
 * - `quoted`: the whole text, or in quotes.
 */
export type Place = "anywhere" | "alone" | "apart" | "value" | "quoted";

/** Whether a match lies in such a place. */
export function fits(place: Place, bytes: Buffer, span: Span): boolean {
  if (place === "anywhere") return true;
  const [before, after] = around(bytes, span, 2);
  if (/\w$/.test(before) || /^\w/.test(after)) return false;
  if (place === "alone") return true;
  if (/\w[-./]$/.test(before) || /^[-./]\w/.test(after)) return false;
  if (place === "apart") return true;
  const sides = before.slice(-1) + after.slice(0, 1);
  if (before + after === "" || /^(["'`])\1$/.test(sides)) return true;
  return place === "value" && (sides === ":@" || before.endsWith("="));
}

/** Whether it is quoted with an ellipsis, as in Node's `"Tr0ub4dor-"... is not valid JSON`. */
export function isCutShort(bytes: Buffer, span: Span): boolean {
  const [before, after] = around(bytes, span, 4);
  if (/(\.\.\.|…)["'`]$/.test(before) || /^["'`](\.\.\.|…)/.test(after)) return true;
  return /["'`]$/.test(before) && /^(\.\.\.|…)/.test(after);
}

/** A zero ends one text and starts another. */
function around(bytes: Buffer, { start, end }: Span, reach: number): [string, string] {
  return [
    bytes
      .toString("utf8", Math.max(0, start - reach), start)
      .split("\0")
      .at(-1) as string,
    bytes.toString("utf8", end, end + reach).split("\0")[0] as string,
  ];
}
