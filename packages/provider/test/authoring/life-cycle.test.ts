import { afterEach, describe, expect, test, vi } from "vitest";
import { t } from "../../src/index.ts";
import { secret } from "../../src/testing.ts";
import { newPackage, request, serveThing, sessionOf } from "./support.ts";

const fail = (message) => {
  throw new Error(message);
};
const failure = (call) =>
  call.then(
    () => fail("It succeeded."),
    (error) => error,
  );
const never = () => new Promise(() => {});

async function configured(options) {
  const { definition, calls } = await serveThing(options);
  const session = sessionOf(definition);
  await session.configure({});
  return { session, calls };
}

describe("the retry of a create that failed halfway", () => {
  async function retry(options) {
    const create = ({ checkpoint }) => checkpoint({ id: "db-7" }) ?? fail("never ready");
    const { session, calls } = await configured({ create, ...options });
    const inputs = { size: 1 };
    const { resource } = await failure(session.create({ ...request, inputs, preview: false }));
    const again = { ...request, ...resource, oldInputs: inputs, inputs, preview: false };
    return { retried: session.update(again), calls };
  }
  const stillRecorded = { id: "db-7", state: { size: 1, __corbel: { incomplete: true } } };

  test("fails with no update, names the first error, and keeps the object", async () => {
    const error = await failure((await retry({})).retried);
    expect(error.message).toMatch(/no update to finish it.*never ready/s);
    expect(error.resource).toMatchObject(stillRecorded);
  });

  test.each([
    ["update", { update: () => fail("still not") }],
    ["diff", { update() {}, diff: () => fail("still not") }],
  ])("keeps the object when %s throws before any checkpoint", async (_name, handlers) => {
    const error = await failure((await retry(handlers)).retried);
    expect(error.resource).toMatchObject(stillRecorded);
  });

  test("is finished by update, which is told so", async () => {
    const { retried, calls } = await retry({ update() {} });
    expect((await retried).state.__corbel).toEqual({ format: 1, version: 0 });
    expect(calls[1]![1]).toMatchObject({ id: "db-7", incomplete: true, changes: [] });
  });
});

test("an Update that needs a replacement fails, and is not recorded as done", async () => {
  const { session } = await configured({});
  const changing = { ...request, oldInputs: { size: 1 }, inputs: { size: 2 }, preview: false };
  await expect(session.update(changing)).rejects.toThrow("a change to size replaces it");
});

describe("a handler that hangs after its checkpoint is recorded", () => {
  afterEach(() => void vi.useRealTimers());
  const outputs = { key: t.string().secret() };

  describe.each(["create", "update"])("in %s", (handler) => {
    test.each([
      [
        "an uncaught error",
        (calls) => calls.reportUncaught(new Error("lost k3y-k3y")),
        "lost [secret]",
      ],
      ["a cancel", (calls) => calls.abortAll("Cancelled."), "Cancelled."],
      ["its timeout", () => {}, "Timed out after 60 s."],
    ])("after %s", async (_name, trouble, message) => {
      const { session } = await configured({
        outputs,
        [handler]({ checkpoint }) {
          checkpoint({ id: "id-1", outputs: { key: "k3y-k3y" } });
          trouble(session.calls);
          return never();
        },
      });
      vi.useFakeTimers();
      const call = { ...request, inputs: { size: 1 }, preview: false, timeoutSeconds: 60 };
      const failing = failure(session[handler](call));
      await vi.advanceTimersByTimeAsync(70_000);
      expect(await failing).toMatchObject({
        message,
        resource: { id: "id-1", state: { key: secret("k3y-k3y"), __corbel: { incomplete: true } } },
      });
    });
  });

  test("but a cancelled one with no checkpoint is waited for", async () => {
    const create = () => new Promise((done) => setTimeout(done, 60_000, { id: "late" }));
    const { session } = await configured({ create });
    vi.useFakeTimers();
    const creating = session.create({ ...request, inputs: {}, preview: false });
    session.calls.abortAll("Cancelled.");
    await vi.advanceTimersByTimeAsync(60_000);
    expect((await creating).id).toBe("late");
  });
});

