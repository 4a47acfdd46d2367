/** An error means that the work failed. After a warning it goes on. */
export type Severity = "error" | "warning";

/** Keys and indices, from the root of a document or value down to one node. */
export type Path = readonly (string | number)[];

/** A place in a text file. Lines and columns count from 1, columns in UTF-16 code units. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** How many code units to underline. */
  readonly length?: number;
  /** The whole line, for the code frame. Leave it out where the line may hold a secret. */
  readonly lineText?: string;
}

/** One finding about a user's input. A caller's bug is thrown as an ordinary error instead. */
export interface Diagnostic {
  /** `area/name`. Stable between releases, unlike the message. */
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly path: Path;
  /** What to do about it. */
  readonly hint?: string;
  readonly location?: Location;
}

/** Whether any of the diagnostics is an error, and not only a warning. */
export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}

/** Prints a path as `rules[0].tags["a.b"]`. */
export function formatPath(path: Path): string {
  return path
    .map((step, index) => {
      if (typeof step === "number") return `[${step}]`;
      if (!/^[A-Za-z_$][\w$]*$/.test(step)) return `[${JSON.stringify(step)}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join("");
}
