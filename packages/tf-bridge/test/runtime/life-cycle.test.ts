import { unknown } from "@corbel/values";
import { describe, expect, test } from "vitest";
import { error, memoryPlugin } from "./memory-provider.ts";

const inputs = { path: "db" };
const failure = (work: Promise<unknown>): Promise<any> =>
  work.then(
    () => expect.unreachable(),
    (thrown) => thrown,
  );

test("a preview makes and changes nothing", async () => {
  const { call, create, objects, seen } = memoryPlugin();
  expect(await call("create", { inputs, preview: true })).toEqual({
    id: "",
    state: { ...inputs, rules: [] },
  });
  expect(objects.size).toBe(0);
  const made = await create(inputs);
  const changed = { ...inputs, ttl: unknown() };
  expect(await call("update", { ...made, inputs: changed, preview: true })).toEqual({
    state: { ...changed, rules: [] },
  });
  expect(seen.applied).toHaveLength(1);
});

describe("a create that fails halfway", () => {
  async function halfMade(habits = {}) {
    const plugin = memoryPlugin(habits);
    plugin.faults.push("half");
    const { resource } = await failure(plugin.create(inputs));
    return { ...plugin, stored: { ...resource, inputs, oldInputs: inputs } };
  }

  test("is replaced, deleting first, even after a refresh", async () => {
    const { call, stored } = await halfMade();
    for (const { state } of [stored, await call("read", stored)]) {
      expect(await call("diff", { ...stored, state })).toEqual({
        changes: [{ path: [], kind: "update", replace: true }],
        deleteBeforeReplace: true,
      });
    }
  });

  test("is made again by a retry, which stays half made for as long as it fails", async () => {
    const { call, stored, faults, objects } = await halfMade();
    faults.push("half", "refuse");
    const again = await failure(call("update", stored));
    expect((await call("diff", { ...stored, ...again.resource })).changes[0].replace).toBe(true);
    // With no object left, a plain error makes the engine forget it.
    expect([(await failure(call("update", stored))).resource, objects.size]).toEqual([
      undefined,
      0,
    ]);
    const { state } = await call("update", stored);
    expect([await call("diff", { ...stored, state }), objects.size]).toEqual([{ changes: [] }, 1]);
  });

  test("is left for the next update where the service makes up its ID", async () => {
    const { call, stored, seen, objects } = await halfMade({
      id: (_object: any, count: number) => `db-${count}`,
    });
    const { resource, message } = await failure(call("update", stored));
    expect([resource.state, message]).toEqual([
      stored.state,
      expect.stringContaining("replaces it"),
    ]);
    expect([seen.applied.length, [...objects.keys()]]).toEqual([1, ["db-1"]]);
  });

  test("is never recorded as done under the ID of an object that is gone", async () => {
    const { call, stored, objects } = await halfMade({
      id: (_object: any, count: number) => `db-${"abc"[count]}`,
    });
    const { resource } = await failure(call("update", stored));
    await failure(call("update", { ...stored, state: resource.state }));
    expect([...objects.keys()]).toEqual(["db-c"]);
    await call("delete", { ...stored, state: resource.state });
    expect(objects.size).toBe(0);
  });
});

test.each(["refuse", "pretend"])("an update that fails (%s) is made by the next", async (fault) => {
  const { call, create, faults, objects } = memoryPlugin();
  const made = { ...(await create(inputs)), inputs: { ...inputs, ttl: 1 } };
  faults.push(fault);
  const { resource } = await failure(call("update", made));
  expect((await call("diff", { ...made, ...resource })).changes).toEqual([
    { path: ["ttl"], kind: "add" },
  ]);
  const { state } = await call("update", { ...made, ...resource });
  expect([objects.get("db").ttl, await call("diff", { ...made, state })]).toEqual([
    1,
    { changes: [] },
  ]);
});

test("after a failed update that left no change, a forced replacement still deletes first", async () => {
  const { call, create, faults } = memoryPlugin({ id: ({ path }: any) => path });
  const made = await create({ path: "db" });
  faults.push("refuse");
  const { resource } = await failure(call("update", { ...made, inputs: { path: "db", ttl: 1 } }));
  expect(await call("diff", { ...made, state: resource.state })).toEqual({
    changes: [{ path: [], kind: "update" }],
    deleteBeforeReplace: true,
  });
});

