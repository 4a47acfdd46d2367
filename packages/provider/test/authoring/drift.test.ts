import { describe, expect, test } from "vitest";
import { t } from "../../src/index.ts";
import { secret, testProvider, unknown } from "../../src/testing.ts";
import { newPackage, serveLive, serveThing } from "./support.ts";

const Caseless = t.string().equals((a, b) => a.toLowerCase() === b.toLowerCase());

describe("an optional input that the service fills in", () => {
  const zone = t.string().optional().replaceOnChanges();
  const inputs = { zone, disk: t.object("Disk", { size: t.integer(), zone }) };
  const [given, found] = [{ disk: { size: 1 } }, { zone: "a", disk: { size: 1, zone: "b" } }];

  test("is not drift, yet shows in the outputs", async () => {
    const { thing, live, plan } = await serveLive(inputs);
    await thing.up(given);
    live.inputs = found;
    expect((await thing.refresh()).outputs).toEqual(found);
    expect(live.request.oldInputs).toEqual(given);
    expect(await plan(given)).toEqual(["none"]);
  });

  test("can be written down as it is, and removing it then is a change", async () => {
    const { thing, live, plan } = await serveLive(inputs);
    await thing.up(given);
    live.inputs = found;
    await thing.refresh();
    expect(await plan({ ...found, zone: "c" })).toEqual(["replace", "add zone"]);
    expect((await thing.up(found)).action).toBe("none");
    expect(await plan({ disk: found.disk })).toEqual(["replace", "delete zone"]);
  });

  test("may be left out after an import, until a program has given it", async () => {
    const { thing, live, plan } = await serveLive(inputs);
    live.inputs = found;
    await thing.import("id-1");
    await thing.refresh();
    expect(await plan(given)).toEqual(["none"]);
    expect(await plan({ disk: { size: 2 } })).toEqual(["update", "update disk.size"]);
    await thing.up(found);
    expect(await plan({ disk: found.disk })).toEqual(["replace", "delete zone"]);
  });
});

test("state keeps the user's spelling through a create and a refresh", async () => {
  const inputs = { color: Caseless, tags: t.set(t.string()), policy: t.jsonText() };
  const given = { color: "FF0000", tags: ["b", "a"], policy: '{ "a": 1 }' };
  const found = { color: "ff0000", tags: ["a", "b"], policy: '{"a":1}' };
  const create = () => ({ id: "1", outputs: found });
  const { thing, live, plan } = await serveLive(inputs, { create });
  expect((await thing.up(given)).outputs).toEqual(given);
  const before = thing.stored;
  live.inputs = found;
  await thing.refresh();
  expect(thing.stored).toEqual(before);
  expect(await plan({ ...found, tags: ["c", "a", "b"] })).toEqual(["update", "add tags[0]"]);
});

test("a nested field that read leaves out stays, and stays secret", async () => {
  const server = t.object("Server", { host: t.string(), password: t.string() });
  const { thing, live, plan } = await serveLive({ server });
  const given = { server: { host: "a", password: secret("correct horse") } };
  await thing.up(given);
  live.inputs = { server: { host: "b" } };
  expect(await thing.refresh()).toMatchObject({
    outputs: { server: { host: "b", password: "correct horse" } },
    secrets: ["server.password"],
  });
  expect(await plan(given)).toEqual(["update", "update server.host"]);
});

test("an enum value that the service added is drift, and can be repaired", async () => {
  const Tier = t.enum("Tier", ["free"]);
  const create = () => ({ id: "1", outputs: { billed: "free" } });
  const { thing, live } = await serveLive({ tier: Tier }, { outputs: { billed: Tier }, create });
  await thing.up({ tier: "free" });
  Object.assign(live, { inputs: { tier: "gold" }, outputs: { billed: "gold" } });
  await thing.refresh();
  expect(await thing.up({ tier: "free" })).toMatchObject({
    action: "update",
    outputs: { tier: "free", billed: "gold" },
  });
});

