import type { Descriptor, PrimitiveShape, Type } from "@corbel/input-types";
import type { Output, Resource } from "@pulumi/pulumi";
import { expectTypeOf, test } from "vitest";
import {
  type ConfiguredContext,
  type Created,
  definePackage,
  type Fields,
  type FunctionOptions,
  type Logger,
  t,
} from "../../src/index.ts";
import { secret, testProvider } from "../../src/testing.ts";
import firstRelease from "./fixtures/release-1/index.ts";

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

test("a provider from the first release compiles", () => {
  expectTypeOf(firstRelease.name).toBeString();
});

test("a handler cannot return a member that is not declared, at any depth", () => {
  const Tree = t.object("Tree", { label: t.string(), children: t.array(t.lazy(() => Tree)) });
  const inputs = { size: t.integer(), zone: t.string().computed() };
  const outputs = { url: t.string(), tree: Tree.optional() };
  const create = () => ({ id: "1", outputs: { url: "", zone: "a" } });
  const reply = { url: "", etag: "" };
  const tree = { label: "", children: [{ label: "", children: [], colour: "" }] };
  pkg.resource("A", {
    inputs,
    outputs,
    create,
    read: async () => ({ inputs: { size: 1 }, outputs: { url: "" } }),
  });
  pkg.resource("A", {
    inputs,
    outputs,
    // @ts-expect-error etag
    create: async ({ name }) => ({ id: name, outputs: reply }),
  });
  // @ts-expect-error colour
  pkg.resource("A", { inputs, outputs, create, update: () => ({ outputs: { tree } }) });
  pkg.resource("A", {
    inputs,
    create: () => ({ id: "1" }),
    // @ts-expect-error etag
    read: ({ id }) => (id ? { inputs: { size: 1, etag: "" } } : undefined),
  });
  // @ts-expect-error there are no outputs
  pkg.resource("A", { inputs: {}, create: () => ({ id: "1", outputs: { url: "" } }) });
  // @ts-expect-error etag
  pkg.function("f", { outputs, invoke: async () => reply });
  // @ts-expect-error etag
  pkg.component("C", { outputs, construct: () => reply });
  // @ts-expect-error etag
  Server.method("m", { outputs, call: ({ self }) => ({ url: self.path, etag: "" }) });
  // What is not typed, and what lies beside the outputs, is not refused.
  pkg.resource("A", {
    inputs,
    outputs,
    create: () => ({ ...reply, id: "1", outputs: JSON.parse("") }),
  });
});

test("nor far down, nor in a union", () => {
  const level = <Inner extends Descriptor>(a: Inner) => t.object("Level", { a: t.array(a) });
  const deep = level(level(level(level(t.object("Leaf", { n: t.integer() })))));
  const around = <Leaf>(leaf: Leaf) => ({ a: [{ a: [{ a: [{ a: [leaf] }] }] }] });
  const [good, bad] = [around({ n: 1 }), around({ n: 1, etag: "" })];
  pkg.function("f", { outputs: { deep }, invoke: () => ({ deep: good }) });
  // @ts-expect-error etag
  pkg.function("f", { outputs: { deep }, invoke: () => ({ deep: bad }) });

  const Cat = t.object("Cat", { kind: t.literal("cat"), lives: t.integer().optional() });
  const Dog = t.object("Dog", { kind: t.literal("dog"), tricks: t.array(t.string()).optional() });
  const outputs = { pets: t.array(t.union([Cat, Dog, t.string()], { discriminator: "kind" })) };
  const cat = { kind: "cat" as const, lives: 9 };
  const either = { kind: "cat" as "cat" | "dog" };
  const mixed = { ...cat, kind: "dog" as const };
  pkg.function("f", { outputs, invoke: () => ({ pets: [cat, { kind: "dog" }, "fish"] }) });
  pkg.function("f", { outputs, invoke: () => ({ pets: [either] }) });
  pkg.component("C", {
    outputs,
    construct: ({ pulumi }) => ({ pets: [{ ...cat, lives: pulumi.output(1) }] }),
  });
  // @ts-expect-error a dog has no lives
  pkg.function("f", { outputs, invoke: () => ({ pets: [mixed] }) });
});

