import { type Diagnostic, DiagnosticError, isDiagnosticError } from "@corbel/diagnostics";
import { LIMITS } from "../limits.ts";
import { quote } from "../support.ts";
import { MOST_DUPLICATES, type SourceText } from "./text.ts";

const WHITESPACE = /[ \t\r\n]*/y;
const LITERAL = /(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)(?![\w.])/y;
const ORDINARY_TEXT = /[ !#-[\]-\uffff]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\dA-Fa-f]{4})/y;

/** Habits from other notations, by the text at which JSON stops making sense. */
const HABITS: readonly [RegExp, string][] = [
  [/^(\/[/*]|#)/, "JSON has no comments. Remove it, or write the file as YAML."],
  [/^['‘’“”]/, 'JSON needs straight double quotes: ".'],
  [/^(<{7}|={7}|>{7})/, "This is a merge conflict marker."],
  [/^```/, "Remove the Markdown fence around the JSON."],
  [/^</, "This looks like HTML or XML, such as a web page saved in place of the raw file."],
  [/^version https:\/\/git-lfs/, "This is a Git LFS pointer. Run `git lfs pull`."],
  [/^(---|[\w$-]+:)/, "JSON needs quotes around keys. If this is YAML, end its name with .yaml."],
  [/^.?\0/, "If the file is UTF-16, save it as UTF-8."],
];

/**
 * Says what is wrong with text that failed the quick path: its duplicate keys, and the first syntax
 * error. The messages of `JSON.parse` vary with Node's version, and often have no place or cause.
 */
export function explainJson(source: SourceText): DiagnosticError {
  const { text } = source;
  const found: Diagnostic[] = [];
  const path: (string | number)[] = [];
  let at = 0;

  function take(pattern: RegExp): boolean {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  }

  function peek(): string | undefined {
    take(WHITESPACE);
    return text[at];
  }

  function expected(what: string, hint?: string): DiagnosticError {
    const rest = text.slice(at, at + 40);
    const word = /^(\w+|.)/su.exec(rest)?.[0];
    if (word === undefined) {
      return source.syntaxError(text.trimEnd().length, `Expected ${what}, but the file ends here.`);
    }
    const code = (word.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0");
    const shown = /^[\p{C}\p{Z}]/u.test(word) ? `the character U+${code}` : quote(word);
    const habit = HABITS.find(([pattern]) => pattern.test(rest))?.[1];
    return source.syntaxError(at, `Expected ${what}, but found ${shown}.`, habit ?? hint);
  }

  function string(): void {
    const start = at++;
    do take(ORDINARY_TEXT);
    while (take(ESCAPE));
    const stop = text[at];
    if (stop === "\\") {
      throw source.syntaxError(at, "This is not a JSON escape.", "Write a backslash as \\\\.");
    }
    if (stop === undefined || stop === "\n" || stop === "\r") {
      const hint = "Add the closing quote, or write the line break as \\n.";
      throw source.syntaxError(start, "This string is not closed on its line.", hint);
    }
    if (stop !== '"') {
      const hint = `Write it as ${JSON.stringify(stop).slice(1, -1)}.`;
      throw source.syntaxError(at, "A string cannot hold a raw control character.", hint);
    }
    at++;
  }

  function key(seen: Map<string, number>): string {
    if (peek() !== '"') throw expected("a key in double quotes");
    const start = at;
    string();
    const name: string = JSON.parse(text.slice(start, at));
    const first = seen.get(name);
    if (first === undefined) seen.set(name, start);
    else if (found.length < MOST_DUPLICATES)
      found.push(source.duplicateKey(path, name, start, first));
    if (peek() !== ":") throw expected('":"');
    at++;
    return name;
  }

  function container(close: "}" | "]"): void {
    if (path.length >= LIMITS.nesting) throw source.nestingError(at);
    at++;
    const seen = new Map<string, number>();
    for (let index = 0; peek() !== close; index++) {
      if (index > 0) {
        if (text[at] !== ",") throw expected(`"," or "${close}"`, "Is a comma missing?");
        const comma = at++;
        if (peek() === close) {
          throw source.syntaxError(comma, "JSON does not allow a trailing comma.", "Remove it.");
        }
      }
      path.push(close === "}" ? key(seen) : index);
      value();
      path.pop();
    }
    at++;
  }

  function value(): void {
    const first = peek();
    if (first === "{") container("}");
    else if (first === "[") container("]");
    else if (first === '"') string();
    else if (!take(LITERAL)) throw expected("a JSON value");
  }

  try {
    value();
    if (peek() !== undefined) throw expected("the end of the file");
  } catch (error) {
    if (!isDiagnosticError(error)) throw error;
    found.push(...error.diagnostics);
  }
  return new DiagnosticError(found);
}