describe("a member that the service added to a union", () => {
  const Basic = t.object("Basic", { kind: t.literal("basic"), key: t.string().secret() });
  const Open = t.object("Open", { kind: t.literal("open") });
  const Auth = t.union([Basic, Open], { discriminator: "kind" });

  test("is drift at any depth, keeps the others' secrets, and can be repaired", async () => {
    const { thing, live, plan } = await serveLive({ auth: Auth, all: t.set(t.map(Auth)) });
    const given = { auth: { kind: "open" }, all: [{ a: { kind: "open" } }] };
    await thing.up(given);
    const added = { kind: "oidc", issuer: "i", key: "k" };
    live.inputs = { auth: added, all: [{ a: added }] };
    await thing.refresh();
    expect(await thing.refresh()).toMatchObject({
      outputs: live.inputs,
      secrets: ["all[0].a.key", "auth.key"],
    });
    expect(await plan(given)).toContain("update auth.kind");
    expect((await thing.up(given)).outputs).toEqual(given);
    await expect(thing.preview(live.inputs)).rejects.toThrow("auth.kind");
  });

  test("is drift where the members are literals", async () => {
    const { thing, live, plan } = await serveLive({
      tier: t.union([t.literal("free"), t.literal("pro")]),
    });
    await thing.up({ tier: "free" });
    live.inputs = { tier: "gold" };
    await thing.refresh();
    expect(await plan({ tier: "free" })).toEqual(["update", "update tier"]);
    live.inputs = { tier: 1 };
    await expect(thing.refresh()).rejects.toThrow("invalid result");
  });

  test("must still say what it is", async () => {
    const { thing, live } = await serveLive({ auth: Auth });
    live.inputs = { auth: { issuer: "i" } };
    await expect(thing.import("id-1")).rejects.toThrow("auth.kind");
  });
});

describe("a write-only input", () => {
  const password = t.string().writeOnly();

  test.each([
    ["map", t.map, { a: "p" }, { a: "***" }],
    ["list", t.array, ["p", "q"], ["***"]],
    ["set in a map", (type) => t.map(t.set(type)), { a: ["p"] }, {}],
    ["union", (type) => t.union([type, t.integer()]), "p", "***"],
  ])("may be the member of a %s", async (_name, around: any, keys, hidden) => {
    const { thing, live, plan } = await serveLive({ keys: around(password) });
    await thing.up({ keys });
    live.inputs = { keys: hidden };
    expect((await thing.refresh()).outputs).toEqual({ keys });
    expect(await plan({ keys })).toEqual(["none"]);
    expect((await thing.import("id-1")).outputs).toEqual({});
  });

  test("does not replace what was imported when nothing around it can be read", async () => {
    const key = password.replaceOnChanges();
    const { thing } = await serveLive({ keys: t.map(key), auth: t.object("Auth", { key }) });
    await thing.import("id-1");
    expect((await thing.up({ keys: { a: "p" }, auth: { key: "q" } })).action).toBe("update");
  });

  test("is never read back, and is sent after an import", async () => {
    const { thing, live, plan } = await serveLive({ password });
    await thing.up({ password: "p" });
    live.inputs = { password: "***" };
    expect((await thing.refresh()).outputs).toEqual({ password: "p" });
    expect(await plan({ password: "p" })).toEqual(["none"]);
    expect((await thing.import("id-1")).outputs).toEqual({});
    expect(await plan({ password: "p" })).toEqual(["update", "add password"]);
  });

  test("never replaces what was imported, until the program changes it", async () => {
    const { thing, plan, called } = await serveLive({ password: password.replaceOnChanges() });
    await thing.import("id-1");
    expect((await thing.up({ password: secret("p") })).secrets).toEqual(["password"]);
    expect(called()).toEqual([]);
    expect(await plan({ password: secret("p") })).toEqual(["none"]);
    expect(await plan({ password: "q" })).toEqual(["replace", "update password"]);
  });
});

test("a write-only input in a secret or a set does not replace what was imported", async () => {
  const User = t.object("User", {
    name: t.string(),
    key: t.string().secret().writeOnly().replaceOnChanges(),
  });
  const { thing, live, plan } = await serveLive({ users: t.set(User), owner: User });
  live.inputs = { users: [{ name: "b" }, { name: "a" }], owner: { name: "a" } };
  await thing.import("id-1");
  const [a, b] = ["a", "b"].map((name) => ({ name, key: `the key of ${name}` }));
  const given = { users: [a, b], owner: secret(a) };
  expect(await thing.up(given)).toMatchObject({
    action: "update",
    changes: [],
    outputs: { users: [a, b], owner: a },
  });
  expect(await plan(given)).toEqual(["none"]);
});

describe("a computed input", () => {
  const Disk = t.object("Disk", { name: t.string(), serial: t.string().computed() });
  const inputs = { size: t.integer(), zone: t.string().computed(), disks: t.array(Disk) };
  const given = { size: 1, disks: [{ name: "x" }] };
  const filled = { zone: "a", disks: [{ name: "x", serial: "s" }] };
  const create = () => ({ id: "1", outputs: filled });

  test("is unknown in a preview, then what the service gave, and outlasts an update", async () => {
    const { thing, plan } = await serveLive(inputs, { create });
    expect((await thing.preview(given)).outputs).toEqual({
      size: 1,
      zone: unknown(),
      disks: [{ name: "x", serial: unknown() }],
    });
    await thing.up(given);
    expect(await plan(given)).toEqual(["none"]);
    expect((await thing.up({ ...given, size: 2 })).outputs).toEqual({ size: 2, ...filled });
    expect((await thing.up({ size: 2, disks: [{ name: "y" }] })).outputs.disks).toEqual([
      { name: "y" },
    ]);
  });

  test("is known in the preview of an update if it is stable", async () => {
    const { thing } = await serveLive(inputs, { create, stable: ["zone"] });
    await thing.up(given);
    expect((await thing.preview({ ...given, size: 2 })).outputs.zone).toBe("a");
  });
});

