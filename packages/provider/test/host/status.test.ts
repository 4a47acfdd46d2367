import { expect, test } from "vitest";
import { EngineLink } from "../../src/host/engine-link.ts";
import { statusOf } from "../../src/host/status.ts";
import { InvalidInputsError, PartialStateError } from "../../src/host.ts";

const huge = "世".repeat(6 * 2 ** 20);
const fullRecord = { id: "1", state: { text: "x".repeat(10 * 2 ** 20 - 100) }, inputs: { huge } };

test.each([
  ["a message", new Error(huge), false],
  ["a list of failures", new InvalidInputsError([{ path: [], reason: huge }]), false],
  ["a half-made resource", new PartialStateError(huge, fullRecord), true],
])("%s of any size fits the engine's 16 MiB of headers", (_what, error, hasDetails) => {
  const { message, details } = statusOf(error, new EngineLink().features);
  expect(message).toMatch(/^世+…$/);
  expect(details !== undefined).toBe(hasDetails);
  const sent = encodeURI(message) + (details?.toString("base64") ?? "");
  expect(sent.length).toBeLessThan(16 * 2 ** 20 - 1024);
});
