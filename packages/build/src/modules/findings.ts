import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import { diagnostic } from "./catalogue.ts";

/** Whether a value is a list, a generator or the like. Text does not count. */
export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** What a user's module reported, checked so that every format can print it. */
export function readFindings(given: unknown, module: string): Diagnostic[] {
  const refuse = (cause: string): never => {
    throw new DiagnosticError(diagnostic("invalid-finding", [], { module, cause }));
  };
  if (!isIterable(given)) return refuse("they are not a list");
  return Array.from(given, (finding) => {
    const { code, severity = "error", message, path, hint, location } = Object(finding);
    if (typeof code !== "string" || code === "") refuse("one has no code");
    if (typeof message !== "string") refuse(`${code} has no message`);
    if (severity !== "error" && severity !== "warning") {
      refuse(`the severity of ${code} is neither "error" nor "warning"`);
    }
    if (!Array.isArray(path) || !path.every((step) => /^(?:string|number)$/.test(typeof step))) {
      refuse(`the path of ${code} is not a list of keys and indices`);
    }
    if (hint !== undefined && typeof hint !== "string") refuse(`the hint of ${code} is not text`);
    if (location !== undefined && !isLocation(location)) {
      refuse(`the location of ${code} is not { file, line, column }`);
    }
    return { code, severity, message, path, hint, location };
  });
}

function isLocation(value: unknown): boolean {
  const { file, line, column, length = 1, lineText = "" } = Object(value);
  return (
    [file, lineText].every((text) => typeof text === "string") &&
    [line, column, length].every((count) => Number.isInteger(count) && count > 0)
  );
}
