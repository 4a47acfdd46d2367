import { archive } from "@corbel/values";
import { describe, expect, test } from "vitest";
import { t } from "../../src/index.ts";
import { secret, unknown } from "../../src/testing.ts";
import { request, serveThing, sessionOf } from "./support.ts";

const update = () => {};
const fail = (message) => {
  throw new Error(message);
};

test("with only create, every change replaces", async () => {
  const { thing, called } = await serveThing();
  expect((await thing.up({ size: 1 })).outputs).toEqual({ size: 1 });
  expect((await thing.up({ size: 1 })).action).toBe("none");
  expect((await thing.refresh()).outputs).toEqual({ size: 1 });
  expect((await thing.up({ size: 2 })).action).toBe("replace");
  expect(called()).toEqual(["create", "create", "delete"]);
  await expect(thing.import("id-2")).rejects.toThrow("cannot be imported");
});

test("deleteBeforeReplace changes the order", async () => {
  const { thing, called } = await serveThing({ deleteBeforeReplace: true });
  await thing.up({ size: 1 });
  await thing.up({ size: 2 });
  expect(called()).toEqual(["create", "delete", "create"]);
});

test("a preview runs no handler, and knows only inputs and stable outputs", async () => {
  const { thing, called } = await serveThing({
    outputs: { arn: t.string(), etag: t.string().secret() },
    stable: ["arn"],
    create: () => ({ id: "id-1", outputs: { arn: "arn-1", etag: "e1" } }),
    update: () => ({ outputs: { etag: "e2" } }),
  });
  expect(await thing.preview({ size: 1 })).toMatchObject({
    outputs: { size: 1, arn: unknown(), etag: unknown() },
    secrets: ["etag"],
  });
  await thing.up({ size: 1 });
  expect((await thing.preview({ size: unknown() })).outputs).toEqual({
    size: unknown(),
    arn: "arn-1",
    etag: unknown(),
  });
  expect(called()).toEqual(["create"]);
  expect((await thing.up({})).outputs).toEqual({ arn: "arn-1", etag: "e2" });
});

test("an output that has an input's name stays until that input changes", async () => {
  const text = t.string().optional();
  const { thing } = await serveThing({
    inputs: { engine: text, note: text, size: t.integer() },
    outputs: { engine: t.string(), note: text },
    create: () => ({ id: "id-1", outputs: { engine: "14.2" } }),
    update,
  });
  await thing.up({ engine: "14", note: "a", size: 1 });
  const grown = { engine: "14", note: "a", size: 2 };
  expect((await thing.preview(grown)).outputs).toEqual({ ...grown, engine: "14.2" });
  expect((await thing.up(grown)).outputs).toEqual({ ...grown, engine: "14.2" });
  expect((await thing.up({ engine: "15.1", size: 2 })).outputs).toEqual({
    engine: "15.1",
    size: 2,
  });
  expect((await thing.up({ size: 2 })).outputs).toEqual({ engine: "15.1", size: 2 });
});

test.each([
  ["a change elsewhere", { update }, 2, []],
  ["ignoreChanges", { update }, 2, ["code"]],
  ["an output of its name", { update, outputs: { code: t.archive() } }, 2, []],
  ["a migration", { migrations: [(state) => state] }, 1, []],
])(
  "an update stores an archive with its contents, despite %s",
  async (_, options, size, ignoreChanges) => {
    const inputs = { code: t.archive(), size: t.integer() };
    const session = sessionOf((await serveThing({ inputs, ...options })).definition);
    await session.configure({});
    const old = { code: archive({ hash: "h" }), size: 1 };
    const next = { code: archive({ hash: "h", path: "code.zip" }), size };
    const changing = { ...request, state: old, oldInputs: old, inputs: next, ignoreChanges };
    expect((await session.update({ ...changing, preview: false })).state).toMatchObject(next);
  },
);

