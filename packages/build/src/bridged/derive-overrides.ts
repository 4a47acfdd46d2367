import { existsSync, realpathSync, statSync } from "node:fs";
import { basename } from "node:path";
import { type Diagnostic, DiagnosticError, isDiagnosticError } from "@corbel/diagnostics";
import type { Overrides } from "@corbel/tf-bridge";
import { type Guess, type Match, matchSchema } from "@corbel/tf-bridge/match";
import type { LookUpOptions } from "../fetch/options.ts";
import { replaceFile } from "../replace-file.ts";
import { diffBound } from "../schema/diff.ts";
import { bindSchema, loadSchema } from "../schema/load.ts";
import { UsageError } from "../usage-error.ts";
import { findProvider } from "./find-provider.ts";
import { isModule, readOverrides } from "./overrides-file.ts";
import { overridesText } from "./overrides-text.ts";
import { readSchemas } from "./start.ts";
import { explain, type Unmatched } from "./unmatched.ts";

/** What `deriveOverrides` matches, and where it writes. */
export interface DeriveOptions extends Omit<LookUpOptions, "platforms"> {
  /** The file of the schema whose names and shapes are wanted. */
  readonly match: string;
  /** The file to write: JSON or a TypeScript module if its name says so, and otherwise YAML. */
  readonly out: string;
  /** A YAML or JSON file of overrides to keep. The result holds them too. */
  readonly config?: string | undefined;
}

/** What `deriveOverrides` wrote, and what is left for the author. */
export interface DerivedOverrides {
  readonly overrides: Overrides;
  /** What the schema suggests but does not prove. */
  readonly guesses: readonly Guess[];
  /** The breaking changes that remain, from the schema to the bridge with these overrides. */
  readonly unmatched: readonly Unmatched[];
  readonly warnings: readonly Diagnostic[];
}

/** Writes the overrides under which a provider has a schema's names and shapes. */
export async function derive(provider: string, options: DeriveOptions): Promise<DerivedOverrides> {
  const { match, out, config, onProgress } = options;
  if (config !== undefined && isModule(config)) {
    throw new UsageError(
      `${config} is a module, whose code cannot be written back. Leave out --config, and merge the result into it.`,
    );
  }
  const base = await readOverrides(config);
  onProgress?.(`Reading ${match}`);
  const target = loadSchema(match).package;
  const { binary, warnings } = await findProvider(provider, options);
  checkOut(out, [match, config, binary]);
  onProgress?.(`Reading ${basename(binary)}`);
  const schemas = await readSchemas(binary);

  onProgress?.("Matching");
  let matched: Match;
  try {
    matched = matchSchema({ binary, schemas, target, overrides: base.value as Overrides });
  } catch (error) {
    if (!isDiagnosticError(error)) throw error;
    throw new DiagnosticError(base.withLocations(error.diagnostics));
  }
  const { overrides, schema, guesses } = matched;
  onProgress?.("Comparing the result");
  const { changes } = await diffBound(target, bindSchema(schema).package);
  replaceFile(out, overridesText(overrides, out, target.name));
  return { overrides, guesses, unmatched: explain(changes), warnings };
}

function checkOut(out: string, inputs: readonly (string | undefined)[]): void {
  if (!existsSync(out)) return;
  if (statSync(out).isDirectory())
    throw new UsageError(`${out} is a folder. Name a file to write.`);
  if (inputs.some((file) => file !== undefined && realpathSync(file) === realpathSync(out))) {
    throw new UsageError(`${out} is also read, and would be lost. Give --out another file.`);
  }
}