test("an object that is gone after its update has failed is made again", async () => {
  const { call, create, faults, objects } = memoryPlugin();
  const made = { ...(await create(inputs)), inputs: { ...inputs, ttl: 1 } };
  objects.clear();
  faults.push("pretend");
  const { resource } = await failure(call("update", made));
  expect(await call("diff", { ...made, ...resource })).toEqual({
    changes: [{ path: [], kind: "update", replace: true }],
    deleteBeforeReplace: false,
  });
});

test.each([
  ["is an unchanged input", ({ path }: any) => path, { policy: "new" }, true],
  ["joins unchanged inputs", ({ pool, path }: any) => `${pool}/${path}`, { policy: "new" }, true],
  [
    "holds the input that changes",
    ({ pool, path }: any) => `${pool}/${path}`,
    { pool: "b" },
    false,
  ],
  ["is made up by the service", ({ path }: any) => `${path}-7f3a`, { policy: "new" }, false],
  ["is a constant", () => "-", { policy: "new" }, false],
])("where the ID %s, the order of a replacement follows", async (_name, id, change, expected) => {
  const { call, create } = memoryPlugin({ id, replacing: ["policy", "pool"] });
  const made = await create({ path: "db", pool: "main", policy: "old" });
  const answer = await call("diff", { ...made, inputs: { ...made.inputs, ...change } });
  expect([answer.changes[0].replace, answer.deleteBeforeReplace]).toEqual([true, expected]);
});

describe("an input that the provider normalises", () => {
  const spaced = { path: "db", policy: '{ "a": 1 }' };
  const normalise = (policy: string) => policy.replaceAll(" ", "");

  test.each([[[]], [["policy"]]])(
    "is kept, and then no change (replacing %j)",
    async (replacing) => {
      const { call, create, seen } = memoryPlugin({ normalise, replacing });
      const made = await create(spaced);
      expect([made.state.policy, seen.warnings]).toEqual([
        '{"a":1}',
        [expect.stringMatching(/^policy: The provider stored another value/)],
      ]);
      const refreshed = await call("read", made);
      expect(refreshed.inputs).toEqual(spaced);
      const other = { ...made, state: refreshed.state, inputs: { ...spaced, ttl: 1 } };
      expect((await call("diff", other)).changes).toEqual([{ path: ["ttl"], kind: "add" }]);
      const { state } = await call("update", other);
      expect(seen.applied.at(-1).policy).toBe(replacing.length > 0 ? '{"a":1}' : spaced.policy);
      expect(await call("diff", { ...other, state })).toEqual({ changes: [] });
    },
  );

  test("still changes with the program, and with drift", async () => {
    const { call, create, objects } = memoryPlugin({ normalise });
    const made = await create(spaced);
    const changes = [{ path: ["policy"], kind: "update" }];
    const edited = { ...made, inputs: { ...spaced, policy: '{ "a": 2 }' } };
    expect(await call("diff", edited)).toMatchObject({ changes });
    objects.get("db").policy = '{"a":3}';
    const { state } = await call("read", made);
    expect(await call("diff", { ...made, state })).toMatchObject({ changes });
  });
});

describe("an import's inputs", () => {
  async function imported(object: object, habits: object) {
    const { call, objects } = memoryPlugin(habits);
    objects.set("db", { id: "db", path: "db", rule: [], ...object });
    return (await call("read", { id: "db", state: {} })).inputs;
  }
  const atLeastOne = (path: any[], values: any[]) =>
    values.includes(0) ? [error(`expected ${path.at(-1)} to be at least 1`, path[0])] : [];

  test("leave out a zero below a minimum, at any depth", async () => {
    const validate = ({ ttl, rule }: any) => [
      ...atLeastOne(["ttl"], [ttl]),
      ...atLeastOne(
        ["rule", "weight"],
        rule.map(({ weight }: any) => weight),
      ),
    ];
    const rule = [
      { port: 0, weight: 0 },
      { port: 1, weight: 5 },
    ];
    expect(await imported({ ttl: 0, bound: false, rule }, { validate })).toEqual({
      path: "db",
      bound: false,
      rules: [{ port: 0 }, { port: 1, weight: 5 }],
    });
  });

  test("keep the one of a conflicting pair that holds something", async () => {
    const validate = ({ pool, token }: any) =>
      pool !== null && token !== null
        ? [
            error('"pool": conflicts with token', "pool"),
            error('"token": conflicts with pool', "token"),
          ]
        : [];
    expect(await imported({ pool: "", token: "t" }, { validate })).toEqual({
      path: "db",
      token: "t",
    });
    expect(await imported({ pool: "p", token: "" }, { validate })).toEqual({
      path: "db",
      pool: "p",
    });
  });

  test("put back what a default would change, even a deprecated field", async () => {
    const deprecated = { deprecationMessage: "Old." };
    const overrides = { fields: { bound: deprecated, rule: { fields: { open: deprecated } } } };
    const habits = { overrides, defaults: { bound: true, open: true } };
    expect(await imported({ bound: false, rule: [{ open: false }] }, habits)).toEqual({
      path: "db",
      bound: false,
      rules: [{ open: false }],
    });
    expect(await imported({ bound: true }, habits)).toEqual({ path: "db" });
  });

  test("put back nothing else for a default that the importer leaves unset", async () => {
    const overrides = { fields: { pool: { deprecationMessage: "Old." } } };
    const habits = { overrides, defaults: { bound: true }, kept: ["pool"] };
    expect(await imported({ pool: "p" }, habits)).toEqual({ path: "db" });
  });
});

