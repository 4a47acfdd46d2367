// Calls a bridged plugin directly, to see the answers that the CLI does not show.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { WIRE_UNKNOWN, wireSecret } from "@corbel/testkit";
import { launchPlugin } from "@corbel-tools/plugin-client";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { kill } from "./processes.ts";
import { buildPlugin, eventually, shapesBinary, THING, thingFolder } from "./support.ts";

const urn = `urn:pulumi:test::e2e::${THING}::web`;
const providerUrn = "urn:pulumi:test::e2e::pulumi:providers:shapes::default";
const SAME = 1;
const KINDS = ["add", "add!", "delete", "delete!", "update", "update!"];

const asset = (hash: string, text: string) => ({
  "4dabf18193072939515e22adb298388d": "c44067f5952c0a294b673a41bacd8c17",
  hash,
  text,
});

let built: string;
beforeAll(async () => {
  built = await buildPlugin(shapesBinary, {
    config: { folder: { forceNew: true }, max_retries: { default: { env: ["SHAPES_RETRIES"] } } },
    resources: { shapes_thing: { fields: { source: { asset: { kind: "asset" } } } } },
  });
});

async function launch(config?: object) {
  const things = thingFolder();
  const plugin = await launchPlugin(join(built, "bin/pulumi-resource-shapes"), {
    env: { SHAPES_RETRIES: "4" },
  });
  onTestFinished(async () => void (await plugin.stop()));
  const call = (method: string, fields: object): Promise<any> => plugin.call(method, { ...fields });
  await call("configure", { args: config ?? { folder: things.folder }, acceptSecrets: true });
  async function create(inputs: object, more = {}) {
    const { id, properties } = await call("create", { urn, properties: inputs, ...more });
    return { urn, id, olds: properties, oldInputs: inputs };
  }
  const diff = async (resource: object, news: object, more = {}) =>
    summary(await call("diff", { ...resource, news, ...more }));
  return { things, call, create, diff, stop: plugin.stop, pid: plugin.process.pid! };
}

function summary({ changes, detaileddiffMap }: any): string[] {
  if (changes !== SAME && detaileddiffMap.length === 0) return ["unnamed"];
  return detaileddiffMap.map(([path, { kind }]: any) => `${KINDS[kind]} ${path}`);
}

describe("configuration", () => {
  test("is decoded, defaulted and marked, and keeps the engine's keys", async () => {
    const { call } = await launch();
    const check = (news: object) => call("checkConfig", { urn: providerUrn, news });
    expect((await check({ version: "1.0.0", apiKey: "k" })).inputs).toEqual({
      version: "1.0.0",
      apiKey: wireSecret("k"),
      maxRetries: 4,
    });
    expect((await check({ maxRetries: "2" })).inputs).toEqual({ maxRetries: 2 });
    expect((await check({ maxRetries: "1.5" })).failuresList).toMatchObject([
      { property: "maxRetries" },
    ]);
  });

  test("replaces the provider only when a forceNew setting that was set changes", async () => {
    const { call } = await launch();
    const diff = async (oldInputs: object, news: object) =>
      summary(await call("diffConfig", { urn: providerUrn, oldInputs, news }));
    expect(
      await diff({ maxRetries: "2", version: "0.9.0" }, { maxRetries: 2, version: "1.0.0" }),
    ).toEqual(["update version"]);
    expect(await diff({ maxRetries: 2 }, { maxRetries: 3, folder: "a" })).toEqual([
      "add folder",
      "update maxRetries",
    ]);
    expect(await diff({ folder: "a" }, { folder: "b" })).toEqual(["update! folder"]);
  });
});

describe("check", () => {
  test("gives the provider's failures in Pulumi's names, without secrets", async () => {
    const { call } = await launch();
    const { failuresList } = await call("check", {
      urn,
      news: { steps: [{ runAs: wireSecret("far-too-long") }] },
    });
    expect(failuresList).toEqual([
      {
        property: "steps[0].runAs",
        reason: "Too long: Attribute steps[0].runAs takes 8 letters, got: [secret]",
      },
    ]);
  });

  test("takes an unknown in place of one block", async () => {
    const { call } = await launch();
    const news = { name: "n", rules: [WIRE_UNKNOWN], steps: [{ mounts: [WIRE_UNKNOWN] }] };
    expect(await call("check", { urn, news })).toEqual({ inputs: news, failuresList: [] });
  });

  test("drops an auto-name that conflicts with what the user set, but no name of the user's", async () => {
    const { call } = await launch();
    expect(await call("check", { urn, news: { namePrefix: "p" } })).toEqual({
      inputs: { namePrefix: "p" },
      failuresList: [],
    });
    expect(
      (await call("check", { urn, news: { namePrefix: "p", name: "n" } })).failuresList,
    ).toHaveLength(1);
  });
});

