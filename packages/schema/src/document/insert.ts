import { isRecord } from "../support.ts";
import type { ParsedFile } from "./read.ts";
import type { Outline } from "./text.ts";

export type Items = Readonly<Record<string, unknown>> | readonly string[];

/**
 * Gives the file's text with `items` put first in the collection under a top-level key, which is
 * made if need be. Going first, they need no change to any line that is already there.
 */
export function insertItems(file: ParsedFile, key: string, items: Items): string {
  const { text } = file;
  const root = file.outline();
  const entries = root.children();
  const target = entries.get(key);
  const [first] = target?.children().values() ?? [];
  if (target && first) return insertBefore(file, target, first, items);
  if (target) {
    // An empty collection or a null, which in YAML may be no text at all.
    const gap = text[target.valueStart - 1] === ":" ? " " : "";
    const rest = text.slice(target.end);
    const value = `${gap}${JSON.stringify(items)}${rest.startsWith("#") ? " " : ""}`;
    return text.slice(0, target.valueStart) + value + rest;
  }
  const next = ["types", "resources", "functions", "provider", "config"].find((k) =>
    entries.has(k),
  );
  const [firstEntry] = entries.values();
  return insertBefore(file, root, entries.get(next ?? "") ?? (firstEntry as Outline), {
    [key]: items,
  });
}

function insertBefore(file: ParsedFile, parent: Outline, next: Outline, items: Items): string {
  const { text } = file;
  const lineStart = (offset: number): number => text.lastIndexOf("\n", offset - 1) + 1;
  const indentAt = (offset: number): string =>
    /^[ \t]*/.exec(text.slice(lineStart(offset), offset))?.[0] ?? "";
  const splice = (at: number, added: string): string => text.slice(0, at) + added + text.slice(at);

  const start = lineStart(next.start);
  const indent = indentAt(next.start);
  const isFlow = "{[".includes(text.charAt(parent.valueStart));
  if (isFlow && start + indent.length < next.start) {
    return splice(next.start, `${JSON.stringify(items).slice(1, -1)},`);
  }

  // One step of indentation, as the file has it here or else one level further in.
  const [inner] = next.children().values();
  const step =
    indent.slice(indentAt(parent.start).length) ||
    (inner && indentAt(inner.start).slice(indent.length)) ||
    "  ";
  const lines = isFlow ? flowLines(items, step) : blockLines(items, step);
  const newline = text[start - 2] === "\r" ? "\r\n" : "\n";
  // Comments just above an entry belong to it.
  let at = start;
  while (at > 1 && /^[ \t]*#/.test(text.slice(lineStart(at - 1), at))) at = lineStart(at - 1);
  return splice(at, lines.map((line) => indent + line + newline).join(""));
}

function flowLines(items: Items, step: string): string[] {
  const lines = JSON.stringify(items, null, "\t").split("\n").slice(1, -1);
  return `${lines.join("\n")},`
    .split("\n")
    .map((line) => line.replace(/^\t+/, (tabs) => step.repeat(tabs.length - 1)));
}

function blockLines(items: Items, step: string): string[] {
  if (!isRecord(items)) return items.map((item) => `- ${JSON.stringify(item)}`);
  return Object.entries(items).flatMap(([key, value]) => {
    const name = /^\w[\w:./-]*$/.test(key) ? key : JSON.stringify(key);
    if (typeof value !== "object") return `${name}: ${value}`;
    return [`${name}:`, ...blockLines(value as Items, step).map((line) => step + line)];
  });
}