describe("a rule", () => {
  const inputs = {
    port: t
      .integer()
      .optional()
      .validate((port) => port > 0 || "Too low."),
  };

  test("fails the check at its path, once the value is known", async () => {
    const { thing } = await serveLive(inputs);
    await expect(thing.preview({ port: 0 })).rejects.toThrow("port: Too low.");
    expect((await thing.preview({ port: unknown() })).action).toBe("create");
  });

  test("fails no refresh, and keeps what it would refuse out of an import", async () => {
    const { thing, live } = await serveLive(inputs);
    await thing.up({ port: 1 });
    live.inputs = { port: 0 };
    expect((await thing.refresh()).outputs).toEqual({ port: 0 });
    await thing.import("id-1");
    expect(thing.stored.inputs).toEqual({});
  });

  test("keeps it out also when the read leaves out fields that have defaults", async () => {
    const size = t.integer().default(1);
    const { thing, live } = await serveLive({ ...inputs, size, disk: t.object("Disk", { size }) });
    live.inputs = { port: 0, disk: {} };
    await thing.import("id-1");
    expect(thing.stored.inputs).toEqual({ size: 1, disk: { size: 1 } });
  });
});

test("a diff handler speaks for the known inputs, and an unknown one is still a change", async () => {
  const server = t.object("Server", { host: t.string(), token: t.string() });
  const seen: any[] = [];
  const diff = ({ inputs }) => {
    seen.push(inputs);
    return [];
  };
  const { thing, plan } = await serveLive(
    { name: t.string().replaceOnChanges(), server },
    { diff },
  );
  await thing.up({ name: "a", server: { host: "h", token: "t" } });
  expect(await plan({ name: "A", server: { host: "H", token: unknown() } })).toEqual([
    "update",
    "update server.token",
  ]);
  expect(seen[0]).toEqual({ name: "A", server: { host: "H", token: "t" } });
});

test("checkpoints add up, and need not have every output", async () => {
  const { thing } = await serveThing({
    outputs: { url: t.string(), key: t.string(), ready: t.boolean() },
    create({ checkpoint }) {
      checkpoint({ id: "1", outputs: { url: "u" } });
      checkpoint({ id: "1", outputs: { key: "k" } });
      throw new Error("Not ready.");
    },
  });
  await expect(thing.up({})).rejects.toThrow("Not ready.");
  expect(thing.stored).toMatchObject({ id: "1", outputs: { url: "u", key: "k" } });
});

test.each([
  ["an echo that equals throws on", { url: "not a URL" }],
  ["null", null],
])("a create whose outputs are %s is still recorded", async (_name, outputs) => {
  const url = t.string().equals((a, b) => new URL(a).href === new URL(b).href);
  const { thing } = await serveThing({ inputs: { url }, create: () => ({ id: "1", outputs }) });
  await expect(thing.up({ url: "http://a.test" })).rejects.toThrow();
  expect(thing.stored).toMatchObject({ id: "1", outputs: { url: "http://a.test" } });
});

test("a number or boolean inside a structured setting is taken as a string", async () => {
  const seen: unknown[] = [];
  const configure = ({ config }) => seen.push(config);
  const pkg = newPackage({ config: { headers: t.map(t.string()) }, configure });
  await testProvider(pkg.provider([]), {
    config: { headers: '{"retries":3,"trace":true}' },
  } as any);
  expect(seen).toEqual([{ headers: { retries: "3", trace: "true" } }]);
});

test("a lazy input may name a type that is defined after its resource", async () => {
  const pkg = newPackage();
  const Thing = pkg.resource("Thing", {
    inputs: { tree: t.lazy(() => Tree) },
    create: () => ({ id: "1" }),
  });
  const Tree = t.object("Tree", { children: t.set(t.lazy(() => Tree)) });
  await (await testProvider(pkg.provider([Thing]))).fuzz(Thing, { runs: 3 });
  expect(Object.keys(pkg.provider([Thing]).schema().types!)).toEqual(["acme:index:Tree"]);
});
