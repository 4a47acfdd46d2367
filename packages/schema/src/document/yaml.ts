import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import type { Alias, CST, ParsedNode, Scalar, YAMLMap } from "yaml";
import { load } from "#lazy/yaml";
import { LIMITS } from "../limits.ts";
import { isRecord, quote } from "../support.ts";
import { MOST_DUPLICATES, type Outline, type Parsed, type SourceText } from "./text.ts";
import { surveyYaml } from "./yaml-survey.ts";
import { type Extent, Tally } from "./yaml-tally.ts";

type Node = ParsedNode | null;

/** Text copied from a web page has spaces that YAML takes for letters. */
const ODD_SPACE = "[\\u00a0\\u2000-\\u200b\\u202f\\u3000]";
const STARTS_ODDLY = new RegExp(`^${ODD_SPACE}`);
const SPACE_HINT = "This line has a no-break or other special space. Type ordinary ones.";

/** Causes that the library's messages do not name, by what the line at fault holds. */
const HABITS: readonly [RegExp, string][] = [
  [new RegExp(`[:-]${ODD_SPACE}`), SPACE_HINT],
  [/^(<{7}|={7}|>{7})/, "This is a merge conflict marker."],
];

export function parseYaml(source: SourceText): Parsed {
  // The library's own check for duplicate keys takes quadratic time.
  const composer = new (load().Composer)({ schema: "core", stringKeys: true, uniqueKeys: false });
  const documents = [...composer.compose(readTokens(source), true, source.text.length)];
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) {
    const { lineText = "" } = source.locate(error.pos[0]);
    const hint = HABITS.find(([habit]) => habit.test(lineText))?.[1];
    throw source.syntaxError(error.pos[0], `This is not valid YAML: ${error.message}.`, hint);
  }
  // A `---` at the end of a file starts a document with nothing in it.
  const [first, second] = documents.filter(
    ({ contents }) => contents && contents.range[0] < contents.range[1],
  );
  if (second) throw source.syntaxError(second.range[0], "A second YAML document starts here.");
  const root = first?.contents ?? null;
  const place = outline(root, root?.range[0] ?? 0);
  return { value: toData(root, source), outline: () => place };
}

/** Feeds the parser by hand, to stop at a limit before the recursive composer meets it. */
function* readTokens(source: SourceText): Generator<CST.Token> {
  const parser = new (load().Parser)();
  let isIndenting = true;
  for (const lexeme of surveyYaml(source)) {
    // It would be valid, as an outer key that nothing knows, and all beneath it would be lost.
    if (isIndenting && STARTS_ODDLY.test(lexeme)) {
      throw source.syntaxError(
        parser.offset,
        "This indentation is not made of spaces.",
        SPACE_HINT,
      );
    }
    // The library would blame a later line.
    if (/^\*\S*:$/.test(lexeme)) {
      const cause = "YAML takes a key that starts with * for an alias.";
      throw source.syntaxError(parser.offset, cause, "Put the key in quotes.");
    }
    // The lexer marks where a document or a scalar starts with a control character.
    isIndenting = lexeme.endsWith("\n") || (isIndenting && /^(?: *|\p{Cc})$/u.test(lexeme));
    yield* parser.next(lexeme);
    // Besides the open collections, the stack holds the document and a scalar.
    if (parser.stack.length > LIMITS.nesting + 2) throw source.nestingError(parser.offset);
  }
  yield* parser.end();
}

interface Anchor extends Extent {
  readonly value: unknown;
}

/** An alias shares its anchor's value, but counts towards the limits as if it were a copy. */
function toData(root: Node, source: SourceText): unknown {
  const { isAlias, isMap, isSeq } = load();
  const anchors = new Map<string, Anchor>();
  const duplicates: Diagnostic[] = [];
  const path: (string | number)[] = [];
  const tally = new Tally(source);

  function convert(node: Node): unknown {
    if (node === null) return null;
    if (isAlias(node)) return follow(node as Alias.Parsed);
    if (!node.anchor) return content(node);
    const end = tally.anchor(path.length);
    anchors.delete(node.anchor);
    const value = content(node);
    anchors.set(node.anchor, { value, ...end() });
    return value;
  }

  function follow({ source: name, range: [start] }: Alias.Parsed): unknown {
    const anchor = anchors.get(name);
    if (!anchor) {
      const cause = `No anchor ${quote(name)} ends before this alias.`;
      throw source.syntaxError(start, cause, "An alias cannot come before or inside its anchor.");
    }
    tally.alias(anchor, path.length, start);
    return anchor.value;
  }

  function content(node: ParsedNode): unknown {
    if (isMap(node) || isSeq(node)) tally.collection(path.length + 1, node.range[0]);
    if (isMap(node)) return mapping(node as YAMLMap.Parsed);
    if (isSeq(node)) return node.items.map((item, index) => child(index, item as Node));
    const { value, source: written, range } = node as Scalar.Parsed;
    tally.scalar(written.length);
    const isData = value === null || /^(string|number|boolean)$/.test(typeof value);
    if (isData && (typeof value !== "number" || Number.isFinite(value))) return value;
    throw source.syntaxError(range[0], "JSON has no such value.", "Write it as a quoted string.");
  }

  function child(step: string | number, node: Node): unknown {
    path.push(step);
    const value = convert(node);
    path.pop();
    return value;
  }

  function mapping(node: YAMLMap.Parsed): unknown {
    const entries = new Map<string, unknown>();
    const offsets = new Map<string, number>();
    for (const pair of node.items) {
      const key = pair.key as Scalar.Parsed;
      const name = String(convert(key));
      const [start] = key.range;
      if (name === "<<" && key.type === "PLAIN") {
        merge(entries, convert(pair.value), start);
        continue;
      }
      const first = offsets.get(name);
      if (first === undefined) offsets.set(name, start);
      else if (duplicates.length < MOST_DUPLICATES)
        duplicates.push(source.duplicateKey(path, name, start, first));
      entries.set(name, child(name, pair.value));
    }
    return Object.fromEntries(entries);
  }

  function merge(entries: Map<string, unknown>, merged: unknown, offset: number): void {
    for (const other of [merged].flat()) {
      if (!isRecord(other)) throw source.syntaxError(offset, "Only mappings can be merged by <<.");
      for (const key of Object.keys(other)) if (!entries.has(key)) entries.set(key, other[key]);
    }
  }

  const value = convert(root);
  if (duplicates.length > 0) throw new DiagnosticError(duplicates);
  return value;
}

function outline(node: Node, start: number): Outline {
  const [valueStart, end] = node?.range ?? [start, start];
  let children: Map<string | number, Outline> | undefined;
  return { start, valueStart, end, children: () => (children ??= listChildren(node)) };
}

function listChildren(node: Node): Map<string | number, Outline> {
  const { isMap, isSeq } = load();
  const children = new Map<string | number, Outline>();
  if (isMap(node)) {
    for (const pair of (node as YAMLMap.Parsed).items) {
      const key = pair.key as Scalar.Parsed;
      children.set(String(key.value), outline(pair.value, key.range[0]));
    }
  } else if (isSeq(node)) {
    for (const item of node.items as ParsedNode[]) {
      children.set(children.size, outline(item, item.range[0]));
    }
  }
  return children;
}
