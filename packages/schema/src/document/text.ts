import { type Diagnostic, DiagnosticError, type Location, type Path } from "@corbel/diagnostics";
import { fileCatalogue } from "../catalogue.ts";
import { LIMITS } from "../limits.ts";

/** Reporting millions of duplicate keys would take minutes, and tell nobody more. */
export const MOST_DUPLICATES = 100;

/** Where one entry or element is in the text, as offsets. */
export interface Outline {
  /** Of its key, or of the value where there is none. */
  readonly start: number;
  readonly valueStart: number;
  readonly end: number;
  /** By key or index, in the order of the text. */
  children(): ReadonlyMap<string | number, Outline>;
}

/** The outline is worked out only when somebody asks. */
export interface Parsed {
  readonly value: unknown;
  outline(): Outline;
}

/** A file's text, and the means to say where an offset is. */
export class SourceText {
  readonly text: string;
  readonly file: string;
  #lineStarts: number[] | undefined;

  constructor(text: string, file: string) {
    this.text = text;
    this.file = file;
  }

  locate(offset: number, span = 1): Location {
    this.#lineStarts ??= findLineStarts(this.text);
    const starts = this.#lineStarts;
    let low = 0;
    for (let high = starts.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    const start = starts[low] as number;
    const lineText = this.text.slice(start, starts[low + 1]).trimEnd();
    const column = offset - start + 1;
    const length = Math.max(1, Math.min(span, lineText.length - column + 1));
    return { file: this.file, line: low + 1, column, length, lineText };
  }

  place(diagnostic: Diagnostic, offset: number): Diagnostic {
    return { ...diagnostic, location: this.locate(offset) };
  }

  syntaxError(offset: number, cause: string, hint?: string): DiagnosticError {
    return new DiagnosticError(this.place(fileCatalogue("syntax", [], { cause, hint }), offset));
  }

  limitError(offset: number, what: string, limit: string): DiagnosticError {
    return new DiagnosticError(this.place(fileCatalogue("limit", [], { what, limit }), offset));
  }

  nestingError(offset: number): DiagnosticError {
    return this.limitError(offset, "This nests too deeply", `${LIMITS.nesting} levels`);
  }

  duplicateKey(path: Path, key: string, offset: number, firstOffset: number): Diagnostic {
    const { line } = this.locate(firstOffset);
    return this.place(fileCatalogue("duplicate-key", [...path, key], { key, line }), offset);
  }
}

function findLineStarts(text: string): number[] {
  const starts = [0];
  for (const lineBreak = /\r\n?|\n/g; lineBreak.test(text); ) starts.push(lineBreak.lastIndex);
  return starts;
}
