import { type Block, cty, toPlain } from "@corbel/cty";
import { describe, expect, test } from "vitest";
import { unknownsAsNull, withEmptyBlocks } from "../src/blocks.ts";
import { unfaithfulPlan, unplannedResult } from "../src/consistency.ts";
import { proposeState } from "../src/propose.ts";
import { withPrivateTimeout, withTimeout, withTimeoutsOf } from "../src/timeouts.ts";
import { block, blockValue, child, nestedAttribute, text } from "./support.ts";

const item = { name: text({ optional: true }), id: text({ optional: true, computed: true }) };

const propose = (of: Block, prior: any, config: any): any =>
  toPlain(proposeState(of, prior ? blockValue(of, prior) : cty.null, blockValue(of, config)));

describe("the proposed state", () => {
  test("keeps only the prior values of computed attributes that are not configured", () => {
    const of = block({ ...item, once: text({ optional: true, writeOnly: true }) });
    expect(propose(of, { name: "a", id: "1" }, { once: "x" })).toEqual({
      name: null,
      id: "1",
      once: null,
    });
    expect(propose(of, { id: "1" }, { id: "?" }).id).toBeUndefined();
    expect(propose(of, undefined, { name: "a" })).toEqual({ name: "a", id: null, once: null });
  });

  test("pairs lists by index and maps by key, and leaves a removed block null", () => {
    const of = block({
      list: child("list", item),
      map: child("map", item),
      one: child("single", item),
    });
    const prior = { list: [{ name: "a", id: "1" }], map: { a: { id: "2" } }, one: { id: "3" } };
    expect(propose(of, prior, { list: [{ name: "b" }, {}], map: { b: {}, a: {} } })).toEqual({
      list: [
        { name: "b", id: "1" },
        { name: null, id: null },
      ],
      map: { a: { name: null, id: "2" }, b: { name: null, id: null } },
      one: null,
    });
  });

  test("pairs set elements that differ only in what is computed and unset", () => {
    const of = block({ set: child("set", item) });
    const prior = {
      set: [
        { name: "a", id: "1" },
        { name: "b", id: "2" },
        { name: "c", id: "3" },
      ],
    };
    const config = { set: [{ name: "?" }, { name: "b" }, { name: "x" }, { name: "a" }] };
    expect(propose(of, prior, config).set.map(({ id }: any) => id)).toEqual([null, "2", null, "1"]);
  });

  test("any difference in an inner set means no partner", () => {
    const of = block({ set: child("set", { ...item, inner: child("set", item) }) });
    const prior = { set: [{ id: "1", inner: [{ name: "a", id: "2" }] }] };
    expect(propose(of, prior, { set: [{ inner: [{ name: "a" }] }] }).set[0].id).toBeNull();
    expect(propose(of, prior, { set: [{ inner: [{ name: "a", id: "2" }] }] }).set[0].id).toBe("1");
  });

  test("drops a computed nested attribute only if it was once configured", () => {
    const of = block({
      one: nestedAttribute(child("single", item), { optional: true, computed: true }),
    });
    expect(propose(of, { one: { name: "a", id: "1" } }, {}).one).toBeNull();
    expect(propose(of, { one: { id: "1" } }, {}).one).toEqual({ name: null, id: "1" });
  });
});

describe("a provider's promises", () => {
  const of = block({ ...item, list: child("list", item) });
  const value = (data: any) => blockValue(of, data);

  test("a plan may hold the configured or the prior value, and choose only computed ones", () => {
    const check = (config: any, planned: any) =>
      unfaithfulPlan(of, {
        prior: value({ name: "old" }),
        config: value(config),
        planned: value(planned),
      });
    expect(check({ name: "new" }, { name: "old", id: "?" })).toEqual([]);
    expect(check({ name: "?" }, { name: "?" })).toEqual([]);
    expect(check({ list: [{ name: "a" }] }, { name: "x", list: [{ name: "b" }] })).toEqual([
      ["name"],
      ["list", 0, "name"],
    ]);
  });

  test("a nested attribute may keep its prior value as a whole, and a block may not", () => {
    const nested = child("list", { name: text({ optional: true }) });
    const paths = (member: any, prior: any = [{}, { name: "b" }]) => {
      const holder = block({ list: member });
      const [before, config] = [prior, [{ name: "a" }]].map((list) => blockValue(holder, { list }));
      return unfaithfulPlan(holder, { prior: before!, config: config!, planned: before! });
    };
    expect(paths(nestedAttribute(nested, { optional: true }))).toEqual([]);
    expect(paths(nested)).toEqual([["list", 0, "name"]]);
    expect(paths(nestedAttribute(nested, { optional: true }), null)).toEqual([["list", 0, "name"]]);
  });

  test("a set's planned members must each be in the result, unknowns apart", () => {
    const holder = block({ set: child("set", { ...item, inner: child("set", item) }) });
    const set = (...members: any[]) => blockValue(holder, { set: members });
    const planned = set({ name: "?", id: "?" }, { name: "a", id: "?", inner: [{ id: "?" }] });
    const inner = [{ id: "3" }];
    expect(
      unplannedResult(planned, set({ name: "a", id: "1", inner }, { name: "b", id: "2" })),
    ).toEqual([]);
    expect(
      unplannedResult(planned, set({ name: "A", id: "1", inner }, { name: "b", id: "2" })),
    ).toEqual([["set"]]);
  });

  test("a result may differ from its plan only where that was unknown", () => {
    const planned = value({ name: "a", id: "?", list: [{ id: "?" }] });
    expect(unplannedResult(planned, value({ name: "a", id: "1", list: [{ id: "2" }] }))).toEqual(
      [],
    );
    expect(unplannedResult(planned, value({ name: "b", id: "1", list: [] }))).toEqual([
      ["name"],
      ["list"],
    ]);
  });

  test("stored state has no unknowns, and no null where blocks belong", () => {
    const settled = withEmptyBlocks(unknownsAsNull(value({ id: "?", list: null })), of);
    expect(toPlain(settled)).toEqual({ name: null, id: null, list: [] });
  });
});

describe("a timeout", () => {
  const limit = text({ optional: true });
  const of = block({ timeouts: child("single", { create: limit, delete: limit }) });

  test("goes into the timeouts block, where there is a place for it, and comes out again", () => {
    const before = blockValue(of, { timeouts: { delete: "1m" } });
    const limited = withTimeout(before, of, { operation: "create", seconds: 1.5 });
    expect(toPlain(limited)).toEqual({ timeouts: { create: "1.5s", delete: "1m" } });
    expect(withTimeoutsOf(limited, before)).toEqual(before);
    expect(withTimeout(before, of, { operation: "update", seconds: 1 })).toBe(before);
  });

  test("goes into SDKv2's private data, and leaves any other alone", () => {
    const key = "e2bfb730-ecaa-11e6-8f88-34363bc7c4c0";
    const timeout = { operation: "delete", seconds: 2 } as const;
    const patched = withPrivateTimeout(
      Buffer.from(`{"${key}":{"create":5},"schema_version":"1"}`),
      timeout,
    );
    expect(String(patched)).toBe(
      `{"${key}":{"create":5,"delete":2000000000},"schema_version":"1"}`,
    );
    const opaque = Uint8Array.of(0xff, 0);
    expect(withPrivateTimeout(opaque, timeout)).toBe(opaque);
  });
});
