import type { Diagnostic, Location, Path } from "@corbel/diagnostics";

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

/**
 * Reads JSON or YAML, as the name of the file says.
 * @throws DiagnosticError for bad syntax, a duplicate key or input past a limit.
 */
export function readDocument(_content: string | Uint8Array, _file: string): SourceDocument {
  throw new Error("The reader is not built yet.");
}
