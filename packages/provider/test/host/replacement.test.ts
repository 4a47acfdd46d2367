import { asset, secret } from "@corbel/values";
import { describe, expect, test, vi } from "vitest";
import { Session } from "../../src/host/session.ts";

// The waits between reads take no time here; `lag` counts reads.
vi.mock("node:timers/promises", () => ({ setTimeout: async () => {} }));

const resourceAt = (name) => ({
  urn: `urn:pulumi:s::p::a:b:File::${name}`,
  type: "a:b:File",
  name,
});

/** Files by path, behind a provider whose ids and reads are as the test says. */
function setUp({ idOf = ({ path }) => path, read = (file, _state) => file, ...more }: any = {}) {
  const files = new Map<string, any>();
  const calls: string[] = [];
  const logs: string[] = [];
  const provider = {
    version: "1.0.0",
    schema: () => "{}",
    check: ({ inputs }) => ({ inputs }),
    diff: () => ({ changes: [] }),
    update: ({ inputs }) => ({ state: inputs }),
    create({ inputs }) {
      calls.push("create");
      const state = { ...inputs, ...more.outputs?.(calls) };
      files.set(inputs.path, state);
      return { id: idOf(inputs, calls), state };
    },
    read({ id, state }) {
      const found = read(files.get(state.path), state, calls);
      return found && { id, state: found, inputs: more.inputsOf?.(found) };
    },
    delete({ state }) {
      calls.push("delete");
      files.delete(state.path);
    },
    lacks: (handler) => more.lacks === handler,
  };
  const newRun = () =>
    new Session(provider, ({ level, message }) => void logs.push(`${level}: ${message}`));
  let session = newRun();
  const check = (name, inputs) =>
    session.check({ ...resourceAt(name), inputs, oldInputs: {}, randomSeed: new Uint8Array() });
  const diff = (name, old, inputs = old.oldInputs) =>
    session.diff({ ...old, ...resourceAt(name), inputs, ignoreChanges: [] });
  const create = async (inputs, name = "f") => {
    await check(name, inputs);
    const made = await session.create({ ...resourceAt(name), inputs, preview: false });
    return { ...resourceAt(name), ...made, oldInputs: inputs };
  };
  const remove = (record, inDeployment = true) => session.delete(record, { inDeployment });
  const restart = () => {
    session = newRun();
  };
  /** The engine's calls for a replacement, up to its delete. */
  async function begin(before, after, name = "f") {
    const old = await create(before);
    restart();
    await check(name, after);
    await diff(name, old, after);
    return { old, made: await create(after, name) };
  }
  const replace = async (before, after, name?) => remove((await begin(before, after, name)).old);
  const configure = () => session.configure({});
  return { files, calls, logs, check, diff, create, remove, restart, begin, replace, configure };
}

const one = { path: "a.txt", text: "one", mode: 1 };
const [remoded, rewritten, moved] = [{ mode: 2 }, { text: "two" }, { path: "b.txt" }].map(
  (change) => ({ ...one, ...change }),
);

/** As `local_file`: the id stands for the content, and a read compares only that. */
const hashed = {
  idOf: ({ text }) => `#${text.length}${text.codePointAt(0)}`,
  read: (file, state) => (file?.text === state.text ? state : undefined),
};

const KINDS = {
  "a full read": {},
  "ids made of content": hashed,
  "a read that repeats the state": { read: (_file, state) => state },
  "no read": { lacks: "read" },
};

