import { expect, test, vi } from "vitest";
import { nextChange } from "../src/authored/changes.ts";

const pauses = vi.hoisted((): number[] => []);
vi.mock("node:timers/promises", () => ({ setTimeout: async (ms) => void pauses.push(ms) }));

test("looks that stay slow are spaced out, but one that a busy machine held up is not", async () => {
  let now = 0;
  using _ = vi.spyOn(performance, "now").mockImplementation(() => now);
  const stop = new AbortController();
  // The first listing is made before any look.
  const durations = [0, 0.1, 15, 0.1, 4, 4];
  const listed = () => {
    now += durations.shift()!;
    if (durations.length === 0) stop.abort();
    return [];
  };
  await nextChange({ listed, found: () => [] }, stop.signal);
  expect(pauses.map(Math.round)).toEqual([25, 25, 25, 25, 25, 200]);
});
