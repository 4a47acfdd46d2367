import type { Scalar } from "@corbel/schema";

const PLAIN = /^[ !#-[\]-~]*$/;
const INVISIBLE = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069\ufeff]/g;

/** A string literal. Python and TOML both read JSON's escapes. */
export function quote(text: string): string {
  if (PLAIN.test(text)) return `"${text}"`;
  return JSON.stringify(text.toWellFormed()).replace(
    INVISIBLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function literal(value: Scalar): string {
  if (typeof value === "boolean") return value ? "True" : "False";
  return typeof value === "string" ? quote(value) : String(value);
}

export function quoteList(items: readonly string[]): string {
  return `[${items.map(quote).join(", ")}]`;
}

/** Indents every line after the first, except blank ones. */
export function hang(text: string, indent: string): string {
  return text.includes("\n") ? text.replace(/\n(?=[^\n])/g, `\n${indent}`) : text;
}

/** `text` is our own, or comes from `describe`. Gives nothing for empty text. */
export function docstring(text: string, indent: string): string {
  if (text === "") return "";
  return `${indent}"""\n${indent}${hang(text, indent)}\n${indent}"""\n`;
}

/** Items between brackets, each on a line of its own. `indent` is that of the opening line. */
export function bracketed(
  brackets: "()" | "[]" | "{}",
  items: readonly string[],
  indent: string,
): string {
  if (items.length === 0) return brackets;
  const newLine = `\n${indent}    `;
  return `${brackets[0]}${newLine}${items.join(`,${newLine}`)},\n${indent}${brackets[1]}`;
}

/** Joins the parts that are not empty with blank lines. */
export function paragraphs(...parts: string[]): string {
  return parts.filter((part) => part !== "").join("\n\n");
}