describe.each(Object.entries(KINDS))("with %s", (_kind, kind) => {
  test.each([remoded, rewritten, moved, one])("only the new object is left: %j", async (next) => {
    for (const name of ["f", "aliased"]) {
      const { files, replace } = setUp(kind);
      await replace(one, next, name);
      expect([...files.values()]).toEqual([next]);
    }
  });

  test.each([remoded, rewritten, moved, one])("and after a pending delete: %j", async (next) => {
    const { files, begin, restart, check, diff, remove } = setUp(kind);
    const { old, made } = await begin(one, next);
    restart();
    await check("f", next);
    await diff("f", made);
    await remove(old);
    expect([...files.values()]).toEqual([next]);
  });

  test("another resource may take the name that a replacement gives up", async () => {
    const { files, begin, create, remove } = setUp(kind);
    const { old } = await begin(one, moved);
    await create(one, "heir");
    await remove(old);
    expect(Object.fromEntries(files)).toEqual({ "a.txt": one, "b.txt": moved });
  });

  test("and keep it when that delete is left to the next run", async () => {
    const { files, begin, create, restart, check, diff, remove } = setUp(kind);
    const { old, made } = await begin(one, moved);
    const heir = await create(one, "heir");
    restart();
    for (const kept of [made, heir]) {
      await check(kept.name, kept.oldInputs);
      await diff(kept.name, kept);
    }
    await remove(old);
    expect(Object.fromEntries(files)).toEqual({ "a.txt": one, "b.txt": moved });
  });

  test("two resources may swap their names", async () => {
    const { files, create, restart, check, diff, remove } = setUp(kind);
    const other = { ...moved, text: "two" };
    const olds = [await create(one, "f"), await create(other, "g")];
    const news = [moved, rewritten];
    restart();
    for (const [index, old] of olds.entries()) {
      await check(old.name, news[index]);
      await diff(old.name, old, news[index]);
      await create(news[index], old.name);
    }
    await Promise.all(olds.map((old) => remove(old)));
    expect(Object.fromEntries(files)).toEqual({ "a.txt": rewritten, "b.txt": moved });
  });

  test("resources that are renamed with no alias keep their objects", async () => {
    const { files, create, restart, remove } = setUp(kind);
    const olds = [await create(one, "f"), await create(moved, "g")];
    restart();
    const news = [one, moved].map((file) => ({ ...file, mode: 2 }));
    for (const file of news) await create(file, `new-${file.path}`);
    for (const old of olds) await remove(old);
    expect([...files.values()]).toEqual(news);
  });

  test.each([remoded, rewritten, moved, one])("and with no Diff: %j", async (next) => {
    const { files, create, restart, remove } = setUp(kind);
    const old = await create(one);
    restart();
    await create(next);
    await remove(old);
    expect([...files.values()]).toEqual([next]);
  });
});

test("a pending delete spares the same object under a new name", async () => {
  const { files, begin, restart, check, diff, remove } = setUp();
  const { old, made } = await begin(one, remoded);
  restart();
  await check("renamed", remoded);
  await diff("renamed", made);
  await remove(old);
  expect([...files.values()]).toEqual([remoded]);
});

test("a delete that hangs after its call has failed does not hold up its retry", async () => {
  let deletes = 0;
  const provider = {
    create: ({ inputs }) => ({ id: inputs.path, state: inputs }),
    delete: () => (++deletes === 1 ? new Promise(() => {}) : undefined),
  };
  const session = new Session(provider as never, () => {});
  await session.create({ ...resourceAt("f"), inputs: moved, preview: false });
  const old = { ...resourceAt("f"), id: one.path, state: one };
  session.delete({ ...old, timeoutSeconds: 0.01 }, { inDeployment: true }).catch(() => {});
  await session.delete(old, { inDeployment: true });
  expect(deletes).toBe(2);
}, 5000);

test.each([
  ["reads back as the new one", {}, remoded],
  ["is gone", hashed, rewritten],
])("an old object that %s is left alone", async (_name, kind, next) => {
  const { calls, logs, replace } = setUp(kind);
  await replace(one, next);
  expect(calls).toEqual(["create", "create"]);
  expect(logs).toEqual([]);
});

describe("with an output that only a create gives", () => {
  const receipts = {
    idOf: ({ path }) => `#${path.codePointAt(0)}`,
    outputs: (calls) => ({ receipt: calls.length }),
    read: (file, { receipt }) => file && { ...file, receipt },
    inputsOf: ({ receipt, ...inputs }) => inputs,
  };

  test("an old object whose inputs read as the new one's is left alone", async () => {
    const { calls, logs, replace } = setUp(receipts);
    await replace(one, remoded);
    expect([calls, logs]).toEqual([["create", "create"], []]);
  });

  test("one that always had those inputs is deleted", async () => {
    const { calls, replace } = setUp({ ...receipts, read: (_file, state) => state });
    await replace(one, one);
    expect(calls).toEqual(["create", "create", "delete"]);
  });
});

