// A process that is sent the URL of a bundled provider, loads it, answers with its schema, and exits.
import { createRequire } from "node:module";
import type { Diagnostic } from "@corbel/diagnostics";
import { isProviderDefinition } from "@corbel/provider";
import type { PackageSpec } from "@corbel/schema";
import { mapStacks } from "./map-stacks.ts";

/** What a build needs to know of an author's module. */
export interface LoadedDefinition {
  readonly schema: PackageSpec & { readonly version: string };
  /** The module loads `@pulumi/pulumi` even before a component runs. */
  readonly loadsPulumi: boolean;
  readonly warnings: readonly Diagnostic[];
}

/** It has neither member if the module's default export is something else. */
export interface Answer {
  readonly loaded?: LoadedDefinition;
  readonly failure?: { reason: string; stack?: string; diagnostics?: Diagnostic[] };
}

async function load(url: string): Promise<Answer> {
  mapStacks(url);
  try {
    const definition: unknown = (await import(url)).default;
    const modules = Object.keys(createRequire(url).cache);
    const loadsPulumi = modules.some((file) => /@pulumi[\\/]pulumi[\\/]/.test(file));
    if (!isProviderDefinition(definition)) return {};
    const schema = { ...definition.schema(), version: definition.version };
    const warnings = definition.warnings?.() ?? [];
    return { loaded: { schema, loadsPulumi, warnings } };
  } catch (error) {
    const { stack, diagnostics } = Object(error);
    return { failure: { reason: String(error), stack, diagnostics } };
  }
}

const send = process.send?.bind(process);
// A library that finds this takes the process for a worker, and may send messages of its own.
process.send = undefined;
process.once("message", async (url: string) => send?.(await load(url), () => process.exit()));
