import { format, inspect } from "node:util";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import {
  archive,
  asset,
  byteString,
  containsSecret,
  containsUnknown,
  dependenciesOf,
  equals,
  getOwn,
  isObject,
  isSecret,
  kindOf,
  MAX_DEPTH,
  mark,
  removeMarks,
  resourceReference,
  secret,
  setAt,
  setOwn,
  unknown,
  unmark,
  type Value,
  walk,
} from "../src/index.ts";
import { anyValue } from "./arbitraries.ts";

const from = (value: Value, ...dependencies: string[]) => mark(value, { dependencies });

describe("kinds", () => {
  test.each<[unknown, string | undefined]>([
    [null, "null"],
    [true, "boolean"],
    [0, "number"],
    ["", "string"],
    [[], "array"],
    [{}, "object"],
    [Object.create(null), "object"],
    [runInNewContext("({})"), "object"],
    [{ secret: true, value: 1, dependencies: [] }, "object"],
    [secret(1), "marked"],
    [unknown(), "unknown"],
    [asset(), "asset"],
    [archive(), "archive"],
    [resourceReference({ urn: "u" }), "resource"],
    [byteString(new Uint8Array()), "bytes"],
    [undefined, undefined],
    [new Date(0), undefined],
    [new Map(), undefined],
    [1n, undefined],
  ])("%o is %s", (value, kind) => {
    expect(kindOf(value)).toBe(kind);
    expect(isObject(value)).toBe(kind === "object");
  });

  test("nodes from another copy of the package are recognised", async () => {
    vi.resetModules();
    const other = await import("../src/index.ts");
    expect(other.secret).not.toBe(secret);
    expect(isSecret(other.secret(1))).toBe(true);
    expect(equals(from(other.secret([other.unknown()]), "u"), secret(from([unknown()], "u")))).toBe(
      true,
    );
  });

  test("an asset or archive has one source", () => {
    expect(() => asset({ text: "", path: "a" })).toThrow("at most one of text, path, uri");
    expect(() => archive({ assets: {}, uri: "a" })).toThrow("at most one of assets, path, uri");
    expect(asset({ text: "", path: "", hash: "" })).toStrictEqual(asset({ text: "" }));
  });
});

describe("marks", () => {
  test("merge on one node, and none is no node", () => {
    const merged = from(secret(from(1, "b", "a")), "a", "c");
    expect(unmark(merged)).toEqual({ value: 1, secret: true, dependencies: ["a", "b", "c"] });
    expect(mark(1, { secret: false, dependencies: [] })).toBe(1);
    expect(unmark(1)).toEqual({ value: 1, secret: false, dependencies: [] });
  });

  test("no way of printing shows a secret", () => {
    const hidden = from(secret({ "hunter2-key": ["hunter2"] }), "u");
    const whole = { a: [hidden], b: from({ hidden }, "v") };
    const printed = [whole, hidden, whole.b, removeMarks(whole).marks].flatMap((value) => [
      `${value}`,
      JSON.stringify(value),
      format("%s %o %O %j", value, value, value, value),
      inspect(value, { depth: null, showHidden: true, getters: true }),
      inspect(value, { depth: null, showHidden: true, customInspect: false }),
    ]);
    expect(printed.join()).not.toContain("hunter2");
    expect(JSON.stringify({ hidden, later: unknown() })).toBe(
      '{"hidden":"[secret]","later":"[unknown]"}',
    );
  });

  test("a copy neither shows a secret nor passes for the node", () => {
    const spread = { ...secret("hunter2"), extra: 1 };
    expect(format("%o %j", spread, spread)).toBe('[secret] "[secret]"');
    expect(kindOf(spread)).toBe("object");
    for (const node of [secret("hunter2"), from(1, "u"), unknown()]) {
      expect(() => structuredClone({ node })).toThrow("CannotBeCopied");
    }
  });

  test("an assertion still tells two secrets apart", () => {
    expect(secret("a")).toEqual(secret("a"));
    expect(secret("a")).not.toEqual(secret("b"));
  });
});