test("a get with state finds the real object, and no other", async () => {
  const { call, create } = memoryPlugin();
  await create({ path: "db", ttl: 5 });
  const get = (id: string) => call("read", { id, state: { ttl: 1 }, inputs: { ttl: 1 } });
  expect((await get("db")).state).toMatchObject({ path: "db", ttl: 5 });
  expect(await get("absent")).toBeUndefined();
});

describe("after an upgrade of the provider", () => {
  test("stored inputs that no longer fit leave the comparing to the engine", async () => {
    const { call, create } = memoryPlugin();
    const stored = {
      ...(await create({ path: "db", ttl: 5 })),
      inputs: { path: "db", ttl: ["5s"] },
    };
    expect((await call("read", stored)).inputs).toEqual(stored.inputs);
    expect(await call("diff", stored)).toEqual({ changes: [], unknown: true });
  });

  test("a setting that is gone is passed over, with a warning", async () => {
    const { call, seen } = memoryPlugin();
    await call("configure", { region: "eu", legacyMode: "true", version: "1.0.0" });
    expect(seen.settings).toEqual({ region: "eu", retries: null });
    expect(seen.warnings).toEqual([expect.stringContaining("the setting legacyMode")]);
  });
});

test.each([
  [{ retries: "2" }, { retries: 2 }, []],
  [{ retries: 2 }, { retries: 3 }, [{ path: ["retries"], kind: "update", replace: false }]],
  [{}, { region: "eu" }, [{ path: ["region"], kind: "add" }]],
  [{ region: "eu" }, { region: "us" }, [{ path: ["region"], kind: "update", replace: true }]],
  [{ region: ["eu"] }, { region: "eu" }, [{ path: ["region"], kind: "update", replace: false }]],
])("the settings %j and %j differ by %j", async (oldInputs, news, changes) => {
  expect(await memoryPlugin().call("diffConfig", { oldInputs, inputs: news })).toEqual({
    changes: changes.map((change) => ({ ...change, againstInputs: true })),
  });
});

test("a secret that a failed update may not have changed is sent again", async () => {
  const { call, create, faults, objects } = memoryPlugin({
    overrides: { fields: { token: { secret: true } } },
  });
  const made = {
    ...(await create({ ...inputs, token: "old" })),
    inputs: { ...inputs, token: "new" },
  };
  faults.push("pretend");
  const { resource } = await failure(call("update", made));
  // A provider that cannot read a secret repeats the stored one.
  objects.get("db").token = "new";
  expect((await call("diff", { ...made, ...resource })).changes).toEqual([
    { path: ["token"], kind: "update" },
  ]);
});

test.each([
  ["stays in doubt", "new", [{ path: ["token"], kind: "update" }]],
  ["is no change if it was not to change", "old", []],
])("after a failed update and a refresh, a secret %s", async (_name, token, changes) => {
  const { call, create, faults, objects } = memoryPlugin({
    overrides: { fields: { token: { secret: true } } },
  });
  const made = await create({ ...inputs, token: "old" });
  faults.push("pretend");
  const { resource } = await failure(
    call("update", { ...made, inputs: { ...inputs, token, ttl: 1 } }),
  );
  objects.get("db").token = token;
  const { state, inputs: oldInputs } = await call("read", { ...made, state: resource.state });
  const next = { ...made, state, oldInputs, inputs: { ...inputs, token } };
  expect((await call("diff", next)).changes).toEqual(changes);
});
