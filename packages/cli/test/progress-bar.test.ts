import { expect, test } from "vitest";
import { progressBar } from "../src/progress-bar.ts";

test.each([
  [0, 8e6, "[--------------------] 0.0/8.0 MB of pets"],
  [2e6, 8e6, "[#####---------------] 2.0/8.0 MB of pets"],
  [8e6, 8e6, "[####################] 8.0/8.0 MB of pets"],
  [2e6, undefined, "2.0 MB of pets"],
])("%d bytes of %s", (received, total, line) => {
  expect(progressBar({ name: "pets", received, total })).toBe(line);
});
