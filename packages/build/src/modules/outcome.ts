import { setImmediate as nextTurn } from "node:timers/promises";

const STALLED = "it waits for a promise that nothing is left to settle.";

/**
 * What a user's asynchronous code comes to. It also rejects where Node would end the process: when
 * the code waits for what can no longer happen, or fails in a promise that it did not await.
 */
export async function outcomeOf<T>(work: () => Promise<T>): Promise<T> {
  let fail: (error: unknown) => void = () => {};
  const failed = new Promise<never>((_resolve, reject) => {
    fail = reject;
  });
  // Unless the event loop turns again, Node exits at the next stall with no such event.
  const stall = (): void => void setImmediate(fail, STALLED);
  process.on("beforeExit", stall).on("unhandledRejection", fail);
  try {
    // Node reports a rejection only once it has run out of other promises.
    return await Promise.race([work().finally(nextTurn), failed]);
  } finally {
    process.off("beforeExit", stall).off("unhandledRejection", fail);
  }
}
