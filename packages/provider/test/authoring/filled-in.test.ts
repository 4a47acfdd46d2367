// What a service fills in lies in the state beside the user's inputs, and must never pass for them.
import { describe, expect, test } from "vitest";
import { t } from "../../src/index.ts";
import { secret } from "../../src/testing.ts";
import { serveLive } from "./support.ts";

const zone = t.string().computed().replaceOnChanges();
const Disk = t.object("Disk", { name: t.string(), zone });

describe("after a failure halfway", () => {
  const inputs = { size: t.integer(), zone, disks: t.set(Disk) };
  const given = { size: 1, disks: [{ name: "x" }] };
  const filled = { zone: "a", disks: [{ name: "x", zone: "b" }] };
  const failing = (reached) => (call) => {
    call.checkpoint(reached);
    throw new Error("Not ready.");
  };

  test.each([[false], [true]])("a create is finished in place (refresh: %s)", async (refresh) => {
    const create = failing({ id: "1", outputs: filled });
    const { thing, plan } = await serveLive(inputs, { create });
    await expect(thing.up(given)).rejects.toThrow("Not ready.");
    if (refresh) await thing.refresh();
    expect(await plan({ ...given, ...filled })).toEqual(["update"]);
    expect(await plan({ ...given, zone: "c" })).toEqual(["replace", "add zone"]);
    expect(await thing.up(given)).toMatchObject({ action: "update", changes: [], outputs: filled });
  });

  test("an update is tried again in place", async () => {
    const optional = { ...inputs, zone: t.string().optional().replaceOnChanges() };
    const { thing, live, plan } = await serveLive(optional, { update: failing({}) });
    await thing.up(given);
    live.inputs = filled;
    await thing.refresh();
    await expect(thing.up({ ...given, size: 2 })).rejects.toThrow("Not ready.");
    expect(await plan({ ...given, size: 2 })).toEqual(["update", "update size"]);
  });

  test("removing an input that the user set is still a change", async () => {
    const { thing, plan } = await serveLive(inputs, { update: failing({}) });
    await thing.up({ ...given, zone: "a" });
    await expect(thing.up({ ...given, size: 2, zone: "a" })).rejects.toThrow("Not ready.");
    expect(await plan(given)).toEqual(["replace", "delete zone"]);
  });

  test("so it is when a migration has just renamed it", async () => {
    const { thing, plan } = await serveLive(
      { ...inputs, label: t.string().optional() },
      { update: failing({}), migrations: [({ tag, ...rest }) => ({ ...rest, label: tag })] },
    );
    const before = { ...given, tag: "t" };
    thing.stored = { id: "1", inputs: before, outputs: { ...before, ...filled } };
    await expect(thing.up({ ...given, size: 2, label: "t" })).rejects.toThrow("Not ready.");
    expect(await plan(given)).toEqual(["update", "delete label"]);
  });
});

describe("in a set", () => {
  const inputs = { size: t.integer(), disks: t.set(Disk) };
  const [x, y] = [{ name: "x" }, { name: "y" }];
  const [xa, yb] = [
    { ...x, zone: "a" },
    { ...y, zone: "b" },
  ];
  const create = () => ({ id: "1", outputs: { disks: [yb, xa] } });

  test("it follows its member through an update", async () => {
    const { thing } = await serveLive(inputs, { create });
    await thing.up({ size: 1, disks: [x, y] });
    expect((await thing.up({ size: 1, disks: [y, x] })).action).toBe("none");
    expect((await thing.up({ size: 2, disks: [y, x] })).outputs.disks).toEqual([yb, xa]);
    const z = { name: "z" };
    expect((await thing.up({ size: 2, disks: [z, x, y] })).outputs.disks).toEqual([z, xa, yb]);
  });

  test("it outlasts an update at any depth, and twins keep their own", async () => {
    const Host = t.object("Host", { disks: t.array(Disk), zone });
    const hosts = [{ disks: [xa, { ...x, zone: "b" }], zone: "c" }];
    const { thing } = await serveLive(
      { size: t.integer(), hosts: t.array(Host) },
      { create: () => ({ id: "1", outputs: { hosts } }) },
    );
    await thing.up({ size: 1, hosts: [{ disks: [x, x] }] });
    expect((await thing.up({ size: 2, hosts: [{ disks: [x, x] }] })).outputs.hosts).toEqual(hosts);
  });

  test("it can be written down in another order, or in a secret", async () => {
    const { thing, plan } = await serveLive(inputs, { create });
    await thing.up({ size: 1, disks: [x, y] });
    expect(await plan({ size: 2, disks: [yb, xa] })).toEqual(["update", "update size"]);
    expect((await thing.preview({ size: 1, disks: secret([xa, yb]) })).changes).toEqual([]);
    expect((await plan({ size: 1, disks: [{ ...y, zone: "a" }, xa] }))[0]).toBe("replace");
  });
});

test("it can be written down beside an edit, in a set or a secret", async () => {
  const Volume = t.object("Volume", { size: t.integer(), zone });
  const { thing, plan } = await serveLive(
    { all: t.set(Volume), boot: Volume.secret() },
    { create: () => ({ id: "1", outputs: sized(1, "a") }) },
  );
  const sized = (size, zone?) => ({ all: [{ size, zone }], boot: { size, zone } });
  await thing.up(sized(1));
  expect(await plan(sized(2, "a"))).toEqual(["update", "update all[0].size", "update boot"]);
  for (const moved of [{ all: sized(2, "b").all }, { boot: sized(2, "b").boot }]) {
    expect((await plan({ ...sized(2, "a"), ...moved }))[0]).toBe("replace");
  }
});

test("where a change would replace, it outlasts an update without being computed", async () => {
  const optional = t.string().optional();
  const { thing, live, plan } = await serveLive({
    size: t.integer(),
    note: optional,
    zone: optional.replaceOnChanges(),
    disks: t.set(t.object("Disk", { name: t.string(), kind: optional })).replaceOnChanges(),
  });
  const given = { size: 2, disks: [{ name: "x" }] };
  const fixed = { size: 2, zone: "a", disks: [{ name: "x", kind: "ssd" }] };
  await thing.up({ ...given, size: 1 });
  live.inputs = { ...fixed, size: 1, note: "An update may clear this." };
  await thing.refresh();
  expect((await thing.preview(given)).outputs).toEqual(fixed);
  expect((await thing.up(given)).outputs).toEqual(fixed);
  expect(await plan(fixed)).toEqual(["none"]);
});

test("the mark of an import outlasts a refresh, and reaches no handler or output", async () => {
  const { thing, live, calls, plan } = await serveLive({ size: t.integer(), zone });
  live.inputs = { size: 1, zone: "a" };
  await thing.import("id-1");
  expect((await thing.refresh()).outputs).toEqual(live.inputs);
  expect(live.request.oldInputs).toEqual(live.inputs);
  // Under `ignoreChanges: ["*"]` the engine copies the stored inputs into the program's.
  expect(await plan({ size: 1, __corbel: { imported: true } })).toEqual(["none"]);
  expect((await thing.up({ size: 2 })).outputs).toEqual({ size: 2, zone: "a" });
  expect(calls[0]![1].oldInputs).toEqual({ size: 1 });
  expect(thing.stored.inputs).toEqual({ size: 2 });
});
