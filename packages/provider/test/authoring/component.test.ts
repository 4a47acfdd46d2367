import { resourceReference } from "@corbel/values";
import { expect, test } from "vitest";
import { definePackage, implementSchema, t } from "../../src/index.ts";
import { secret, testProvider, unknown } from "../../src/testing.ts";

const pkg = definePackage({
  name: "acme",
  version: "1.0.0",
  config: { token: t.string().secret().default("t0k3n") },
});
const Disk = pkg.resource("Disk", {
  inputs: { tags: t.map(t.string()).optional() },
  outputs: { path: t.string() },
  create: ({ name }) => ({ id: name, outputs: { path: `/dev/${name}` } }),
});
const Server = pkg.component("Server", {
  inputs: {
    tier: t.enum("Tier", ["free", "pro"]).plain().optional(),
    tags: t.map(t.string()).optional(),
  },
  outputs: {
    path: t.string(),
    key: t.string().secret(),
    tier: t.string().optional(),
    token: t.string(),
  },
  async construct({ name, inputs: { tags, tier }, self, config }) {
    await new Promise(setImmediate);
    const disk = new Disk(`${name}-disk`, { tags }, { parent: self });
    return { path: disk.path, key: "k", tier: tier?.toUpperCase(), token: config.token };
  },
});
const locate = Server.method("locate", {
  inputs: { file: t.string() },
  outputs: { path: t.string() },
  call: ({ self, inputs, pulumi }) => ({ path: pulumi.interpolate`${self.path}/${inputs.file}` }),
});
const Fleet = pkg.component("Fleet", {
  outputs: { path: t.string(), zone: t.string() },
  construct: ({ self, pulumi }) => ({
    path: new Server("one", {}, { parent: self }).path,
    zone: new pulumi.Config("cloud").require("zone"),
  }),
});
const provider = await testProvider(pkg.provider([Disk, Server, locate, Fleet]));

test("outside a component, a constructor says so", () => {
  expect(() => new Disk("d", {})).toThrow("only inside a component");
});

test("a component's children run, and its outputs and secrets come back", async () => {
  const tags = { a: null as never, b: secret("x"), c: "plain" };
  expect(await provider.construct(Server, { tier: "pro", tags })).toMatchObject({
    outputs: { path: "/dev/test-disk", key: "k", tier: "PRO" },
    secrets: ["key", "token"],
    children: [{ type: "acme:index:Disk", name: "test-disk", inputs: { tags } }],
  });
});

test("a dependency listed for a plain input goes to the children", async () => {
  const before = "urn:pulumi:test::test::other:index:Thing::before";
  const { outputs, children } = await provider.construct(
    Server,
    { tier: "pro" },
    { dependencies: { tier: [before] } },
  );
  expect(outputs.tier).toBe("PRO");
  expect(children[0]!.dependencies).toEqual([before]);
});

test("invalid inputs are refused together, and a child's failure is the component's", async () => {
  await expect(provider.construct(Server, { tier: unknown(), tags: 1 } as never)).rejects.toThrow(
    /tags: Expected a map.*\ntier: This field is plain/,
  );
  const mockResource = () => Promise.reject(new Error("out of disks"));
  await expect(provider.construct(Server, {}, { mockResource })).rejects.toThrow("out of disks");
});

test("an output may be empty because a child was skipped, but not because it was forgotten", async () => {
  const skipped = await provider.construct(Server, {}, { mockResource: () => ({}) });
  expect(skipped.outputs.path).toBeNull();
  const Lazy = pkg.component("Lazy", {
    outputs: { path: t.string() },
    construct: () => ({}) as never,
  });
  const lazy = await testProvider(pkg.provider([Lazy]));
  await expect(lazy.construct(Lazy, {})).rejects.toThrow("path: A value is required.");
});

test("a method sees its component's outputs", async () => {
  const server = await provider.construct(
    Server,
    {},
    { mockResource: () => ({ path: "/mocked" }) },
  );
  expect(await server.call(locate, { file: secret("f") })).toEqual({
    outputs: { path: "/mocked/f" },
    secrets: ["path"],
  });
});

