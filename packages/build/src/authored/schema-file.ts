import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { type Diagnostic, isDiagnosticError } from "@corbel/diagnostics";
import { readDocument, type SourceDocument } from "@corbel/schema";

const SECTIONS = ["resources", "functions", "provider"];

/**
 * Puts each finding at its line, where the provider implements a schema that is one of its JSON
 * modules. Findings about something else keep the place that they had.
 */
export function inSchemaFile(
  diagnostics: readonly Diagnostic[],
  modules: Iterable<string>,
): Diagnostic[] {
  if (diagnostics.every(({ path }) => path.length === 0)) return [...diagnostics];
  const schemas = [...modules].filter((file) => file.endsWith(".json")).flatMap(readIfSchema);
  return diagnostics.map((found) => {
    const [section, member] = found.path;
    const home = schemas.find(({ value }) => {
      const part = section === undefined ? undefined : Object(value)[section];
      return (member === undefined ? part : part?.[member]) !== undefined;
    });
    return home ? { ...found, location: home.locate(found.path) } : found;
  });
}

function readIfSchema(file: string): SourceDocument[] {
  try {
    const document = readDocument(readFileSync(file), relative("", file));
    const keys = Object.keys(Object(document.value));
    return keys.includes("name") && SECTIONS.some((key) => keys.includes(key)) ? [document] : [];
  } catch (error) {
    // The bundler accepts duplicate keys, and reports whatever else is wrong with the file.
    if (isDiagnosticError(error)) return [];
    throw error;
  }
}
