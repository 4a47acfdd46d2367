import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import type { Package } from "@corbel/schema";
import { UsageError } from "../usage-error.ts";
import { diagnostic } from "./catalogue.ts";
import { isIterable, readFindings } from "./findings.ts";
import { importModule } from "./import.ts";
import { outcomeOf } from "./outcome.ts";

/** What a rule found. Its `path` is a member's own, and the severity is "error" unless it says. */
export type Finding = Omit<Diagnostic, "severity"> & Partial<Pick<Diagnostic, "severity">>;

/** One of a team's own checks, for `corbel check --rules`. */
export type Rule = (
  pkg: Package,
) => Iterable<Finding> | AsyncIterable<Finding> | Promise<Iterable<Finding>>;

/** Loads a module of rules. A rule that throws is one more error, so the others are still heard. */
export async function importRules(name: string): Promise<(pkg: Package) => Promise<Diagnostic[]>> {
  const module = await importModule(name);
  if (!module)
    throw new UsageError(`${name} is not a JavaScript or TypeScript module that can be found.`);
  const rules = [module.value].flat();
  if (!rules.every((rule) => typeof rule === "function")) {
    throw new DiagnosticError(diagnostic("not-rules", [], { module: name }));
  }
  return async (pkg) => {
    const found: (readonly Diagnostic[])[] = [];
    for (const rule of rules) {
      try {
        found.push(readFindings(await outcomeOf(() => givenBy(rule as Rule, pkg)), name));
      } catch (error) {
        found.push(module.blame(error).diagnostics);
      }
    }
    return found.flat();
  };
}

async function givenBy(rule: Rule, pkg: Package): Promise<unknown> {
  const given = (await rule(pkg)) ?? [];
  if (!(Symbol.asyncIterator in Object(given))) return isIterable(given) ? [...given] : given;
  const findings: Finding[] = [];
  for await (const finding of given) findings.push(finding);
  return findings;
}