test("components nest, and concurrent ones each see their own stack config", async () => {
  const zones = ["a", "b", "c"];
  const fleets = await Promise.all(
    zones.map((zone) => provider.construct(Fleet, {}, { stackConfig: { "cloud:zone": zone } })),
  );
  expect(fleets.map(({ outputs }) => outputs)).toEqual(
    zones.map((zone) => ({ path: "/dev/one-disk", zone })),
  );
  expect(fleets[0]!.children.map(({ name }) => name)).toEqual(["one", "one-disk"]);
});

const string = { type: "string" };
const schema = {
  name: "old",
  config: { variables: { region: { ...string, default: "eu" } } },
  types: {
    "old:index:Rule": { type: "object", properties: { port: { type: "integer", default: 80 } } },
  },
  resources: {
    "old:index:Wall": {
      inputProperties: { rule: { $ref: "#/types/old:index:Rule" }, zone: string, seed: string },
      properties: { zone: { ...string, replaceOnChanges: true }, key: { ...string, secret: true } },
      required: ["zone", "key"],
    },
    "old:index:Gate": {
      isComponent: true,
      properties: { who: string },
      methods: { open: "old:index:Gate/open" },
    },
  },
  functions: {
    "old:index:count": { outputs: { type: "integer" } },
    "old:index:getRule": { outputs: { $ref: "#/types/old:index:Rule" } },
    "old:index:Gate/open": {
      inputs: {
        properties: { __self__: { $ref: "#/resources/old:index:Gate" } },
        required: ["__self__"],
      },
      outputs: { properties: { by: string } },
    },
  },
};

test("an existing schema is served with handlers keyed by token", async () => {
  const definition = implementSchema(schema, {
    version: "2.0.0",
    resources: {
      "old:index:Wall": {
        create: ({ inputs, config }) => ({
          id: "w",
          outputs: { zone: inputs.zone ?? config.region, key: JSON.stringify(inputs.rule) },
        }),
        update() {},
      },
    },
    components: { "old:index:Gate": { construct: () => ({ who: "me" }) } },
    functions: {
      "old:index:count": { invoke: () => 0 },
      "old:index:getRule": { invoke: () => ({}) },
    },
    methods: { "old:index:Gate/open": { call: ({ self }) => ({ by: self.who }) } },
  });
  expect(definition.schema()).toEqual({ ...schema, version: "2.0.0" });
  const old = await testProvider(definition);
  const wall = old.resource("old:index:Wall");
  expect((await wall.preview({ rule: {} })).outputs).toEqual({ zone: unknown(), key: unknown() });
  const made = { outputs: { zone: "eu", key: '{"port":80}' }, secrets: ["key"] };
  expect(await wall.up({ rule: {}, seed: "1" })).toEqual({
    id: "w",
    action: "create",
    changes: [],
    ...made,
  });
  expect(await wall.up({ rule: {}, seed: "2" })).toMatchObject({ action: "update", ...made });
  expect((await wall.up({ rule: {}, seed: "2", zone: "us" })).action).toBe("replace");
  await expect(wall.up({ rule: resourceReference({ urn: "u" }) })).rejects.toThrow(
    "rule: Expected an object",
  );

  expect((await old.invoke("old:index:count", {})).outputs).toEqual({ res: 0 });
  expect((await old.invoke("old:index:getRule", {})).outputs).toEqual({ port: 80 });
  const gate = await old.construct("old:index:Gate", {});
  expect((await gate.call("old:index:Gate/open", {})).outputs).toEqual({ by: "me" });
});

test("mistakes in a definition are reported as it loads", () => {
  const functions = { "old:index:cuont": { invoke() {} } };
  expect(() => implementSchema(schema, {})).toThrow("no version");
  expect(() => implementSchema(schema, { version: "1.0.0", functions })).toThrow(
    /old:index:Wall has no handlers.*Did you mean "old:index:count"/s,
  );
  expect(() => pkg.provider([Disk, Disk])).toThrow("listed twice");
  const idle = pkg.resource("Idle", { inputs: {} } as never);
  expect(() => pkg.provider([idle])).toThrow("acme:index:Idle needs a function named create");
  const odd = pkg.function("odd", { inputs: { 名前: t.string() }, invoke() {} });
  expect(() => pkg.provider([odd]).schema()).toThrow("needs a letter");
  expect(() => pkg.provider([locate])).toThrow("the component is not");
  expect(() => definePackage({ name: "b", version: "1.0.0" }).provider([Disk])).toThrow("Item 0");
});
