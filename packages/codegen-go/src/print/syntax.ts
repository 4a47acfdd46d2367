import type { Scalar } from "@corbel/schema";

const INVISIBLE = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069\ufeff]/g;

export function literal(value: Scalar): string {
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.toWellFormed()).replace(
    INVISIBLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function structTag(key: string, value: string, more = ""): string {
  const tag = `${key}:${literal(value)}${more && ` ${more}`}`;
  return tag.includes("`") ? literal(tag) : `\`${tag}\``;
}

export function stringSlice(values: readonly string[]): string {
  return `[]string{${values.map(literal).join(", ")}}`;
}

export function reflectType(type: string): string {
  return `reflect.TypeOf((*${type})(nil)).Elem()`;
}

/** Whole lines, one level deeper. None of them may be empty. */
export function indent(lines: string): string {
  return lines && `\t${lines.slice(0, -1).replaceAll("\n", "\n\t")}\n`;
}

/** A line of a struct or of a list of constants. The rows of one list all have `last`, or none. */
interface Row {
  /** Whole comment lines. */
  readonly doc?: string;
  readonly name: string;
  readonly type: string;
  readonly last?: string;
}

/** Lines up columns as gofmt does: within each run of rows that no comment interrupts. */
export function alignRows(rows: readonly Row[]): string {
  let text = "";
  for (let start = 0, end = 0; start < rows.length; start = end) {
    let nameWidth = 0;
    let typeWidth = 0;
    do {
      const { name, type } = rows[end++] as Row;
      nameWidth = Math.max(nameWidth, name.length);
      typeWidth = Math.max(typeWidth, type.length);
    } while (end < rows.length && !rows[end]?.doc);

    for (let index = start; index < end; index++) {
      const { doc = "", name, type, last } = rows[index] as Row;
      const rest = last ? `${type.padEnd(typeWidth)} ${last}` : type;
      text += `${indent(doc)}\t${name.padEnd(nameWidth)} ${rest}\n`;
    }
  }
  return text;
}

export function struct(name: string, rows: readonly Row[]): string {
  return `type ${name} struct${rows.length > 0 ? ` {\n${alignRows(rows)}}` : "{}"}\n\n`;
}