describe("diff", () => {
  test("deletes first for a fixed name, and not for an auto-name", async () => {
    const { call, create } = await launch();
    const { inputs } = await call("check", { urn, news: {} });
    expect(inputs.name).toMatch(/^web-[0-9a-f]{7}$/);
    const change = { pool: { a: { diskKind: "ssd" } } };
    const again = await call("check", { urn, olds: inputs, news: change });
    const fixed = await create({ name: "n" });
    const answers = await Promise.all([
      call("diff", { ...(await create(inputs)), news: again.inputs }),
      call("diff", { ...fixed, news: { name: "n", ...change } }),
      call("diff", { ...fixed, news: { name: "n", mode: "for replaceOnChanges" } }),
    ]);
    expect(answers.map((answer) => [...summary(answer), answer.deletebeforereplace])).toEqual([
      ["add! pool.a", false],
      ["add! pool.a", true],
      ["update mode", true],
    ]);
  });

  test("sees no change in a reordered set, and one addition in a new member", async () => {
    const { create, diff } = await launch();
    const [a, b, c] = [{ port: 1 }, { port: 2, note: "x" }, { port: 3 }];
    const resource = await create({ name: "n", rules: [a, b], zones: ["x", "y"] });
    expect(await diff(resource, { name: "n", rules: [b, a, b], zones: ["y", "x"] })).toEqual([]);
    expect(await diff(resource, { name: "n", rules: [b, c, a], zones: ["y", "x"] })).toEqual([
      "add rules[1]",
    ]);
    expect(
      await diff(resource, { name: "n", rules: [b, a], zones: ["y", WIRE_UNKNOWN, "x"] }),
    ).toEqual(["add zones[1]"]);
  });

  test("sees no change in a dynamic value that the provider stores under other types", async () => {
    const { create, diff } = await launch();
    const inputs = { name: "n", payload: { ports: [1, 2], labels: { a: "b" } } };
    const resource = await create(inputs);
    // As an import or a read leaves it, where the provider decodes a service's JSON.
    const record = resource.olds.__corbel;
    const retyped = (text: string) => JSON.stringify(text).slice(1, -1);
    for (const [ours, theirs] of [
      ['["list","number"]', '["tuple",["number","number"]]'],
      ['["object",{"a":"string"}]', '["map","string"]'],
    ]) {
      expect(record.value).toContain(retyped(ours));
      record.value = record.value.replace(retyped(ours), retyped(theirs));
      expect(await diff(resource, inputs)).toEqual([]);
    }
    const payload = { ...inputs.payload, ports: [1, 3] };
    expect(await diff(resource, { ...inputs, payload })).toEqual(["update payload.ports[1]"]);
  });

  test("leaves drift alone where changes are ignored", async () => {
    const { create, diff } = await launch();
    const inputs = { name: "n", tags: { a: "1" } };
    const drifted = { ...(await create({ name: "n", tags: { a: "2" } })), oldInputs: inputs };
    expect(await diff(drifted, inputs)).toEqual(["update tags.a"]);
    for (const pattern of ["tags.a", "*"])
      expect(await diff(drifted, inputs, { ignoreChanges: [pattern] })).toEqual([]);
  });

  test("rewrites an output that has become secret, with no apply", async () => {
    const { things, call, create, diff } = await launch();
    const resource = await create({ name: "n", mode: "quiet" });
    const news = { name: "n", mode: wireSecret("quiet") };
    expect(await diff(resource, news)).toEqual(["unnamed"]);
    things.fault("n", "refuse");
    const { properties } = await call("update", { ...resource, news });
    expect(properties).toEqual({ ...resource.olds, mode: news.mode });
    expect(await diff({ ...resource, olds: properties, oldInputs: news }, news)).toEqual([]);
  });
});

