import { readFileSync } from "node:fs";
import { propertiesFromJson, propertiesToJson } from "@corbel/marshal";
import { expect, test } from "vitest";
import { t } from "../../src/index.ts";
import { secret } from "../../src/testing.ts";
import { request, serveThing, sessionOf } from "./support.ts";

// Stacks hold state in this form. Never change the file; add another for a new format.
const fixture = JSON.parse(
  readFileSync(new URL("fixtures/state-format-1.json", import.meta.url), "utf8"),
);
const stored = (header = {}) => ({
  id: fixture.id,
  inputs: propertiesFromJson(fixture.inputs),
  outputs: propertiesFromJson({
    ...fixture.outputs,
    __corbel: { ...fixture.outputs.__corbel, ...header },
  }),
});

const first = ({ size, ...rest }) => ({ ...rest, sizeGb: size });
const second = ({ pass, ...rest }) => ({ ...rest, login: `admin:${pass}` });
const versionOne = {
  inputs: { name: t.string(), sizeGb: t.integer(), pass: t.string() },
  outputs: { host: t.string() },
  migrations: [first],
  create: () => ({ id: "db-1", outputs: { host: "main.internal" } }),
};
const versionTwo = {
  ...versionOne,
  inputs: { name: t.string(), sizeGb: t.integer(), login: t.string() },
  migrations: [first, second],
};
const program = { name: "main", sizeGb: 2, pass: secret("hunter2") };

test("format 1 is what is written", async () => {
  const { thing } = await serveThing(versionOne);
  await thing.up(program);
  expect(propertiesToJson(thing.stored.outputs)).toEqual(fixture.outputs);
});

test("format 1 opens with no change", async () => {
  const { thing, calls } = await serveThing(versionOne);
  thing.stored = stored();
  expect((await thing.up(program)).action).toBe("none");
  await thing.destroy();
  expect(calls[0]![1].state).toEqual({
    name: "main",
    sizeGb: 2,
    pass: "hunter2",
    host: "main.internal",
  });
});

test("a migration runs once, replaces nothing, and keeps a reshaped secret secret", async () => {
  const { thing, called } = await serveThing(versionTwo);
  const migrated = {
    outputs: { name: "main", sizeGb: 2, login: "admin:hunter2", host: "main.internal" },
    secrets: ["login"],
  };
  const next = { name: "main", sizeGb: 2, login: secret("admin:hunter2") };
  thing.stored = stored();
  expect(await thing.refresh()).toEqual({ id: "db-1", ...migrated });
  expect(thing.stored.inputs).toEqual(next);

  thing.stored = stored();
  expect(await thing.up(next)).toMatchObject({ action: "update", changes: [], ...migrated });
  expect((await thing.up(next)).action).toBe("none");
  expect(called()).toEqual([]);
});

test("an update that fails halfway through a migration does not make renamed inputs look new", async () => {
  function update({ checkpoint }) {
    checkpoint({});
    throw new Error("stuck");
  }
  const { thing } = await serveThing({ ...versionTwo, update });
  const next = { name: "main", sizeGb: 3, login: secret("admin:hunter2") };
  thing.stored = stored();
  await expect(thing.up(next)).rejects.toThrow("stuck");
  expect(thing.stored.inputs).toEqual(stored().inputs);
  expect((await thing.preview(next)).changes.map(({ path }) => path)).toEqual([["sizeGb"]]);
});

test("state from another implementation is version 0", async () => {
  const { thing } = await serveThing(versionOne);
  const inputs = { name: "main", size: 2, pass: secret("hunter2"), __defaults: [] };
  thing.stored = { id: "db-1", inputs, outputs: { ...inputs, host: "main.internal" } };
  expect((await thing.up(program)).changes).toEqual([]);
  expect(propertiesToJson(thing.stored.outputs)).toEqual(fixture.outputs);
});

test("a default that a newer provider adds replaces nothing, and shows in the outputs", async () => {
  const inputs = { ...versionOne.inputs, engine: t.string().default("pg") };
  const { thing, called } = await serveThing({ ...versionOne, inputs });
  thing.stored = stored();
  expect((await thing.up(program)).outputs.engine).toBe("pg");
  expect(called()).toEqual([]);
});

test.each([{ format: 2 }, { version: 2 }])("newer state is refused: %j", async (header) => {
  const { thing, called } = await serveThing(versionOne);
  thing.stored = stored(header);
  for (const step of [thing.up(program), thing.refresh(), thing.destroy()]) {
    await expect(step).rejects.toThrow("this provider knows only up to 1");
  }
  expect(called()).toEqual([]);
});

test("a resource stored under an earlier name can still be deleted", async () => {
  const { definition, called } = await serveThing({ aliases: ["old:Item"] });
  const session = sessionOf(definition);
  await session.configure({});
  await session.delete({ ...request, type: "acme:old:Item" });
  expect(called()).toEqual(["delete"]);
  expect(definition.schema().resources!["acme:index:Thing"]!.aliases).toEqual([
    { type: "acme:old:Item" },
  ]);
});
