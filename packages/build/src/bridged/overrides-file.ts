import { readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Diagnostic, DiagnosticError, type Location, type Path } from "@corbel/diagnostics";
import { readDocument } from "@corbel/schema";
import { bundle } from "../bundle/bundle.ts";
import { withStaged } from "../bundle/stage.ts";
import { UsageError } from "../usage-error.ts";
import { diagnostic } from "./catalogue.ts";

export interface OverridesFile {
  readonly value: unknown;
  /** A JavaScript expression that gives the plugin the same value. */
  readonly expression: string;
  withLocations(diagnostics: readonly Diagnostic[]): Diagnostic[];
}

/** Whether a file of overrides is code, and not YAML or JSON. */
export function isModule(file: string): boolean {
  return /\.[cm]?[jt]s$/i.test(file);
}

export async function readOverrides(file: string | undefined): Promise<OverridesFile> {
  if (file === undefined) return { value: {}, expression: "{}", withLocations: (all) => [...all] };
  if (statSync(file).isDirectory()) throw new UsageError(`${file} is a folder, not a file.`);
  const bytes = readFileSync(file);
  if (isModule(file)) return loadModule(file, new TextDecoder().decode(bytes));
  const document = readDocument(bytes, file);
  // As an object literal, a `__proto__` key would mean something else.
  const expression = `JSON.parse(${JSON.stringify(JSON.stringify(document.value ?? {}))})`;
  return { value: document.value, expression, withLocations: (all) => document.withLocations(all) };
}

async function loadModule(file: string, text: string): Promise<OverridesFile> {
  const specifier = JSON.stringify(resolve(file));
  const withLocations = (all: readonly Diagnostic[]): Diagnostic[] =>
    all.map((found) => ({ location: locateKey(file, text, found.path), ...found }));
  const unusable = (cause: string): DiagnosticError =>
    new DiagnosticError(withLocations([diagnostic("unusable-module", [], { cause })]));

  const bundled = await bundle({
    entry: `export * as exports from ${specifier};`,
    resolveFrom: dirname(file),
  });
  const { exports } = await withStaged(bundled, (folder) =>
    import(pathToFileURL(join(folder, "main.mjs")).href).catch((error) => {
      throw unusable(String(error));
    }),
  );
  if (exports.default === undefined) throw unusable("it has no default export.");
  return {
    value: exports.default,
    expression: `(await import(${specifier})).default`,
    withLocations,
  };
}

/** A module may compute its keys, so this finds as much of the path as is written out, in order. */
function locateKey(file: string, text: string, path: Path): Location {
  const code = text.replace(/^\s*\/\/.*|\/\*\*?\s[\s\S]*?\*\//gm, (comment) =>
    comment.replace(/./g, " "),
  );
  let at = 0;
  let length = 1;
  for (const key of path.filter((step) => typeof step === "string")) {
    const pattern = new RegExp(`(?<![\\w$.])${key.replace(/\W/g, "\\$&")}(?=["']?\\s*[:(])`, "g");
    pattern.lastIndex = at + 1;
    const found = pattern.exec(code);
    if (found) [at, length] = [found.index, key.length];
  }
  const before = text.slice(0, at).split("\n");
  const lineText = text.split(/\r?\n/)[before.length - 1];
  return { file, line: before.length, column: (before.at(-1)?.length ?? 0) + 1, length, lineText };
}
