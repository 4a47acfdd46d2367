import { type Diagnostic, isDiagnosticError } from "@corbel/diagnostics";
import { bindPackage, type Package, readDocument } from "@corbel/schema";
import type { ReferenceOptions } from "../options.ts";
import { checkSdks } from "../sdks/emit.ts";
import { loadEmitters } from "../sdks/load.ts";
import { packageLoader } from "./find-packages.ts";
import { readSchemaFile } from "./load.ts";

/** How strict `checkSchema` is. */
export interface CheckOptions extends ReferenceOptions {
  /** Accepts references to types that the schema does not declare. */
  readonly allowDangling?: boolean | undefined;
  /** Modules whose default export is a `Rule`, or a list of them. */
  readonly rules?: readonly string[] | undefined;
}

/** What the reader, the binder, each emitter and the rules find in a schema file. */
export async function check(file: string, options: CheckOptions): Promise<readonly Diagnostic[]> {
  const { schemas = [], allowDangling, rules = [] } = options;
  const loadPackage = packageLoader(schemas);
  try {
    // One module at a time, so that a stray rejection is blamed on the right one.
    const checks: ((pkg: Package) => Promise<Diagnostic[]>)[] = [];
    for (const module of rules)
      checks.push(await (await import("../modules/rules.ts")).importRules(module));
    const source = readDocument(readSchemaFile(file), file);
    const { package: bound, diagnostics } = bindPackage(source.value, {
      loadPackage,
      allowDangling,
    });
    if (!bound) return source.withLocations(diagnostics);
    const naming = checkSdks(await loadEmitters(), bound);
    const own: Diagnostic[][] = [];
    for (const run of checks) own.push(await run(bound));
    return source.withLocations([...diagnostics, ...naming, ...own.flat()]);
  } catch (error) {
    // A syntax error is a finding too.
    if (isDiagnosticError(error)) return error.diagnostics;
    throw error;
  }
}
