/** Orders by code unit, so that output is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Capitalises the first letter, unless that would turn it into several (`ß`). */
export function upperFirst(text: string): string {
  const [first = ""] = text;
  const upper = first.toUpperCase();
  return upper.length === first.length ? upper + text.slice(first.length) : text;
}

const DIGITS = ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];

/** The text from which every language derives an enum member's name. */
export function enumMemberText(member: {
  readonly name?: string | undefined;
  readonly value: string | number | boolean;
}): string {
  const text = member.name || String(member.value);
  if (text === "*") return "Asterisk";
  return /^\d$/.test(text) ? (DIGITS[Number(text)] as string) : text;
}