describe("a diff", () => {
  const Disk = t.object("Disk", {
    zone: t.string().replaceOnChanges().optional(),
    size: t.integer().optional(),
  });
  const inputs = { disks: t.array(Disk).optional(), tags: t.map(t.string()).optional() };
  const disk = { zone: "a", size: 1 };

  test.each([
    [{ disks: [disk] }, { disks: [{ ...disk, size: 2 }] }, [["update", false, "disks", 0, "size"]]],
    [{ disks: [disk] }, { disks: [{ size: 1 }] }, [["delete", true, "disks", 0, "zone"]]],
    [
      { disks: [] },
      { disks: [{ size: 1 }, disk] },
      [
        ["add", false, "disks", 0],
        ["add", true, "disks", 1],
      ],
    ],
    [{ disks: [disk] }, { disks: unknown() }, [["update", true, "disks"]]],
    [{ tags: { a: "1" } }, { tags: unknown() }, [["update", false, "tags"]]],
    [{ tags: { a: "1", b: null } }, { tags: { a: "1" } }, []],
    [{ tags: {} }, { tags: secret({ hidden: "1" }) }, [["update", false, "tags"]]],
  ])(
    "names each leaf that changed, and whether it replaces (%#)",
    async (before, after, expected) => {
      const { thing } = await serveThing({ inputs, update });
      await thing.up(before);
      const { changes } = await thing.preview(after);
      expect(changes.map(({ kind, replace, path }) => [kind, replace, ...path])).toEqual(expected);
    },
  );

  test("honours ignoreChanges, as does the update", async () => {
    const { definition, calls } = await serveThing({ inputs, update });
    const session = sessionOf(definition);
    await session.configure({});
    const changing = {
      ...request,
      oldInputs: { disks: [disk] },
      inputs: { disks: [{ zone: "b", size: 2 }] },
      ignoreChanges: ["disks[*].zone"],
    };
    expect((await session.diff(changing)).changes.map(({ path }) => path)).toEqual([
      ["disks", 0, "size"],
    ]);
    await session.update({ ...changing, preview: false });
    expect(calls[0]![1].inputs).toEqual({ disks: [{ zone: "a", size: 2 }] });
  });

  test("can be corrected by the author", async () => {
    const diff = ({ changes, inputs, oldInputs }) =>
      changes.map((change) => ({ ...change, replace: inputs.size < oldInputs.size }));
    const { thing } = await serveThing({ diff, update });
    await thing.up({ size: 1 });
    expect((await thing.up({ size: 3 })).action).toBe("update");
    expect((await thing.up({ size: 2 })).action).toBe("replace");
  });
});

test("the author's check runs on known inputs only", async () => {
  const check = ({ inputs }) =>
    inputs.size % 2 ? [{ property: "size", reason: "Make it even." }] : [];
  const { thing } = await serveThing({ check });
  await expect(thing.up({ size: 1 })).rejects.toThrow("size: Make it even.");
  await expect(thing.up({ sise: 1 })).rejects.toThrow('Did you mean "size"?');
  expect((await thing.preview({ size: unknown() })).action).toBe("create");
});

describe("auto-naming", () => {
  const named = {
    inputs: { name: t.string(), size: t.integer().optional() },
    autoName: { input: "name", maxLength: 9 },
  };

  test("agrees with the preview, stays, and changes with a replacement", async () => {
    const { thing } = await serveThing(named);
    const { name } = (await thing.preview({})).outputs;
    expect(name).toMatch(/^m-[\da-f]{7}$/);
    expect((await thing.up({})).outputs.name).toBe(name);
    expect((await thing.up({})).action).toBe("none");
    expect((await thing.up({ size: 1 })).outputs.name).not.toBe(name);
    expect((await thing.up({ name: "mine" })).outputs.name).toBe("mine");
  });

  test("stays when a migration renames its input", async () => {
    const before = (await serveThing(named)).thing;
    const { name } = (await before.up({})).outputs;
    const { thing, called } = await serveThing({
      inputs: { title: t.string().replaceOnChanges() },
      autoName: "title",
      migrations: [({ name, ...rest }) => ({ ...rest, title: name }), (state) => state],
    });
    thing.stored = before.stored;
    expect((await thing.up({})).outputs).toEqual({ title: name });
    expect(called()).toEqual([]);
  });

  test("follows the engine's settings", async () => {
    const session = sessionOf((await serveThing(named)).definition);
    await session.configure({});
    const check = (mode, proposedName = "") =>
      session.check({ ...request, inputs: {}, autonaming: { mode, proposedName } });
    expect((await check("propose", "short")).inputs.name).toBe("short");
    expect((await check("propose", "much-too-long")).inputs.name).toMatch(/^m-/);
    expect((await check("enforce", "much-too-long")).inputs.name).toBe("much-too-long");
    expect((await check("disable")).failures).toMatchObject([{ path: ["name"] }]);
  });
});

