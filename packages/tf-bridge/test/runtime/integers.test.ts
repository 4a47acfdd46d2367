import { secret } from "@corbel/values";
import { expect, test } from "vitest";
import { memoryPlugin } from "./memory-provider.ts";

const overrides = { anyDepth: { ttl: { type: "integer" }, weight: { type: "integer" } } };

test("a user's fraction is refused at its path", async () => {
  const { call } = memoryPlugin({ overrides });
  const inputs = { path: "a", ttl: 1, rules: [{ port: 0.5, weight: 0.5 }] };
  expect((await call("check", { inputs, oldInputs: {} })).failures).toEqual([
    { path: ["rules", 0, "weight"], reason: "Expected an integer, but found a fraction." },
  ]);
});

test("so is one that is written as text, as a YAML program may give it", async () => {
  const { call } = memoryPlugin({ overrides });
  const inputs = { path: "a", ttl: "1.5", rules: [{ port: "0.5", weight: "9007199254740993" }] };
  expect((await call("check", { inputs, oldInputs: {} })).failures).toMatchObject([
    { path: ["ttl"] },
  ]);
});

test("a provider's fraction is kept, and named without its value", async () => {
  const { call, create, objects, seen } = memoryPlugin({ overrides });
  const made = await create({ path: "a", ttl: 1, rules: secret([{ weight: 2 }]) });
  expect(seen.warnings).toEqual([]);
  objects.set("a", { ...objects.get("a"), ttl: 1.5, rule: [{ weight: 2.5, port: 0.5 }] });
  expect((await call("read", made)).state.ttl).toBe(1.5);
  expect(seen.warnings.map((text) => text.split(", but")[0])).toEqual([
    "ttl: The provider returned a fraction",
    "rules: The provider returned a fraction",
  ]);
});

test("a fraction that was deployed before the override can be changed and adopted", async () => {
  const made = await memoryPlugin().create({ path: "a", ttl: 1.5 });
  const { call } = memoryPlugin({ overrides });
  for (const state of [made.state, { path: "a", ttl: 1.5 }]) {
    const { changes } = await call("diff", { ...made, state, inputs: { path: "a", ttl: 2 } });
    expect(changes).toMatchObject([{ path: ["ttl"], kind: "update" }]);
  }
});
