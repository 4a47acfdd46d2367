import { DiagnosticError, isDiagnosticError, type Path } from "@corbel/diagnostics";
import { catalogue } from "./catalogue.ts";

/**
 * Parses `rules[0].tags["a.b"]` as Pulumi's engine does. `*`, `[*]` and `["*"]` all give the step
 * `"*"`, which `matchesPath` and `expandPath` take for any key or index.
 */
export function parsePropertyPath(text: string): Path {
  const refuse = (problem: string): DiagnosticError =>
    new DiagnosticError(catalogue("invalid-path", [], { text, problem }));
  if (text.startsWith(".")) throw refuse("starts with a dot");

  const path: (string | number)[] = [];
  let at = 0;
  while (at < text.length) {
    if (text[at] === ".") {
      if (++at === text.length) throw refuse("ends with a dot");
    } else if (text.startsWith('["', at)) {
      const end = search(text, /(?<!\\)"/g, at + 2);
      if (end === text.length) throw refuse("lacks a closing quote");
      if (text[end + 1] !== "]") throw refuse("lacks a ] after a quoted name");
      path.push(text.slice(at + 2, end).replaceAll('\\"', '"'));
      at = end + 2;
    } else if (text[at] === "[") {
      const end = text.indexOf("]", at);
      if (end < 0) throw refuse("lacks a closing ]");
      const index = text.slice(at + 1, end);
      if (index !== "*" && !isIndex(index)) throw refuse("has an index that is not a whole number");
      path.push(index === "*" ? index : Number(index));
      at = end + 1;
    } else {
      const end = search(text, /[.[]/g, at);
      path.push(text.slice(at, end));
      at = end;
    }
  }
  return path;
}

/**
 * The paths of a resource's `ignoreChanges` option that can name a property. The engine skips a
 * malformed one, yet stores it and sends it again, so refusing it would block even its correction.
 */
export function parseIgnoreChanges(patterns: readonly string[]): Path[] {
  return patterns.flatMap((pattern) => {
    try {
      return pattern === "" ? [] : [parsePropertyPath(pattern)];
    } catch (error) {
      if (isDiagnosticError(error)) return [];
      throw error;
    }
  });
}

function isIndex(text: string): boolean {
  return /^\+?\d+$/.test(text) && Number.isSafeInteger(Number(text));
}

function search(text: string, pattern: RegExp, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}

/** Prints a path as the engine reads it, in detailed diffs and check failures. */
export function formatPropertyPath(path: Path): string {
  return path
    .map((step, index) => {
      if (typeof step === "number") return `[${step}]`;
      if (!isBare(step)) return `["${step.replaceAll('"', '\\"')}"]`;
      return index === 0 ? step : `.${step}`;
    })
    .join("");
}

function isBare(key: string): boolean {
  // A final backslash would escape the closing quote, but the parser takes it in a bare name.
  return /^\w+$/.test(key) || /^[^.[]*\\$/.test(key);
}