describe("where reading an object that is gone fails", () => {
  const failing = {
    idOf: ({ path }) => `#${path.codePointAt(0)}`,
    read: (file, state) => ({ ...state, seen: file.mode }),
  };

  test.each(["f", "renamed"])("%s is made again after the delete", async (name) => {
    const { files, logs, create, restart, remove } = setUp(failing);
    const old = await create(one);
    restart();
    await create(remoded, name);
    await remove(old);
    expect(logs).toEqual([expect.stringContaining("cannot be read, so it is created again")]);
    expect([...files.values()]).toEqual([remoded]);
  });

  test("a resource that has long shared the id draws a warning", async () => {
    const { logs, create, restart, check, diff, remove } = setUp(failing);
    const [old, kept] = [await create(one), await create(remoded, "g")];
    restart();
    await check("g", remoded);
    await diff("g", kept);
    await remove(old);
    expect(logs).toEqual([expect.stringContaining("g, which has its id, could not be checked")]);
  });
});

test("a separate object is created once, before the old one is deleted", async () => {
  const { calls, logs, replace } = setUp(hashed);
  await replace(one, moved);
  expect(calls).toEqual(["create", "create", "delete"]);
  expect(logs).toEqual([]);
});

describe.each([{}, { keepers: { proxy: "none" } }, { metadata: { labels: { tier: "none" } } }])(
  "a generated value with a constant id and the inputs %j is not generated again",
  (notes) => {
    const generated = {
      idOf: () => "none",
      read: (_file, state) => state,
      outputs: (calls) => ({ result: calls.length }),
    };

    test("when it is replaced", async () => {
      const { calls, logs, replace } = setUp(generated);
      await replace({ path: "n", ...notes }, { path: "o", ...notes });
      expect([calls, logs]).toEqual([["create", "create", "delete"], []]);
    });

    test("when another is deleted", async () => {
      const { calls, logs, create, restart, remove } = setUp(generated);
      const old = await create({ path: "n" });
      restart();
      await create({ path: "o", ...notes }, "other");
      await remove(old);
      expect([calls, logs]).toEqual([["create", "create", "delete"], []]);
    });
  },
);

test.each([
  ["a namesake elsewhere is not", { path: "b.txt" }, ["create", "create", "delete"]],
  ["the same object is", { mode: 2 }, ["create", "create", "delete", "create"]],
])("where a deleted object still shows as such, %s made again", async (_name, change, expected) => {
  const { calls, create, restart, remove } = setUp({
    idOf: ({ text }) => text,
    read: (file, state) => (file ? state : { ...state, status: "deleted" }),
  });
  const old = await create(one);
  restart();
  await create({ ...one, ...change }, "other");
  await remove(old);
  expect(calls).toEqual(expected);
});

test("a replaced object is deleted though a separate one has just got its id", async () => {
  const { files, logs, begin, create, remove } = setUp({ idOf: ({ text }) => text });
  const { old } = await begin(one, { ...moved, text: "two" });
  await create({ ...one, path: "c.txt" }, "namesake");
  await remove(old);
  expect([[...files.keys()], logs]).toEqual([["b.txt", "c.txt"], []]);
});

describe("a delete that ends no replacement is carried out", () => {
  test("for a client that deletes what it has just made or replaced", async () => {
    const { files, begin, create, remove } = setUp();
    await remove(await create(one), false);
    expect(files.size).toBe(0);
    const { old, made } = await begin(one, one);
    await remove(old, false);
    expect(files.size).toBe(1);
    await remove(made, false);
    expect(files.size).toBe(0);
  });

  test.each([
    ["before its replacement", ["check", "diff", "check"]],
    ["after a refresh", ["diff"]],
    ["in the next run of an attached plugin", ["check", "diff", "configure"]],
  ])("%s", async (_name, steps) => {
    const { files, create, restart, remove, check, diff, configure } = setUp();
    const old = await create(one);
    restart();
    const calls = { check: () => check("f", one), diff: () => diff("f", old), configure };
    for (const step of steps) await calls[step]();
    await remove(old);
    expect(files.size).toBe(0);
  });
});

