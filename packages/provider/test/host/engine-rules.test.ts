import { secret } from "@corbel/values";
import { protoModule } from "@corbel-tools/plugin-client";
import { describe, expect, test } from "vitest";
import { purposeOfRead } from "../../src/host.ts";
import { serve } from "./support.ts";

const { DIFF_NONE, DIFF_SOME, DIFF_UNKNOWN } =
  protoModule<any>("provider_pb").DiffResponse.DiffChanges;

test("a change with no path has no key for replaceOnChanges to match, unless it replaces", async () => {
  const { call } = await serve({
    diff: ({ id }) => ({ changes: [{ path: [], kind: "update", replace: id === "tainted" }] }),
  });
  expect(await call("diff")).toMatchObject({
    changes: DIFF_SOME,
    diffsList: [],
    replacesList: [],
    detaileddiffMap: [],
    hasdetaileddiff: true,
  });
  expect((await call("diff", { id: "tainted" })).replacesList).toEqual(["__meta"]);
});

test("a provider that cannot tell leaves the diff to the engine", async () => {
  const { call } = await serve({ diff: () => ({ changes: [], unknown: true }) });
  expect(await call("diff")).toMatchObject({ changes: DIFF_UNKNOWN, hasdetaileddiff: false });
});

test("no handler sees an ignoreChanges path that the engine skips", async () => {
  const seen: unknown[] = [];
  const note = ({ ignoreChanges }) => {
    seen.push(ignoreChanges);
    return { changes: [], state: {} };
  };
  const { call } = await serve({ diff: note, diffConfig: note, update: note });
  const valid = ["a", 'a["b.c"]', "a.[0]", "a[*].b", "*"];
  const ignorechanges = ["", ".a", "a.", "a[", "a[b]", 'a["b]', 'a["b"', ...valid];
  for (const method of ["diff", "diffConfig", "update"]) await call(method, { ignorechanges });
  expect(seen).toEqual([valid, valid, valid]);
});

describe("a provider's version", () => {
  test.each([
    [{ version: "1.0.0" }, { version: "2.0.0" }],
    [{}, { version: "2.0.0" }],
    [{ version: "1.0.0" }, {}],
  ])("from %o to %o is an update", async (oldInputs, news) => {
    const { call } = await serve({ diffConfig: () => ({ changes: [] }) });
    expect(await call("diffConfig", { oldInputs, news })).toMatchObject({
      changes: DIFF_SOME,
      diffsList: ["version"],
      replacesList: [],
    });
    expect((await call("diffConfig", { oldInputs: news, news })).changes).toBe(DIFF_NONE);
  });
});

test.each([
  ["import", {}, undefined],
  ["import", {}, {}],
  ["get", { a: secret(1) }, { a: secret(1) }],
  ["refresh", { a: 1, __corbel: {} }, { a: 1, __corbel: {} }],
  ["refresh", { a: 1, id: "x" }, { a: 1 }],
  ["refresh", { id: "x" }, {}],
  ["refresh", {}, { a: 1 }],
])("a read is a %s with the state %o", (purpose, state, inputs) => {
  expect(purposeOfRead({ state, inputs })).toBe(purpose);
});
