// Files are polled, and not watched. That sees a save however an editor makes it, a folder that is
// replaced whole, and a file that does not exist yet, and it works on mounts that send no events.
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const SHORTEST_PAUSE_MS = 25;

/** The pause is this many times as long as a look takes, so that a large project costs no more. */
const PAUSE_PER_LOOK = 50;

/** A save or a checkout is taken to be over once nothing has changed for this long. */
const QUIET_MS = 5;

/** A file's times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 20;

/** What a build depends on. */
export interface Dependencies {
  /** Files that are known before a build starts. One more or one fewer is a change. */
  listed(): readonly string[];
  /** Files that a build finds as it goes. */
  found(): Iterable<string>;
}

/** Differs once a file has been written, replaced, made or removed. */
export function stateOf(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() ? `${stats.ctimeMs} ${stats.mtimeMs} ${stats.size} ${stats.ino}` : "";
  } catch {
    // The build says why it cannot be read.
    return "";
  }
}

/** Waits until a dependency is no longer as it was at this call, or until `signal` aborts. */
export async function nextChange(
  { listed, found }: Dependencies,
  signal: AbortSignal,
): Promise<void> {
  const start = Date.now() - CLOCK_SLACK_MS;
  const listing = (): string =>
    listed()
      .map((file) => `${file} ${stateOf(file)}`)
      .join("\n");
  const states = new Map([...found()].map((file) => [file, stateOf(file)]));
  let lastListing = listing();

  function look(): boolean {
    const before = lastListing;
    lastListing = listing();
    let changed = lastListing !== before;
    for (const file of found()) {
      const [earlier, state] = [states.get(file), stateOf(file)];
      states.set(file, state);
      // One that the build has only just found may have been saved since the build read it.
      changed ||= earlier === undefined ? Number.parseFloat(state) >= start : state !== earlier;
    }
    return changed;
  }

  let lastTook = 0;
  for (let pause = SHORTEST_PAUSE_MS, changed = false; !changed; ) {
    await sleep(pause, undefined, { signal }).catch(() => {});
    if (signal.aborted) return;
    const began = performance.now();
    changed = look();
    const took = performance.now() - began;
    // One slow look only shows that the machine was busy, and must not delay the next save.
    pause = Math.min(1000, Math.max(SHORTEST_PAUSE_MS, Math.min(took, lastTook) * PAUSE_PER_LOOK));
    lastTook = took;
  }
  do await sleep(QUIET_MS);
  while (look() && !signal.aborted);
}