describe("secrets", () => {
  const inputs = { password: t.string().secret().optional(), tags: t.map(t.string()).optional() };

  test("reach handlers bare, and are put back after each", async () => {
    const { thing, calls, provider } = await serveThing({
      inputs,
      outputs: { token: t.string().secret() },
      create: ({ inputs, log }) =>
        log.info(`with ${inputs.password}`) ?? { id: "id-1", outputs: { token: "t0k3n" } },
      read: () => ({ inputs: { tags: { a: "drifted", b: "2" } }, outputs: { token: "n3w" } }),
      update: ({ state }) => fail(`refused ${state.token}`),
    });
    const given = { password: "hunter2", tags: { a: secret("hidden"), b: "2" } };
    const secrets = ["password", "tags.a", "token"];
    expect((await thing.up(given)).secrets).toEqual(secrets);
    expect(calls[0]![1].inputs).toEqual({ password: "hunter2", tags: { a: "hidden", b: "2" } });
    expect(await thing.refresh()).toMatchObject({
      secrets,
      outputs: { password: "hunter2", token: "n3w" },
    });
    expect(thing.stored.inputs.tags.a).toEqual(secret("drifted"));
    await expect(thing.up(given)).rejects.toThrow("refused [secret]");
    expect(provider.logs).toEqual([{ level: "info", message: "with [secret]" }]);
  });

  test.each([
    [t.string().optional(), t.string().secret()],
    [t.string().optional().secret(), t.string()],
  ])("an input and an output of one name are secret if either is (%#)", async (input, output) => {
    const { thing } = await serveThing({
      inputs: { key: input },
      outputs: { key: output },
      create: ({ inputs }) => ({ id: "id-1", outputs: { key: inputs.key ?? "generated" } }),
      read: () => ({ inputs: { key: "found" } }),
    });
    expect((await thing.up({})).secrets).toEqual(["key"]);
    await thing.up({ key: "given" });
    expect(thing.stored.inputs).toEqual({ key: secret("given") });
    await thing.import("id-2");
    expect(thing.stored.inputs).toEqual({ key: secret("found") });
  });

  test("a secret output that read also gives among the inputs is not stored there", async () => {
    const live = { size: 1, token: "t0k3n" };
    const { thing } = await serveThing({
      outputs: { token: t.string().secret() },
      read: () => ({ inputs: live, outputs: { token: live.token } }),
    });
    await expect(thing.import("id-1")).rejects.toThrow("inputs.token: There is no such field.");
  });

  test("a secret output is kept out of logs from its checkpoint on", async () => {
    const noting =
      (token) =>
      ({ checkpoint, log }) => {
        const made = { id: "id-1", outputs: { token } };
        checkpoint(made);
        log.info(token);
        return made;
      };
    const { thing, provider } = await serveThing({
      outputs: { token: t.string().secret() },
      create: noting("first"),
      update: noting("second"),
    });
    await thing.up({ size: 1 });
    await thing.up({ size: 2 });
    expect(provider.logs.map(({ message }) => message)).toEqual(["[secret]", "[secret]"]);
  });

  test("a value that becomes secret is stored again, without touching the resource", async () => {
    const { thing, called } = await serveThing({ inputs });
    await thing.up({ tags: { a: "x" } });
    expect(await thing.up({ tags: { a: secret("x") } })).toMatchObject({
      action: "update",
      secrets: ["tags.a"],
    });
    expect((await thing.up({ tags: { a: secret("x") } })).action).toBe("none");
    expect(called()).toEqual(["create"]);
  });
});

