import fc from "fast-check";
import { histories } from "./history.ts";
import { type Failure, runHistories } from "./lockstep.ts";

const CANDIDATES = 60;
const ROUNDS = 10;

/**
 * A smaller history that fails too. fast-check proposes the candidates. It would try them one at a
 * time, at many seconds each, so here all of a round's share a stack, and the smallest to fail wins.
 */
export async function shrink(home: string, failure: Failure): Promise<Failure> {
  const { subject } = failure;
  const arbitrary = histories(subject, failure.history.steps.length, 0);
  const size = ({ history }: Pick<Failure, "history">) => JSON.stringify(history).length;
  let best = upToFailure(failure);
  for (let round = 0; round < ROUNDS && arbitrary.canShrinkWithoutContext(best.history); round++) {
    const smaller = arbitrary
      .shrink(best.history, undefined)
      .map(({ value }) => ({ subject, history: value }));
    const cases = [...smaller.filter((one) => size(one) < size(best)).take(CANDIDATES)];
    if (cases.length === 0) break;
    const { failures } = await runHistories(home, cases);
    const alike = failures.filter((other) => headline(other) === headline(failure));
    if (alike.length === 0) break;
    best = alike.map(upToFailure).sort((a, b) => size(a) - size(b))[0]!;
  }
  return best;
}

function upToFailure(failure: Failure): Failure {
  const { history, steps } = failure;
  return { ...failure, history: { ...history, steps: history.steps.slice(0, steps) } };
}

function headline({ error }: Failure): string {
  return error.message.split(/\n|, for /)[0]!;
}

export function describeFailure(failure: Failure): string {
  const { subject, history, steps, command, error, outcome } = failure;
  return [
    `${subject.name}, at step ${steps}, after ${command}: ${error.message.split("\n")[0]}`,
    `  actual: ${fc.stringify(error.actual)}, expected: ${fc.stringify(error.expected)}`,
    `  history: ${JSON.stringify(history)}`,
    `  the engine: ${JSON.stringify({ ...outcome, state: undefined })}`,
  ].join("\n");
}
