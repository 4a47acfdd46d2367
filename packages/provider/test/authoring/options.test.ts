import { describe, expect, test } from "vitest";
import { t } from "../../src/index.ts";
import { secret, testProvider } from "../../src/testing.ts";
import { newPackage, request, serveLive, serveThing, sessionOf } from "./support.ts";

describe("respells", () => {
  const inputs = { color: t.string(), size: t.integer(), note: t.string().optional() };
  const given = { color: "#F00", size: 1, note: "dropped" };
  const shown = { color: "ff0000", size: 1, note: undefined };

  async function created(respells: boolean) {
    const create = () => ({ id: "1", outputs: respells ? shown : {} });
    const served = await serveLive(inputs, { respells, create });
    await served.thing.up(given);
    served.live.inputs = shown;
    return served;
  }

  test.each([
    [true, ["none"]],
    [false, ["update", "update color", "add note"]],
  ])("being %s, decides whether what a write gave back is drift", async (respells, expected) => {
    const { thing, plan } = await created(respells);
    await thing.refresh();
    await thing.refresh();
    expect(await plan(given)).toEqual(expected);
  });

  test("the outputs are as the service shows them, or else as the user gave them", async () => {
    const { thing } = await created(true);
    expect((await thing.refresh()).outputs).toEqual({ ...shown, note: "dropped" });
  });

  test("any other value is drift, and stays so at the next refresh", async () => {
    const { thing, live, plan } = await created(true);
    live.inputs = { ...shown, size: 2 };
    await thing.refresh();
    await thing.refresh();
    expect(await plan(given)).toEqual(["update", "update size"]);
  });
});

test("a secret is refused in an input that the id is made of, before anything is made", async () => {
  const inputs = { name: t.string(), note: t.string() };
  const { thing, called } = await serveThing({ inputs, idInputs: ["name"] });
  await expect(thing.up({ name: secret("a"), note: "b" })).rejects.toThrow(/name.*unencrypted/s);
  expect(called()).toEqual([]);
  expect((await thing.up({ name: "a", note: secret("b") })).action).toBe("create");
});

test("a function decides for each replacement whether to delete first", async () => {
  let made = 0;
  const { thing, called } = await serveThing({
    inputs: { name: t.string(), size: t.integer() },
    create: () => ({ id: `id-${++made}` }),
    deleteBeforeReplace: ({ changes }) => changes.every(({ path }) => path[0] !== "name"),
  });
  await thing.up({ name: "a", size: 1 });
  await thing.up({ name: "a", size: 2 });
  await thing.up({ name: "b", size: 2 });
  expect(called()).toEqual(["create", "delete", "create", "create", "delete"]);
});

test("a checkpoint that is taken back records nothing", async () => {
  const { thing } = await serveThing({
    create({ checkpoint }) {
      checkpoint({ id: "1" });
      checkpoint(undefined);
      throw new Error("The task failed.");
    },
  });
  await expect(thing.up({})).rejects.toThrow("The task failed.");
  expect(thing.stored).toBeUndefined();
});

test("a deferred member is defined once, when it is first needed", async () => {
  const pkg = newPackage();
  const defined: string[] = [];
  const deferring = (name: string) => () => {
    defined.push(name);
    return pkg.resource(name, {
      inputs: {},
      aliases: [`Old${name}`],
      create: () => ({ id: name }),
    });
  };
  const definition = pkg.provider([], { A: deferring("A"), B: deferring("B") });
  const provider = await testProvider(definition);
  expect(defined).toEqual([]);
  await provider.resource("acme:index:A").up({});
  expect(defined).toEqual(["A"]);
  expect((await provider.resource("acme:index:OldB").up({})).id).toBe("B");
  expect(Object.keys(definition.schema().resources!)).toEqual(["acme:index:A", "acme:index:B"]);
  expect([defined, definition.warnings!()]).toEqual([["A", "B"], []]);
});

test.each([true, () => true])(
  "a half-made resource deletes first, since the engine may replace it with nothing changed",
  async (deleteBeforeReplace) => {
    const { definition, thing } = await serveThing({
      create({ checkpoint }) {
        checkpoint({ id: "id-1" });
        throw new Error("The task failed.");
      },
      update() {},
      deleteBeforeReplace,
    });
    await expect(thing.up({})).rejects.toThrow("The task failed.");
    const session = sessionOf(definition);
    await session.configure({});
    const diff = await session.diff({ ...request, state: thing.stored.outputs, inputs: {} });
    expect(diff).toEqual({ changes: [{ path: [], kind: "update" }], deleteBeforeReplace: true });
  },
);