describe("apply", () => {
  test("a preview makes nothing, and only the affected leaves are unknown", async () => {
    const { things, create } = await launch();
    const { olds } = await create(
      { name: "n", tags: { a: "1", b: WIRE_UNKNOWN } },
      { preview: true },
    );
    expect(olds).toMatchObject({
      mode: "auto",
      serial: WIRE_UNKNOWN,
      tags: { a: "1", b: WIRE_UNKNOWN },
    });
    expect(things.exists("n")).toBe(false);
  });

  test("a write-only value and a timeout reach the provider, and cause no diff", async () => {
    const { things, call, create, diff } = await launch();
    const resource = await create({ name: "n", oneTime: wireSecret("once-8c1f") }, { timeout: 90 });
    expect(resource.olds.witness).toBe("timeout=90s one_time=9 source=");
    expect(JSON.stringify(resource.olds)).not.toContain("once-8c1f");
    expect(await diff(resource, { name: "n", oneTime: wireSecret("other") })).toEqual([]);
    await call("delete", { urn, id: resource.id, properties: resource.olds, timeout: 5 });
    expect(things.deletion("n")).toBe('timeout=5s ticket="granted" identity=n');
  });

  test("an output that holds an earlier secret stays secret", async () => {
    const { call, create } = await launch();
    const resource = await create({ name: wireSecret("hush"), mode: "a" });
    const { properties } = await call("update", { ...resource, news: { mode: "b" } });
    expect(properties.name).toEqual(wireSecret("hush"));
  });

  test("an update refuses a change that turns out to need a replacement", async () => {
    const { call, create } = await launch();
    const updating = call("update", {
      ...(await create({ name: "n" })),
      news: { name: "n", namePrefix: "p" },
    });
    await expect(updating).rejects.toThrow("namePrefix: This change now needs a replacement");
  });

  test("an asset reaches the provider as a file in every run, and changes only with its hash", async () => {
    const earlier = await launch();
    const resource = await earlier.create({ name: "n", source: asset("1", "ab") });
    expect(resource.olds.witness).toContain("source=6162");
    await earlier.stop();
    const { call, diff } = await launch();
    const news = { ...resource.oldInputs, mode: "other" };
    expect((await call("update", { ...resource, news })).properties.witness).toContain(
      "source=6162",
    );
    expect(await diff(resource, { name: "n", source: asset("1", "ab") })).toEqual([]);
    expect(await diff(resource, { name: "n", source: asset("2", "cd") })).toEqual([
      "update source",
    ]);
  });

  test("a secret asset does not stay on disk when the plugin is killed", async () => {
    const { create, pid } = await launch();
    const source = wireSecret(asset("1", "hush"));
    const { olds } = await create({ name: "n", source });
    const file = JSON.parse(JSON.parse(olds.__corbel.value).json).source;
    expect(readFileSync(file, "utf8")).toBe("hush");
    kill(pid);
    await eventually(() => expect(existsSync(file)).toBe(false));
  });

  test("Cancel stops the provider, and what it made is reported", async () => {
    const { things, call, create } = await launch();
    things.fault("n", "hang");
    const creating = create({ name: "n" }).catch((error) => error);
    await things.waiting("n");
    await call("cancel", {});
    const { details, metadata } = await creating;
    expect(details).toContain("Stopped");
    expect(String(metadata.get("grpc-status-details-bin"))).toContain("thing-n");
  });
});

test("an imported or refreshed input that holds a secret is secret", async () => {
  const { call, create } = await launch();
  const { id } = await create({ name: "n", password: "pw-3e9a", mode: "login pw-3e9a" });
  const { inputs, properties } = await call("read", { urn, id });
  expect(inputs.mode).toEqual(wireSecret("login pw-3e9a"));
  const drifted = await call("read", { urn, id, properties, inputs: { name: "n", mode: "old" } });
  expect(drifted.inputs).toEqual({ name: "n", mode: inputs.mode });
});

test("data sources and functions answer, and pass secrets on", async () => {
  const { call } = await launch();
  const invoke = (name: string, args: object) =>
    call("invoke", { tok: `shapes:index/${name}:${name}`, args });
  expect((await invoke("getLink", { hostName: "open" })).return).toEqual({
    hostName: "open",
    fullUrl: "shapes://open",
  });
  expect((await invoke("getLink", { hostName: wireSecret("hush") })).return.fullUrl).toEqual(
    wireSecret("shapes://hush"),
  );
  expect((await invoke("getLink", {})).failuresList).toMatchObject([{ property: "hostName" }]);
  expect((await invoke("join", { glueText: "-", parts: ["a", "b"] })).return).toEqual({
    result: "a-b",
  });
  expect((await invoke("join", { glueText: "-", parts: [wireSecret("a")] })).return).toEqual({
    result: wireSecret("a"),
  });
  await expect(invoke("join", { glueText: "" })).rejects.toThrow("glueText: It cannot be empty.");
  await expect(invoke("absent", {})).rejects.toThrow("has no shapes:index/absent:absent");
});

test.each([1, 2])(
  "state in format %i opens, with every digit, its private data and its identity",
  async (format) => {
    const { inputs, outputs } = JSON.parse(
      readFileSync(join(import.meta.dirname, `fixtures/format-${format}.json`), "utf8"),
    );
    const { things, call, diff } = await launch();
    const resource = { urn, id: "thing-kept", olds: outputs, oldInputs: inputs };
    expect(await diff(resource, inputs)).toEqual([]);
    // Without its many tags the state is short, and so is stored unpacked.
    const news = { ...inputs, tags: {}, mode: "other" };
    const { properties } = await call("update", { ...resource, news });
    expect(JSON.parse(properties.__corbel.value).json).toContain('"serial":4611686018427387906,');
    await call("delete", { urn, id: resource.id, properties });
    expect(things.deletion("kept")).toBe('timeout= ticket="granted" identity=kept');
  },
);