describe("an object that is made again", () => {
  test("gets its assets' contents, which Diff is not sent", async () => {
    const { files, begin, restart, check, diff, remove } = setUp(hashed);
    const next = { ...remoded, source: asset({ hash: "h", text: "contents" }) };
    const { old, made } = await begin(one, next);
    restart();
    await check("f", next);
    await diff("f", made, { ...next, source: asset({ hash: "h" }) });
    await remove(old);
    expect(files.get("a.txt").source.text).toBe("contents");
  });

  test("fails the delete if it differs from the state, and the next run gets past that", async () => {
    const outputs = (calls) => ({ etag: calls.length });
    const { files, logs, begin, restart, check, diff, remove } = setUp({ ...hashed, outputs });
    const { old, made } = await begin(one, remoded);
    await expect(remove(old)).rejects.toThrow("differs from the state in etag. Run pulumi refresh");
    restart();
    await check("f", remoded);
    await diff("f", made);
    await remove(old);
    expect(logs).toContainEqual(expect.stringMatching(/^error: .*differs from the state in etag/));
    expect(files.size).toBe(1);
  });

  test("is named if it has a new id", async () => {
    const { replace } = setUp({ idOf: (_inputs, calls) => `id-${calls.length}` });
    await expect(replace(one, remoded)).rejects.toThrow("Its id is id-4");
  });

  test("is reported missing if that fails", async () => {
    function outputs(calls) {
      if (calls.includes("delete")) throw new Error("disk full");
    }
    await expect(setUp({ ...hashed, outputs }).replace(one, remoded)).rejects.toThrow(
      /in the state but does not exist.*disk full/,
    );
  });
});

describe("a service that lags", () => {
  test("is not believed about the old object until it shows the new one", async () => {
    let lag = 2;
    const { files, replace } = setUp({ read: (file) => (lag-- > 0 ? undefined : file) });
    await replace(one, moved);
    expect([...files.values()]).toEqual([moved]);
  });

  test("is given time to show that the delete took both", async () => {
    let lag = 2;
    const read = (file, state, calls) =>
      file || (calls.includes("delete") && lag-- > 0) ? state : undefined;
    const { files, logs, replace } = setUp({ read });
    await replace(one, remoded);
    expect([...files.values()]).toEqual([remoded]);
    expect(logs).toEqual([expect.stringContaining("so it was created again")]);
  });

  test("gets no second copy of a separate object that one read misses", async () => {
    let lag = 1;
    const read = (file, _state, calls) =>
      calls.includes("delete") && lag-- > 0 ? undefined : file;
    const { calls, replace } = setUp({ read });
    await replace(one, moved);
    expect(calls).toEqual(["create", "create", "delete"]);
  });
});

describe.each([
  ["fail", () => JSON.parse("{"), "reading failed"],
  ["never find the new object", () => undefined, "not found"],
])("when reads %s", (_name, read, reason) => {
  test("an old object with the same id is left for the next run", async () => {
    const { files, replace } = setUp({ read });
    await expect(replace(one, remoded)).rejects.toThrow(reason);
    expect([...files.values()]).toEqual([remoded]);
  });

  test("one with another id is deleted, with a warning", async () => {
    const { files, logs, replace } = setUp({ read });
    await replace(one, moved);
    expect([...files.values()]).toEqual([moved]);
    expect(logs).toEqual([expect.stringContaining(reason)]);
  });
});

test("several old records of one object are deleted in turn", async () => {
  const { files, begin, create, remove } = setUp(hashed);
  const { old, made } = await begin(one, remoded);
  const last = { ...one, mode: 3 };
  await create(last);
  await Promise.all([remove(old), remove(made)]);
  expect([...files.values()]).toEqual([last]);
});

