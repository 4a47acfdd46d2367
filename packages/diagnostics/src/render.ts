import { type Diagnostic, formatPath, type Location } from "./diagnostic.ts";

/** Chooses how `renderDiagnostics` formats its text. */
export interface RenderOptions {
  /** `text` for people (the default), `json` for tools, `github` for workflow annotations. */
  readonly format?: "text" | "json" | "github";
  /** Colours the `text` format. */
  readonly color?: boolean;
}

/** Formats diagnostics for printing, in the order given and with no final newline. */
export function renderDiagnostics(
  diagnostics: readonly Diagnostic[],
  { format = "text", color = false }: RenderOptions = {},
): string {
  if (format === "json") return JSON.stringify(diagnostics.map(withoutFrame), null, 2);
  if (format === "github") return diagnostics.map(annotation).join("\n");
  return diagnostics.map((diagnostic) => paragraph(diagnostic, color)).join("\n\n");
}

/** One diagnostic on one line: its place, message and hint. */
export function describeDiagnostic({ location, path, message, hint }: Diagnostic): string {
  const place = [location && formatLocation(location), formatPath(path)].filter(Boolean);
  return printable([...place, hint ? `${message} ${hint}` : message].join(": "));
}

function paragraph(diagnostic: Diagnostic, color: boolean): string {
  const { code, severity, message, path, hint, location } = diagnostic;
  const paint = (text: string): string =>
    color ? `\u001b[${severity === "error" ? 31 : 33}m${text}\u001b[39m` : text;
  const place = location ? `${printable(formatLocation(location))}: ` : "";
  const lines = [`${place}${paint(severity)} ${code}: ${printable(message)}`];
  if (location) lines.push(...codeFrame(location, paint));
  if (path.length > 0) lines.push(`  at ${printable(formatPath(path))}`);
  if (hint) lines.push(`  ${printable(hint)}`);
  return lines.join("\n");
}

const FRAME_WIDTH = 120;

function codeFrame(location: Location, paint: (text: string) => string): string[] {
  const { line, column, length = 1, lineText } = location;
  if (lineText === undefined) return [];
  // A minified file is one long line, so show a window around the column.
  const start = column > FRAME_WIDTH - 20 ? column - FRAME_WIDTH / 2 : 0;
  const end = start + FRAME_WIDTH;
  const lead = (start > 0 ? "…" : "") + printable(lineText.slice(start, column - 1));
  const rest = printable(lineText.slice(column - 1, end)) + (lineText.length > end ? "…" : "");
  const carets = "^".repeat(Math.max(1, Math.min(length, rest.length)));
  return [
    `  ${line} | ${lead}${rest}`,
    `  ${" ".repeat(String(line).length)} | ${lead.replace(/[^\t]/gu, " ")}${paint(carets)}`,
  ];
}

function annotation({ code, severity, location, ...finding }: Diagnostic): string {
  const properties = {
    ...(location && { file: location.file, line: location.line, col: location.column }),
    title: code,
  };
  const list = Object.entries(properties).map(
    ([key, value]) => `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  const text = describeDiagnostic({ code, severity, ...finding }).replaceAll("%", "%25");
  return `::${severity} ${list.join(",")}::${text}`;
}

function withoutFrame({ location, ...rest }: Diagnostic): Diagnostic {
  if (!location) return rest;
  return {
    ...rest,
    location: { file: location.file, line: location.line, column: location.column },
  };
}

function formatLocation({ file, line, column }: Location): string {
  return `${file}:${line}:${column}`;
}

/** Users' text must not steer the terminal, or forge a line of its own. */
function printable(text: string): string {
  return text.replace(
    /(?!\t)[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
