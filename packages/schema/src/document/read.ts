import { type Diagnostic, DiagnosticError, type Location, type Path } from "@corbel/diagnostics";
import { fileCatalogue } from "../catalogue.ts";
import { LIMITS } from "../limits.ts";
import { parseJson } from "./json.ts";
import { type Parsed, SourceText } from "./text.ts";
import { parseYaml } from "./yaml.ts";

/** A JSON or YAML file that was read. */
export interface SourceDocument {
  readonly file: string;
  readonly format: "json" | "yaml";
  /** Plain JSON data, in which `__proto__` is an ordinary key. */
  readonly value: unknown;
  /** Where the key or element at `path` is, or else its nearest ancestor. */
  locate(path: Path): Location;
  /** Gives each diagnostic that has no location the one of its path, and sorts them by place. */
  withLocations(diagnostics: readonly Diagnostic[]): Diagnostic[];
}

/** What editing a file needs as well. Offsets are into `text`, which is without the `bom`. */
export interface ParsedFile extends Parsed {
  readonly document: SourceDocument;
  readonly bom: string;
  readonly text: string;
}

/**
 * Reads JSON or YAML, as the name of the file says. Under any other name, text that starts with a
 * brace is JSON.
 * @throws DiagnosticError for bad syntax, a duplicate key or input past a limit.
 */
export function readDocument(content: string | Uint8Array, file: string): SourceDocument {
  return parseFile(content, file).document;
}

export function parseFile(content: string | Uint8Array, file: string): ParsedFile {
  const whole = decode(content, file);
  const bom = whole.startsWith("\ufeff") ? "\ufeff" : "";
  const text = whole.slice(bom.length);
  const source = new SourceText(text, file);
  const isJson = /\.json$/i.test(file) || (!/\.ya?ml$/i.test(file) && /^\s*\{/.test(text));
  const parsed = isJson ? parseJson(source) : parseYaml(source);

  function locate(path: Path): Location {
    let place = parsed.outline();
    for (const step of path) {
      const child = place.children().get(step);
      if (!child) break;
      place = child;
    }
    return source.locate(place.start, place.end - place.start);
  }

  function withLocations(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    return diagnostics
      .map((diagnostic) => ({
        ...diagnostic,
        location: diagnostic.location ?? locate(diagnostic.path),
      }))
      .sort(
        ({ location: a }, { location: b }) =>
          Number(a.file !== file) - Number(b.file !== file) ||
          a.line - b.line ||
          a.column - b.column,
      );
  }

  const format = isJson ? "json" : "yaml";
  const document = { file, format, value: parsed.value, locate, withLocations } as const;
  return { ...parsed, document, bom, text };
}

function decode(content: string | Uint8Array, file: string): string {
  const refuse = (diagnostic: Diagnostic, line = 1, column = 1): DiagnosticError =>
    new DiagnosticError({ ...diagnostic, location: { file, line, column } });
  if (content.length > LIMITS.fileBytes) {
    const limit = `${LIMITS.fileBytes / 2 ** 20} MiB`;
    throw refuse(fileCatalogue("limit", [], { what: "This file is too large", limit }));
  }
  if (typeof content === "string") return content;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(content);
  } catch {
    const before = soundStart(content);
    const { line, column } = new SourceText(before, file).locate(before.length);
    throw refuse(fileCatalogue("not-utf8", []), line, column);
  }
}

/** The text before the first bytes that are not UTF-8, which are the first that decoding changes. */
function soundStart(content: Uint8Array): string {
  const mended = Buffer.from(new TextDecoder("utf-8", { ignoreBOM: true }).decode(content));
  let end = 0;
  while (end < content.length && content[end] === mended[end]) end++;
  return new TextDecoder().decode(content.subarray(0, end), { stream: true });
}