describe("walk", () => {
  test("visits a mark and then its value, at one path", () => {
    const seen: string[] = [];
    walk({ a: secret([1]), b: archive({ assets: { f: asset() } }) }, (node, path, descend) => {
      seen.push(`${path.join(".")}:${kindOf(node)}`);
      return descend(node);
    });
    expect(seen).toEqual([":object", "a:marked", "a:array", "a.0:number", "b:archive"]);
  });

  test("shares what it does not change", () => {
    fc.assert(
      fc.property(anyValue, (value) => {
        expect(walk(value, (node, _path, descend) => descend(node))).toBe(value);
      }),
    );
  });

  test("keeps marks and odd keys around what it changes", () => {
    const given = { ["__proto__"]: from([1], "u"), "": secret(2) };
    const doubled = walk(given, (node, _, descend) =>
      typeof node === "number" ? node * 2 : descend(node),
    );
    expect(Object.entries(doubled!)).toEqual([
      ["__proto__", from([2], "u")],
      ["", secret(4)],
    ]);
    expect(given[""]).toEqual(secret(2));
  });

  test("finds unknowns, secrets and dependencies at any depth", () => {
    const reference = resourceReference({ urn: "r", id: unknown() });
    const value = { a: [from({ b: secret(from(unknown(), "z")) }, "y")], reference };
    expect([containsUnknown(value), containsSecret(value)]).toEqual([true, true]);
    expect([containsUnknown(reference), containsSecret(from(1, "u"))]).toEqual([false, false]);
    expect(dependenciesOf(value)).toEqual(["r", "y", "z"]);
    expect(dependenciesOf(value, { references: false })).toEqual(["y", "z"]);
  });

  test("takes the deepest value, and refuses a deeper one or a cycle", () => {
    const nest = (depth: number): Value => (depth === 0 ? 1 : from([nest(depth - 1)], "u"));
    expect(dependenciesOf(nest(MAX_DEPTH))).toEqual(["u"]);
    expect(equals(nest(MAX_DEPTH), nest(MAX_DEPTH))).toBe(true);
    const cycle: any = {};
    cycle.left = cycle.right = cycle;
    const refusal = "nests more than 500 levels deep, or contains itself";
    expect(() => dependenciesOf(nest(MAX_DEPTH + 1))).toThrow(refusal);
    expect(() => containsSecret(cycle)).toThrow(`right: The value ${refusal}`);
    expect(() => equals(nest(MAX_DEPTH + 2), nest(MAX_DEPTH + 2))).toThrow(refusal);
    expect(() => setAt({}, Array(100_000).fill("a"), 1)).toThrow(refusal);
  });
});

describe("equals", () => {
  const bytes = (...list: number[]) => byteString(Uint8Array.from(list));

  test.each<[Value | undefined, Value | undefined]>([
    [Number.NaN, Number.NaN],
    [0, -0],
    [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
    ],
    [unknown("array"), unknown()],
    [asset({ hash: "h" }), asset({ hash: "h", text: "old state keeps only the hash" })],
    [asset({ text: "a" }), asset({ hash: "h", text: "a" })],
    [
      archive({ assets: { a: asset({ path: "p" }) } }),
      archive({ assets: { a: asset({ path: "p" }) } }),
    ],
    [
      resourceReference({ urn: "u", id: "" }),
      resourceReference({ urn: "u", id: unknown(), packageVersion: "1" }),
    ],
    [bytes(255), bytes(255)],
    [undefined, undefined],
  ])("%o equals %o", (a, b) => {
    expect([equals(a, b), equals(b, a)]).toEqual([true, true]);
  });

  test.each<[Value | undefined, Value | undefined]>([
    [null, undefined],
    [[], {}],
    [[1], [1, 1]],
    [{ a: null }, {}],
    [{ ["__proto__"]: {} }, { b: {} }],
    [1, "1"],
    [secret(1), 1],
    [secret(1), secret(2)],
    [from(1, "a"), from(1, "b")],
    [unknown(), null],
    [asset({ path: "p" }), archive({ path: "p" })],
    [asset({ hash: "1", path: "p" }), asset({ hash: "2", path: "p" })],
    [asset({ hash: "1" }), asset()],
    [archive({ hash: "1" }), archive()],
    [
      archive({ assets: { a: asset({ text: "1" }) } }),
      archive({ assets: { a: asset({ text: "2" }) } }),
    ],
    [resourceReference({ urn: "u", id: "1" }), resourceReference({ urn: "u" })],
    [bytes(255), bytes(254)],
  ])("%o differs from %o", (a, b) => {
    expect([equals(a, b), equals(b, a)]).toEqual([false, false]);
  });

  test("can ignore marks", () => {
    fc.assert(
      fc.property(anyValue, (value) => {
        const { value: bare, marks } = removeMarks(value);
        expect(equals(value, bare, { ignoreMarks: true })).toBe(true);
        expect(equals(value, bare)).toBe(marks.length === 0);
      }),
    );
  });
});

test("getOwn and setOwn treat every key as data", () => {
  for (const key of ["__proto__", "constructor", "toString", ""]) {
    const object: Record<string, Value> = {};
    expect(getOwn(object, key)).toBeUndefined();
    setOwn(object, key, { polluted: true });
    expect(getOwn(object, key)).toEqual({ polluted: true });
    expect([Object.keys(object), object.polluted]).toEqual([[key], undefined]);
  }
});
