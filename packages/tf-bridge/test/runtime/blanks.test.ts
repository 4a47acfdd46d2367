import { expect, test } from "vitest";
import { readRecord } from "../../src/runtime/stored-state.ts";
import { memoryPlugin } from "./memory-provider.ts";

type History = [made: object, stored: object, inputs: object, defaults?: object];

/** Makes a thing, refreshes it once the provider stores it as `stored`, and deploys `inputs`. */
async function deploy(legacy: boolean, [made, stored, inputs, defaults = {}]: History) {
  const before = memoryPlugin({ legacy });
  const thing = await before.create({ path: "a", ...made });
  before.objects.set("a", { ...before.objects.get("a"), ...stored });
  const { state, inputs: oldInputs } = await before.call("read", thing);
  const after = memoryPlugin({ defaults, replacing: ["pool", "ttl", "bound", "rule"] });
  const request = { id: thing.id, state, oldInputs, inputs: { path: "a", ...inputs } };
  const { changes } = await after.call("diff", request);
  const replaces = changes.some(({ replace }: any) => replace);
  return { changes, replaces, state, update: () => after.call("update", request) };
}

const rules = [{ port: 1 }];

test.each<[string, History, boolean]>([
  ["its zero values", [{}, { pool: "", ttl: 0, bound: false }, {}], false],
  ["the same inside a set", [{ rules }, { rule: [{ port: 1, weight: 0 }] }, { rules }], false],
  ["the same beside an update", [{}, { pool: "" }, { policy: "p" }], false],
  ["its null for a zero that is set", [{ ttl: 0 }, { ttl: null }, { ttl: 0 }], false],
  ["a new default of false", [{}, {}, {}, { bound: false }], false],
  ["a new default of true", [{}, {}, {}, { bound: true }], true],
  ["a zero that the program takes away", [{ ttl: 0 }, {}, {}], true],
  ["a zero that the program adds", [{}, {}, { ttl: 0 }], true],
  ["a value that has drifted to empty", [{ pool: "x" }, { pool: "" }, { pool: "x" }], true],
])("after a legacy provider: %s", async (_, history, expected) => {
  expect((await deploy(true, history)).replaces).toBe(expected);
});

test.each<[string, History, boolean]>([
  ["drift from not set to zero", [{}, { ttl: 0 }, {}], true],
  ["drift from false to not set", [{ bound: false }, { bound: null }, { bound: false }], true],
  ["drift inside a set", [{ rules }, { rule: [{ port: 1, weight: 0 }] }, { rules }], true],
  ["a new default of false", [{}, {}, {}, { bound: false }], false],
  ["the same inside a set", [{ rules }, {}, { rules }, { open: false }], false],
])("after a provider that tells zero from null: %s", async (_, history, expected) => {
  expect((await deploy(false, history)).replaces).toBe(expected);
});

test("a blank that forces no replacement is still the provider's to update", async () => {
  const history: History = [{ policy: "" }, { policy: null, pool: "" }, { policy: "" }];
  expect((await deploy(true, history)).changes).toEqual([{ path: ["policy"], kind: "add" }]);
});

test("an update that applies nothing stores the state that the provider gave", async () => {
  const { state, update } = await deploy(true, [{}, { pool: "" }, {}]);
  expect(readRecord((await update()).state)).toEqual(readRecord(state));
});
