import { expect, test } from "vitest";
import { Operation } from "../../src/runtime/operation.ts";
import { mapping } from "./support.ts";

test.each([
  ["Error", 1],
  ["TimeoutError", 0],
  ["AbandonedError", 0],
])("an abort for a reason named %s stops the provider %i times", async (name, expected) => {
  let stops = 0;
  const bridge: any = { terraform: { stop: async () => stops++ } };
  const controller = new AbortController();
  const operation = new Operation(bridge, mapping, { signal: controller.signal } as any);
  await operation.interruptibly(async () => controller.abort({ name }));
  expect(stops).toBe(expected);
});