test("recursive and very deep types still compile", () => {
  const Node = t.object("Node", {
    next: t.lazy(() => Node).optional(),
    all: t.map(t.union([t.string(), t.array(t.lazy(() => Node))])),
    data: t.json(),
  });
  const fields = { node: Node };
  pkg.function("f", { inputs: fields, outputs: fields, invoke: ({ inputs }) => inputs });
  const level = <Inner extends Descriptor>(a: Inner) => t.object("Level", { a });
  const four = <Inner extends Descriptor>(a: Inner) => level(level(level(level(a))));
  const maps = <Inner extends Descriptor>(a: Inner) => t.map(t.map(t.map(t.map(a))));
  const lists = <Inner extends Descriptor>(a: Inner) => t.array(t.array(t.array(t.array(a))));
  const either = <Inner extends Descriptor>(a: Inner) => t.union([t.string(), level(a)]);
  const deep = {
    objects: four(four(four(t.string()))),
    maps: maps(maps(maps(t.string()))),
    lists: lists(lists(lists(t.string()))),
    unions: either(either(either(either(either(either(t.string())))))),
  };
  pkg.function("f", { inputs: deep, outputs: deep, invoke: ({ inputs }) => inputs });
  pkg.resource("A", { inputs: deep, create: async ({ inputs }) => ({ id: "1", outputs: inputs }) });
});

test("an input that is given back among the outputs must have its type", () => {
  const inputs = {
    zone: t.string().computed(),
    tier: t.enum("Tier", ["free", "pro"]).computed(),
    disks: t.set(t.object("Disk", { serial: t.string().computed() })),
  };
  const filled = { zone: null as string | null, tier: "pro", disks: [{ serial: "s" }] };
  const create = () => ({ id: "1", outputs: filled });
  pkg.resource("A", { inputs, create });
  pkg.resource("A", { inputs, create: (call) => ({ id: "1", outputs: call.inputs }) });
  pkg.resource("A", { inputs, create: () => ({ id: "1", outputs: { zone: JSON.parse("") } }) });
  // @ts-expect-error zone is a string
  pkg.resource("A", { inputs, create: () => ({ id: "1", outputs: { zone: 1 } }) });
  // @ts-expect-error serial is a string
  pkg.resource("A", { inputs, create, update: () => ({ outputs: { disks: [{ serial: 1 }] } }) });
});

test("an author's helpers may be generic in their fields", () => {
  type Shared = ConfiguredContext<{ region: Type<PrimitiveShape<"string">, "default"> }, URL>;
  const withUrl = <In extends Fields>(inputs: In) =>
    pkg.resource("A", {
      inputs,
      outputs: { url: t.string() },
      create: ({ name }) => ({ id: name, outputs: { url: "" } }),
    });
  const described = <In extends Fields, Out extends Fields>(
    options: FunctionOptions<In, Out, Shared>,
  ) => pkg.function("f", { ...options, description: "" });
  expectTypeOf(withUrl({}).token).toBeString();
  expectTypeOf(described({ invoke() {} }).token).toBeString();
});

test("a checkpoint needs only an id, and a read may leave out what is not read back", () => {
  const inputs = { server: t.object("Host", { host: t.string(), password: t.string() }) };
  const outputs = { url: t.string(), key: t.string().writeOnly() };
  const made = <Out extends Fields>(log: Logger, created: Created<Out>): Created<Out> => {
    log.info(created.id);
    return created;
  };
  pkg.resource("A", {
    inputs,
    outputs,
    create({ checkpoint, log }) {
      checkpoint({ id: "1" });
      checkpoint({ id: "1", outputs: { url: "" } });
      return made<typeof outputs>(log, { id: "1", outputs: { url: "", key: "" } });
    },
    read: ({ oldInputs }) => ({
      inputs: { server: { host: oldInputs?.server.host ?? "" } },
      outputs: { url: "" },
    }),
    listInputs: { prefix: t.string() },
    list: ({ query }) => [{ id: query.prefix.trim() }],
  });
});
