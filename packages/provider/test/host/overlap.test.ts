import { expect, test } from "vitest";
import { Session } from "../../src/host/session.ts";

const resource = { urn: "urn:pulumi:s::p::a:b:Grant::read", type: "a:b:Grant", name: "read" };

/** Replaces a grant on the table `a` by one on `tables`. Deleting a grant revokes all that it names. */
async function regrant(tables: string[], habits: any = {}) {
  const { idOf = (tables) => tables.join("_"), replace = false, ignoreChanges = [] } = habits;
  const granted = new Set<string>();
  const writes: string[] = [];
  const logs: string[] = [];
  let reads = 0;
  const grant = (call: string, inputs) => {
    writes.push(call);
    if (writes.includes("delete")) habits.onRepair?.();
    for (const table of inputs.tables) granted.add(table);
    return { id: idOf(inputs.tables, writes), state: inputs };
  };
  const provider = {
    check: ({ inputs }) => ({ inputs }),
    create: ({ inputs }) => grant("create", inputs),
    update: ({ inputs }) => ({ state: grant("update", inputs).state }),
    read({ id, state }) {
      const held = state.tables.filter((table) => granted.has(table));
      return { id, state: { tables: held, reads: ++reads } };
    },
    diff({ state, inputs, ignoreChanges }) {
      const isSame = `${state.tables}` === `${inputs.tables}` || ignoreChanges.includes("tables");
      return { changes: isSame ? [] : [{ path: ["tables"], kind: "update", replace }] };
    },
    delete({ state }) {
      writes.push("delete");
      for (const table of state.tables) granted.delete(table);
    },
  };
  const session = new Session(provider as never, ({ message }) => void logs.push(message));
  granted.add("a");
  const old = { ...resource, id: "a", state: { tables: ["a"] }, oldInputs: { tables: ["a"] } };
  const request: any = { ...resource, inputs: { tables }, oldInputs: {} };
  await session.check(request);
  await session.diff({ ...request, ...old, ignoreChanges });
  await session.check(request);
  await session.create(request);
  await session.delete(old, { inDeployment: true });
  return { granted: [...granted].sort(), writes, logs };
}

test.each([
  ["update", false],
  ["create", true],
])("what the old object's delete takes from the new is put back by %s", async (call, replace) => {
  expect(await regrant(["a", "b"], { replace })).toEqual({
    granted: ["a", "b"],
    writes: ["create", "delete", call],
    logs: [expect.stringContaining("changed tables of read, which was put back")],
  });
});

test.each([
  ["only an output changes", ["b"], []],
  ["the program ignores the change", ["a", "b"], ["tables"]],
])("nothing is put back where %s", async (_name, tables, ignoreChanges) => {
  const { writes, logs } = await regrant(tables, { ignoreChanges });
  expect([writes, logs]).toEqual([["create", "delete"], []]);
});

test("an object that the service names is left as it is, with a warning", async () => {
  const { writes, logs } = await regrant(["a", "b"], { idOf: () => "grant-7", replace: true });
  expect(writes).toEqual(["create", "delete"]);
  expect(logs).toEqual([
    expect.stringContaining("tables of read changed. Run pulumi up --refresh"),
  ]);
});

test.each([
  [{ onRepair: () => JSON.parse("{") }, /changed tables of read.*failed with: .*JSON/],
  [
    { replace: true, idOf: (_tables, writes) => `b-${writes.at(1) ?? "first"}` },
    /another object, b-delete/,
  ],
])("a repair that fails is an error (%#)", async (habits, message) => {
  await expect(regrant(["a", "b"], habits)).rejects.toThrow(message);
});
