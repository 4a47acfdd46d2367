import type { Output, Resource } from "@pulumi/pulumi";
import { expectTypeOf, test } from "vitest";
import { definePackage, t } from "../../src/index.ts";
import { secret, testProvider } from "../../src/testing.ts";

const pkg = definePackage({
  name: "acme",
  version: "1.0.0",
  config: { region: t.string().default("eu") },
  configure: async ({ config }) => new URL(config.region),
});

const Disk = pkg.resource("Disk", {
  inputs: { name: t.string(), size: t.integer().optional(), zone: t.string().optional() },
  outputs: { path: t.string(), zone: t.string() },
  autoName: "name",
  stable: ["path"],
  async create({ inputs, config, client }) {
    expectTypeOf(inputs).toEqualTypeOf<{
      name: string;
      size?: number | undefined;
      zone?: string | undefined;
    }>();
    expectTypeOf(config).toEqualTypeOf<{ region: string }>();
    expectTypeOf(client).toEqualTypeOf<URL>();
    return { id: "1", outputs: { path: "p", zone: "z" } };
  },
  check({ inputs }) {
    if (inputs.size === 0) return [{ property: "size", reason: "Too small." }];
  },
  async update({ state }) {
    expectTypeOf(state.zone).toEqualTypeOf<string>();
  },
});

test("handlers must give the declared outputs", () => {
  const outputs = { path: t.string() };
  // @ts-expect-error path is missing
  pkg.resource("A", { inputs: {}, outputs, create: () => ({ id: "1" }) });
  pkg.resource("A", {
    inputs: {},
    outputs,
    // @ts-expect-error there is no such output
    stable: ["pth"],
    create: () => ({ id: "1", outputs: { path: "" } }),
  });
  // @ts-expect-error there is no such input
  pkg.resource("A", { inputs: {}, autoName: "name", create: () => ({ id: "1" }) });
  // @ts-expect-error path has another type
  pkg.function("f", { outputs, invoke: () => ({ path: 1 }) });
  // @ts-expect-error path is missing
  pkg.component("C", { outputs, construct() {} });
  pkg.component("C", { construct() {} });
});

test("handlers can return an enum's values as they are written", () => {
  const Tier = t.enum("Tier", ["free", "pro"]);
  const outputs = {
    tier: Tier,
    all: t.array(t.object("Plan", { tier: Tier, size: t.enum("Size", [1, 2]) })),
  };
  pkg.resource("A", {
    inputs: { wanted: Tier },
    outputs,
    create: async ({ name }) => ({
      id: name,
      outputs: { tier: "pro", all: [{ tier: "free", size: 1 }] },
    }),
    read: ({ id }) =>
      id ? { inputs: { wanted: "pro" }, outputs: { tier: "pro", all: [] } } : undefined,
    update: () => ({ outputs: { tier: "free" } }),
    diff: ({ changes }) => [...changes, { path: ["wanted"], kind: "update", replace: true }],
  });
  pkg.function("f", { outputs, invoke: async () => ({ tier: "pro", all: [] }) });
  // @ts-expect-error not one of its values
  pkg.function("f", { outputs, invoke: async () => ({ tier: "gold", all: [] }) });
});

const Server = pkg.component("Server", {
  inputs: {
    tier: t.enum("Tier", ["free", "pro"]).plain(),
    size: t.integer(),
    owner: t.resource("a:b:C").plain(),
    spare: t.resource<InstanceType<typeof Disk>>(Disk.token).plain(),
  },
  outputs: { path: t.string(), tier: t.enum("Tier", ["free", "pro"]) },
  async construct({ inputs }) {
    expectTypeOf(inputs.tier).toEqualTypeOf<"free" | "pro">();
    expectTypeOf(inputs.size).toEqualTypeOf<number | Output<number>>();
    expectTypeOf(inputs.owner).toEqualTypeOf<Resource>();
    const disk = new Disk("d", { size: inputs.size, zone: inputs.spare.zone });
    expectTypeOf(disk.size).toExtend<Output<number | undefined>>();
    // @ts-expect-error size is a number
    new Disk("d", { size: disk.path });
    return { path: disk.path, tier: "pro" };
  },
});

test("methods and the test kit are typed", async () => {
  const locate = Server.method("locate", {
    outputs: { path: t.string() },
    call: ({ self }) => ({ path: self.path }),
  });
  const provider = await testProvider(pkg.provider([Disk, Server, locate]), {
    config: { region: "us" },
  });
  const { outputs } = await provider.resource(Disk).up({ size: secret(1) });
  expectTypeOf(outputs.path).toEqualTypeOf<string>();
  // @ts-expect-error size is a number
  provider.resource(Disk).up({ size: "1" });
  const server = await provider.construct(Server, {} as never);
  expectTypeOf(server.outputs.tier).toEqualTypeOf<"free" | "pro">();
  expectTypeOf((await server.call(locate, {})).outputs).toEqualTypeOf<{ path: string }>();
});
