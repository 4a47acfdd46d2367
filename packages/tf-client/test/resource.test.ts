// The client's side of each call, against canned answers. The real providers are in the end-to-end tests.
import {
  type Block,
  blockType,
  decodeMsgpack,
  encodeMsgpack,
  mapMembers,
  toPlain,
  valueAt,
} from "@corbel/cty";
import { describe, expect, test } from "vitest";
import { Channel } from "../src/channel.ts";
import { ResourceClient } from "../src/resource.ts";
import { Secrets } from "../src/secrets.ts";
import { block, blockValue, child, text } from "./support.ts";

const optional = text({ optional: true });
const once = text({ optional: true, writeOnly: true });
const shape: Block = block({ id: optional, key: optional, once, auth: child("list", { once }) });

const value = (data: any) => blockValue(shape, { auth: [], ...data });
const encoded = (data: any) => ({ msgpack: encodeMsgpack(value(data), blockType(shape)) });
const steps = (...path: any[]) => ({
  steps: path.map((to) => ({
    to: { case: typeof to === "number" ? "index" : "attribute", value: to },
  })),
});

function client(answers: Record<string, object>) {
  const asked: Record<string, any> = {};
  const connection = {
    secrets: new Secrets(),
    async call({ names }: any, request: object) {
      asked[names[6]] = request;
      return { findings: [], replace: [], ...answers[names[6]] };
    },
  };
  const channel = new Channel(connection as any, shape, {});
  const capabilities = { planDestroy: false, schemaOptional: true };
  const resource = new ResourceClient(
    "a_thing",
    { version: 1, block: shape },
    channel,
    capabilities,
  );
  return { resource, asked };
}

test("private data survives storing and upgrading, and goes back to the provider", async () => {
  const { resource, asked } = client({
    UpgradeResourceState: { value: encoded({ id: "1" }) },
    ReadResource: { state: encoded({ id: "1" }) },
  });
  const stored = resource.store({ value: value({ id: "1" }), private: Uint8Array.of(0, 255) });
  expect(stored.private).toBe("AP8=");
  await resource.read(await resource.upgrade(stored));
  expect([...asked.ReadResource.private]).toEqual([0, 255]);
});

test("a state of another type is moved, with its private data and identity", async () => {
  const { resource, asked } = client({
    MoveResourceState: { state: encoded({ id: "1" }), private: Uint8Array.of(2) },
  });
  const identity = { version: 3, json: '{"n":1}' };
  const moved = await resource.upgrade(
    { version: 7, json: '{"old":1}', private: "AQ==", identity },
    { movedFrom: { provider: "host.test/acme/a", name: "a_older" } },
  );
  expect(asked).toEqual({
    MoveResourceState: {
      sourceProvider: "host.test/acme/a",
      sourceName: "a_older",
      name: "a_thing",
      version: 7n,
      stored: { json: Buffer.from('{"old":1}') },
      private: Buffer.of(1),
      identity: { json: Buffer.from(identity.json) },
      identityVersion: 3n,
    },
  });
  expect(resource.store(moved)).toMatchObject({ version: 1, private: "Ag==" });
});

describe("a plan", () => {
  const prior = { value: value({ id: "1", key: "hash" }) };

  test.each([[["once"]], [["auth", 0, "once"]]])(
    "replaces for the write-only %j, unless that is known to be the same",
    async (path) => {
      const state = { id: "1", auth: [{}] };
      const { resource } = client({
        PlanResourceChange: { state: encoded(state), replace: [steps(...path), steps("id")] },
      });
      const plan = (options = {}) =>
        resource.plan(value({ ...state, once: "new" }), { value: value(state) }, options);
      expect(await plan()).toMatchObject({ action: "replace", replacePaths: [path] });
      expect((await plan({ isSameWriteOnly: () => true })).action).toBe("none");
    },
  );

  test("of a legacy provider has its ignored changes undone before it is judged", async () => {
    const { resource } = client({
      PlanResourceChange: {
        state: encoded({ id: "1", key: "hash of hash" }),
        replace: [steps("key")],
        legacy: true,
      },
    });
    const restoreIgnored = (planned: any) =>
      mapMembers(planned, (member, name) =>
        name === "key" ? valueAt(prior.value, [name]) : member,
      );
    expect((await resource.plan(prior.value, prior)).action).toBe("replace");
    expect((await resource.plan(prior.value, prior, { restoreIgnored })).action).toBe("none");
  });
});

test("a result that differs from its plan is an error, unless the caller takes it", async () => {
  const { resource } = client({
    PlanResourceChange: { state: encoded({ key: "{ }" }) },
    ApplyResourceChange: { state: encoded({ key: "{}" }) },
  });
  const plan = await resource.plan(value({ key: "{ }" }));
  await expect(resource.apply(plan)).rejects.toThrow("key: The provider gave a result");
  const paths: unknown[] = [];
  const state = await resource.apply(plan, { onUnplanned: (path) => paths.push(path) });
  expect([paths, toPlain(state.value)]).toMatchObject([[["key"]], { key: "{}" }]);
});

test("an import that brings siblings takes the object with the ID", async () => {
  const object = (name: string, id: string) => ({ name, state: encoded({ id }) });
  const { resource, asked } = client({
    ImportResourceState: {
      imported: [object("a_other", "2"), object("a_thing", "1"), object("a_thing", "2")],
    },
    ReadResource: { state: encoded({ id: "2" }) },
  });
  await resource.import("2");
  expect(decodeMsgpack(asked.ReadResource.state.msgpack, blockType(shape))).toEqual(
    value({ id: "2" }),
  );
  await expect(resource.import("3")).rejects.toThrow("stands for 2 objects");
});