test("memory is bounded, and what is let go is not deleted unchecked", async () => {
  const { files, begin, restart, check, diff, remove } = setUp();
  const { old, made } = await begin(one, remoded);
  restart();
  await check("f", remoded);
  await diff("f", made);
  const text = "x".repeat(2 ** 20);
  for (let index = 0; index < 20; index++) await check(`large-${index}`, { text });
  await expect(remove(old)).rejects.toThrow("too large to keep in memory");
  expect([...files.values()]).toEqual([remoded]);
});

describe("a resource that another instance of the provider will delete", () => {
  async function diffAfter(steps, id, given, old: any = one) {
    const logs: string[] = [];
    const provider = {
      check: ({ inputs }) => ({ inputs: { path: old.path ?? null, ...inputs } }),
      diff: () => ({ changes: [{ path: ["mode"], kind: "update", replace: true }] }),
      diffConfig: () => ({ changes: [] }),
    };
    const session = new Session(provider as never, ({ message }) => void logs.push(message));
    const request: any = { ...resourceAt("f"), id, state: old, oldInputs: old, ignoreChanges: [] };
    for (const step of steps) await session[step]({ ...request, inputs: {} });
    const { inputs } = await session.check({ ...request, inputs: given });
    const { deleteBeforeReplace } = await session.diff({ ...request, inputs });
    return [deleteBeforeReplace === true, logs.length];
  }

  test.each([
    ["is deleted first if its name stays", "files/a.txt", remoded, [true, 0]],
    ["is created first if its name changes", "files/a.txt", moved, [false, 0]],
    ["is deleted first if its name is a default", "files/a.txt", { mode: 2 }, [true, 0]],
    ["is created first if the service counts its id up", "a.txt/7", remoded, [false, 0]],
    ["is deleted first if its id is a digest", "5d".repeat(20), remoded, [true, 0]],
    ["draws a warning if no input explains its id", "42", remoded, [false, 1]],
  ])("%s", async (_name, id, given, expected) => {
    expect(await diffAfter(["configure", "diffConfig"], id, given)).toEqual(expected);
    expect(await diffAfter(["diffConfig", "configure"], id, given)).toEqual([false, 0]);
  });

  const at = (name, more = {}) => ({ metadata: { name }, pool: "webapp", ...more });
  test.each([
    ["an auto-name", "files/f-3e1", { path: "f-3e1" }, { mode: 2 }, false],
    ["an auto-name from before a rename", "g-0a1b2c3", { path: "g-0a1b2c3" }, { mode: 2 }, false],
    ["a verbatim auto-name", "files/f", { path: "f" }, { mode: 2 }, true],
    [
      "a name that stays, though a tag that is part of it changes",
      "web-api",
      { name: "web-api", tags: { app: "web" } },
      { name: "web-api", tags: { app: "site" } },
      true,
    ],
    [
      "a name that ends as a changed zone did",
      "h-a",
      { at: "h-a", zone: "a" },
      { at: "h-a", zone: "b" },
      true,
    ],
    ["a nested name that stays", "webapp/web", at("web"), at("web", { mode: 2 }), true],
    ["only a nested name that stays", "web", at("web"), at("web", { mode: 2 }), true],
    ["a nested name that changes", "webapp/db", at("db"), at("cache"), false],
    [
      "a name that changes, and begins another",
      "webapp/web",
      { pool: "webapp", name: "web" },
      { pool: "webapp", name: "db" },
      false,
    ],
    [
      "a name that stays, though a copy changes",
      "web",
      { name: "web", title: "web" },
      { name: "web", title: "Web" },
      true,
    ],
    [
      "a secret name that stays",
      "web",
      { at: secret({ name: "web" }) },
      { at: secret({ name: "web" }), mode: 2 },
      true,
    ],
  ])("is ordered by an id that holds %s", async (_name, id, old, given, deletesFirst) => {
    expect(await diffAfter(["configure", "diffConfig"], id, given, old)).toEqual([deletesFirst, 0]);
  });

  test("draws a warning if a number that stays explains the rest of its id", async () => {
    const old = { host: "web", port: 8080 };
    const steps = ["configure", "diffConfig"];
    expect(await diffAfter(steps, "web:8080", { ...old, mode: 2 }, old)).toEqual([false, 1]);
  });
});