describe("after an upgrade", () => {
  const header = { __corbel: { format: 1, version: 0 } };

  test("a field whose type changed fails neither a refresh nor its diff", async () => {
    const Disk = t.object("Disk", { size: t.integer() });
    const { session } = await configured({
      inputs: { ports: t.array(t.integer()), disk: Disk, size: t.integer() },
      read: () => ({ inputs: { size: 3 } }),
      diff: ({ inputs, changes }) => inputs.ports.map(Number) && changes,
      update() {},
    });
    const inputs = { ports: "80", disk: { size: 1, removed: true }, size: "3" };
    const found = await session.read({ ...request, inputs, state: { ...inputs, ...header } });
    expect(found!.inputs).toEqual({ ports: "80", disk: { size: 1 }, size: 3 });
    const refreshed = { ...request, state: found!.state, oldInputs: found!.inputs, inputs };
    expect((await session.diff(refreshed)).changes.map(({ path }) => path)).toEqual([["size"]]);
  });

  test.each([
    ["an object", (type) => type, (value) => value],
    ["a set in a map", (type) => t.map(t.set(type)), (value) => ({ a: [value] })],
    ["a secret", (type) => t.array(type).secret(), (value) => secret([value])],
  ])(
    "a field that is gone from %s replaces nothing, and fails no update",
    async (_name, around, wrap) => {
      const Disk = around(t.object("Disk", { size: t.integer() }));
      const { thing, called } = await serveThing({
        inputs: { disk: Disk.replaceOnChanges(), size: t.integer() },
        outputs: { spare: Disk },
        update() {},
      });
      const [before, disk] = [{ size: 1, removed: true, __defaults: [] }, { size: 1 }].map(wrap);
      const inputs = { disk: before, size: 1 };
      thing.stored = { id: "1", inputs, outputs: { ...inputs, spare: before, ...header } };
      expect((await thing.preview({ disk, size: 1 })).changes).toEqual([]);
      await thing.up({ disk, size: 2 });
      expect([thing.stored.outputs.spare, called()]).toEqual([disk, ["update"]]);
    },
  );

  test("a new default is no change to any property, checked or not", async () => {
    const { session } = await configured({ inputs: { tier: t.string().default("free") } });
    for (const inputs of [{ tier: "free" }, {}]) {
      const { changes } = await session.diff({ ...request, state: header, inputs });
      expect(changes).toEqual([{ path: [], kind: "update" }]);
    }
  });

  describe("a setting that is gone", () => {
    const Relay = t.object("Proxy", { url: t.string() });
    const config = { proxy: Relay.replaceOnChanges(), others: t.map(Relay).secret() };
    const now = { proxy: { url: "u" }, others: { a: { url: "v" }, b: { url: "w" } } };
    const stored = {
      legacy: "x",
      proxy: '{"url":"u","legacy":1}',
      others: secret({ a: { url: "v", legacy: 1 }, b: { legacy: 2, url: "w" } }),
    };
    const seen: unknown[] = [];
    const configure = ({ config }) => seen.push(config);
    const session = sessionOf(newPackage({ config, configure }).provider([]));

    test("is left out of stored config, at any depth, and replaces nothing", async () => {
      await session.configure(stored);
      expect(seen).toEqual([now]);
      const changing = { ...request, oldInputs: stored, inputs: now };
      expect((await session.diffConfig(changing)).changes).toEqual([]);
    });

    test("may stay in a program that had it", async () => {
      const inputs = { ...now, legacy: "x" };
      const check = (oldInputs) => session.checkConfig({ ...request, oldInputs, inputs });
      expect((await check((await check(stored)).inputs)).failures).toEqual([]);
      expect((await check(now)).failures).toMatchObject([{ path: ["legacy"] }]);
    });
  });
});

describe("a get with state", () => {
  const inputs = { zone: t.string(), size: t.integer(), note: t.string().optional() };
  const get = (session, given) => session.read({ ...request, state: given, inputs: given });

  test("finds nothing without a read", async () => {
    const { session } = await configured({ inputs });
    await expect(get(session, { zone: "a" })).rejects.toThrow("has no read");
  });

  test("reaches read as what was given, and is not migrated", async () => {
    const seen: unknown[] = [];
    const read = ({ state, given }) => seen.push({ state, given }) && { inputs: { size: 2 } };
    const migrations = [() => fail("migrated")];
    const { session } = await configured({ inputs, read, migrations });
    expect((await get(session, { zone: "a" })).state).toMatchObject({ zone: "a", size: 2 });
    const whole = { zone: "a", size: 1 };
    await get(session, whole);
    expect(seen).toEqual([
      { state: undefined, given: { zone: "a" } },
      { state: whole, given: whole },
    ]);
  });

  test("is told from a refresh of another provider's state by its fields", async () => {
    const migrations = [({ region, ...rest }) => ({ ...rest, zone: region })];
    const { session } = await configured({ inputs, migrations });
    expect((await get(session, { region: "a", size: 1 })).inputs).toEqual({ zone: "a", size: 1 });
  });
});

describe("an import", () => {
  test("keeps false, zero and empty against other defaults", async () => {
    const live = { bind: false, uses: 0, note: "" };
    const { thing } = await serveThing({
      inputs: {
        bind: t.boolean().default(true),
        uses: t.integer().default(5),
        note: t.string().default("n"),
      },
      read: () => ({ inputs: live }),
    });
    await thing.import("id-1");
    expect(thing.stored.inputs).toEqual(live);
    expect((await thing.up(live)).action).toBe("none");
  });

  test("leaves out what its own check refuses, a zero before a value", async () => {
    const [text, number] = [t.string().optional(), t.integer().optional()];
    const { thing } = await serveThing({
      inputs: {
        name: text,
        prefix: text,
        limits: t.object("Limits", { ttl: number, uses: number }),
      },
      read: () => ({ inputs: { name: "db", prefix: "", limits: { ttl: 0, uses: 0 } } }),
      check: ({ inputs }) =>
        [
          ...("name" in inputs && "prefix" in inputs ? ["name", "prefix"] : []),
          ...(inputs.limits.ttl < 1 ? ["limits.ttl"] : []),
        ].map((property) => ({ property, reason: "No." })),
    });
    await thing.import("id-1");
    expect(thing.stored.inputs).toEqual({ name: "db", limits: { uses: 0 } });
    expect((await thing.up(thing.stored.inputs)).action).toBe("none");
  });

  test("keeps a refused value that a default would take the place of", async () => {
    const { thing } = await serveThing({
      inputs: { ttl: t.integer().default(60) },
      read: () => ({ inputs: { ttl: 0 } }),
      check: ({ inputs }) => (inputs.ttl < 1 ? [{ property: "ttl", reason: "No." }] : []),
    });
    await thing.import("id-1");
    expect(thing.stored.inputs).toEqual({ ttl: 0 });
  });
});

test("a check that blames a malformed path still names it", async () => {
  const { thing } = await serveThing({ check: () => [{ property: "size[", reason: "Too big." }] });
  await expect(thing.up({})).rejects.toThrow(/size\[.*: Too big\./);
});
