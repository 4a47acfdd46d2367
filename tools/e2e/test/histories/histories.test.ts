// Laws 5 and 6, on generated histories. `history.ts` says what can happen, and `laws.ts` what must hold.
//
//   CORBEL_HISTORIES=500      how many to run, shared among the subjects
//   CORBEL_HISTORIES_SEED=7   in place of 1
import { expect, test } from "vitest";
import { installPlugins } from "./engine.ts";
import { EXAMPLES } from "./examples.ts";
import { sampleCases } from "./history.ts";
import { runHistories } from "./lockstep.ts";
import { describeFailure, shrink } from "./shrink.ts";
import { authored, framework, legacy, rest } from "./subjects.ts";

const SUBJECTS = [authored, framework, legacy, rest];
const COUNT = Number(process.env.CORBEL_HISTORIES ?? 80);
const SEED = Number(process.env.CORBEL_HISTORIES_SEED ?? 1);
const STEPS = 4;

test(
  `${COUNT} histories lose no object, and plan nothing without cause`,
  async () => {
    const generated = sampleCases(SUBJECTS, { count: COUNT, steps: STEPS, seed: SEED });
    const cases = [...generated, ...Object.values(EXAMPLES).flat()];
    const home = await installPlugins(SUBJECTS);
    // Small samples share a stack, since there the CLI's start is most of the cost.
    const batches =
      COUNT < 150 ? [cases] : SUBJECTS.map((one) => cases.filter(({ subject }) => subject === one));
    const reports = await Promise.all(batches.map((batch) => runHistories(home, batch)));
    const failures = reports.flatMap((report) => report.failures);
    const counts: Record<string, number> = {};
    for (const [what, count] of reports.flatMap((report) => Object.entries(report.counts)).sort())
      counts[what] = (counts[what] ?? 0) + count;
    if (process.env.CORBEL_HISTORIES) console.table(counts);
    if (failures.length > 0) {
      // Shrinking takes minutes, so these are shown first.
      console.error(failures.map(describeFailure).join("\n"));
      const smallest = describeFailure(await shrink(home, failures[0]!));
      expect.fail(`${failures.length} failed with seed ${SEED}. The first, shrunk:\n${smallest}`);
    }
    for (const action of ["create", "import", "update", "replace", "delete", "none", "recovery"])
      expect(counts[`action: ${action}`], action).toBeGreaterThan(0);
  },
  600_000 + COUNT * 3000,
);
