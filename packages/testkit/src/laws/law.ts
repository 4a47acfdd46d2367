import fc from "fast-check";
import { propertyRuns } from "../runs.ts";
import type { WireProperties } from "../wire/document.ts";

export type Awaitable<Result> = Result | Promise<Result>;

/** Which cases a law is tried on, and how many. */
export interface LawOptions {
  /** The documents to try. Narrow them to those that the code under test accepts. */
  readonly properties?: fc.Arbitrary<WireProperties>;
  readonly numRuns?: number;
  readonly seed?: number;
}

/** Rejects with the smallest case that it finds, and the broken rule as the error's cause. */
export function checkLaw<Case>(
  cases: fc.Arbitrary<Case>,
  check: (input: Case) => Promise<void>,
  { numRuns, seed }: LawOptions,
): Promise<void> {
  const global = fc.readConfigureGlobal();
  return fc.assert(fc.asyncProperty(cases, check), {
    numRuns: numRuns ?? global.numRuns ?? propertyRuns(),
    seed: seed ?? global.seed ?? 1,
  });
}
