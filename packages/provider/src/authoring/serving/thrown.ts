import { setTimeout as sleep } from "node:timers/promises";
import { isResponse, messageOf, reportOf } from "../../host/errors.ts";

const MOST_CHARACTERS = 2000;

/** A service that has failed may never finish its reply. */
const PATIENCE_MS = 2000;

/** What a handler threw. A bug gains its stack, and a `Response` the reason that its body gives. */
export async function explained(thrown: unknown): Promise<unknown> {
  if (!isResponse(thrown)) {
    const report = reportOf(thrown);
    return report === messageOf(thrown) ? thrown : new Error(report);
  }
  const late = sleep(PATIENCE_MS, "", { ref: false });
  const body = (await Promise.race([thrown.text().catch(() => ""), late])).trim();
  const shown = body.length > MOST_CHARACTERS ? `${body.slice(0, MOST_CHARACTERS)}…` : body;
  return new Error(shown ? `${messageOf(thrown)}: ${shown}` : messageOf(thrown));
}

/** The same function, with what it throws `explained`. */
export function explaining<Args extends unknown[], Result>(
  work: (...args: Args) => Result | Promise<Result>,
): (...args: Args) => Promise<Result> {
  return async (...args) => {
    try {
      return await work(...args);
    } catch (error) {
      throw await explained(error);
    }
  };
}
