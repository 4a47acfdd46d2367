import type { Result } from "./suite.ts";

/** Why some tests fail with the official generator's SDKs as well as with ours. */
export interface ExpectedFailure {
  readonly cause: string;
  /** What each test prints under both generators, so that another fault cannot hide behind this one. */
  readonly prints: RegExp;
  readonly tests: readonly string[];
}

/** One language's run. */
export interface Run {
  /** Every test of the suite, whether it was run or not. */
  readonly known: readonly string[];
  readonly ours: readonly Result[];
  /** The official generator's results on the tests that failed for us. */
  readonly control: readonly Result[];
}

/** A sentence for each way in which a run differs from the list of expected failures. */
export function surprises(run: Run, expected: readonly ExpectedFailure[]): string[] {
  const gone = expected.flatMap(({ tests }) => tests).filter((test) => !run.known.includes(test));
  const judged = run.ours.flatMap(({ test, passed, output }) => {
    const listed = expected.find(({ tests }) => tests.includes(test));
    if (passed)
      return listed ? `${test} passes, so take it off the list of expected failures.` : [];
    const control = run.control.find((other) => other.test === test);
    if (control?.passed) {
      return `${test} fails, but passes with the official generator.`;
    }
    if (!listed) return `${test} fails with both generators, and is not listed.`;
    const isAlike = [output, control?.output ?? ""].every((text) => listed.prints.test(text));
    return isAlike ? [] : `${test} fails, but not with both generators because: ${listed.cause}`;
  });
  return [...gone.map((test) => `${test} is listed, but the suite has no such test.`), ...judged];
}