describe("a resource that fails halfway", () => {
  const outputs = { arn: t.string() };
  const failingOnce = () => {
    let failures = 1;
    return ({ checkpoint }) => {
      const made = { id: "id-1", outputs: { arn: "arn-1" } };
      checkpoint(made);
      return failures-- > 0 ? fail("not ready") : made;
    };
  };

  test("is not recorded before its checkpoint", async () => {
    const { thing } = await serveThing({ create: () => fail("no") });
    await expect(thing.up({})).rejects.toThrow("no");
    expect(thing.stored).toBeUndefined();
  });

  test.each([
    ["finished by update", update, ["create", "update"]],
    ["replaced if there is no update", undefined, ["create", "delete", "create"]],
  ])("is recorded, and then %s", async (_name, update, expected) => {
    const { thing, called } = await serveThing({ outputs, create: failingOnce(), update });
    await expect(thing.up({})).rejects.toThrow("not ready");
    await thing.refresh();
    expect((await thing.up({})).outputs).toEqual({ arn: "arn-1" });
    expect((await thing.up({})).action).toBe("none");
    expect(called()).toEqual(expected);
  });

  test("is recorded when create gives invalid outputs", async () => {
    const create = () => ({ id: "id-1", outputs: { arn: "arn-1", when: new Date() } });
    const { thing } = await serveThing({ outputs: { ...outputs, when: t.string() }, create });
    await expect(thing.up({})).rejects.toThrow("when: Expected a string, but got a Date.");
    expect(thing.stored).toMatchObject({ id: "id-1", outputs: { arn: "arn-1" } });
  });

  test("keeps its old inputs after a failed update, so that the change is tried again", async () => {
    const { thing } = await serveThing({
      outputs,
      create: () => ({ id: "id-1", outputs: { arn: "arn-1" } }),
      update: ({ checkpoint }) => checkpoint({ outputs: { arn: "arn-2" } }) ?? fail("stuck"),
    });
    await thing.up({ size: 1 });
    await expect(thing.up({ size: 2 })).rejects.toThrow("stuck");
    expect(thing.stored.outputs).toMatchObject({ size: 1, arn: "arn-2" });
    expect((await thing.preview({ size: 2 })).changes).toHaveLength(1);
  });
});

test("read serves import, drift and disappearance, and its result is checked", async () => {
  let live: any = { inputs: { size: 3 } };
  const inputs = {
    size: t.integer().optional(),
    password: t.string(),
    tier: t.string().default("free"),
  };
  const { thing } = await serveThing({ inputs, read: () => live });
  expect((await thing.import("id-9")).outputs).toEqual({ size: 3, tier: "free" });
  live = { inputs: { size: undefined } };
  expect((await thing.refresh()).outputs).toEqual({ tier: "free" });
  live = { inputs: { size: "3" } };
  await expect(thing.refresh()).rejects.toThrow("invalid result");
  live = undefined;
  expect(await thing.refresh()).toBeUndefined();
});

test("closing the provider aborts a handler's signal", async () => {
  const create = ({ signal }) =>
    new Promise((_resolve, reject) =>
      signal.addEventListener("abort", () => reject(signal.reason)),
    );
  const { thing, provider, calls } = await serveThing({ create });
  const up = thing.up({});
  await expect.poll(() => calls.length).toBe(1);
  await provider.close();
  await expect(up).rejects.toThrow("closed");
});

describe("fuzz finds", () => {
  const inputs = { label: t.string() };
  test.each([
    [
      "a read that changes a value",
      { read: ({ state }) => ({ inputs: { label: state.label.toUpperCase() } }) },
      "still differ at label",
    ],
    ["a delete that does nothing", { read: () => ({}) }, "still finds"],
    [
      "a false preview",
      { create: () => ({ id: "1", outputs: { label: "other" } }) },
      "another value for label",
    ],
    [
      "that nothing was tried",
      { check: () => [{ property: "label", reason: "No." }] },
      "refused every",
    ],
  ])("%s", async (_name, handlers, message) => {
    const { provider } = await serveThing({ inputs, ...handlers });
    await expect(provider.fuzz("acme:index:Thing")).rejects.toThrow(message);
  });
});
