import { secret, unknown } from "@corbel/values";
import { describe, expect, test } from "vitest";
import { createRegistry, t, validate } from "../src/index.ts";
import { createSchemaWriter } from "../src/schema.ts";
import { copy, failuresOf, Output } from "./support.ts";

const failures = (type, x, source?) =>
  validate({ x: type }, { x }, { source }).diagnostics.map(
    ({ path, message }) => `${path.join(".")}: ${message}`,
  );

describe("validate()", () => {
  const Port = t
    .integer()
    .validate((port) => port > 0 || "Too low.")
    .validate((port) => port < 10);
  const Range = t
    .object("Range", { from: Port, to: Port.default(5) })
    .validate(({ from, to }) => (from > to ? "Backwards." : undefined));

  test("fails at the value's own path, and sees plain values with defaults", () => {
    expect(
      failures(t.array(Range), [{ from: 0 }, { from: 10 }, { from: secret(6) }, { from: 1 }]),
    ).toEqual(["x.0.from: Too low.", "x.1.from: This value is not allowed.", "x.2: Backwards."]);
  });

  test("waits for unknowns, and is not given another type", () => {
    expect(failures(Range, { from: 9, to: unknown() })).toEqual([]);
    expect(failures(Range, { from: 0, to: unknown() })).toEqual(["x.from: Too low."]);
    expect(failures(Port, "0")).toEqual(["x: Expected an integer, but got a string."]);
  });

  test("takes a thrown error for the reason, unless it may quote a secret", () => {
    const type = t.string().validate((text) => void BigInt(text));
    expect(failures(type, "hunter2")[0]).toContain("hunter2");
    expect(failures(type, secret("hunter2"))).toEqual(["x: This value is not allowed."]);
  });

  test("holds for a component's arguments and the environment, but not for a service", () => {
    expect(failuresOf(() => copy({ x: Port }, { x: 0 }))).toEqual([["input/invalid-value", "x"]]);
    expect(
      validate({ x: Port.env("P").default(1) }, {}, { env: { P: "0" } }).diagnostics,
    ).toHaveLength(1);
    expect(failures(Port, 0, "service")).toEqual([]);
  });
});

test("JSON text must parse, and its message quotes none of it", () => {
  expect(failures(t.jsonText(), "{hunter2")).toEqual([
    "x: Expected JSON text, but this text is not JSON.",
  ]);
  expect(validate({ x: t.jsonText() }, { x: "\uFEFF{}" }).diagnostics[0]?.hint).toContain(
    "byte order mark",
  );
  expect(failures(t.union([t.jsonText(), t.string()]), "{")).toEqual([]);
});

test("a service may add an enum value, also within a union", () => {
  const Tier = t.enum("Tier", ["free"]);
  const either = t.union([Tier, t.enum("Size", ["big"])]);
  expect([failures(Tier, "pro", "service"), failures(either, "pro", "service")]).toEqual([[], []]);
  expect(failures(Tier, "pro")).toHaveLength(1);
  expect(failures(Tier, 1, "service")).toHaveLength(1);
});

test("in config, a number or boolean stands for a string unless its own type is allowed", () => {
  const read = (type, x) => validate({ x: t.map(type) }, { x }, { source: "config" }).value.x;
  expect(read(t.string(), { a: 8080, b: secret(true) })).toEqual({ a: "8080", b: secret("true") });
  expect(read(t.union([t.string(), t.integer()]), { a: 1, b: true })).toEqual({ a: 1, b: "true" });
  expect(read(t.enum("Version", ["1", "2"]), { a: 2 })).toEqual({ a: "2" });
  expect(failures(t.map(t.string()), { a: 2 ** 60 }, "config")).toHaveLength(1);
  expect(failures(t.map(t.string()), { a: 1 })).toHaveLength(1);
});

describe("t.lazy", () => {
  const Tree = t.object("Tree", {
    key: t.lazy(() => Key).optional(),
    children: t.set(t.lazy(() => Tree)).optional(),
  });
  const Key = t.string().secret();
  const Nested = t.union([t.string(), t.array(t.lazy(() => Nested))]);

  test("checks, marks and copies at every depth", () => {
    const given = { children: [{ children: [{ key: "k" }] }] };
    expect(copy({ x: Tree }, { x: given }).args.x).toEqual({
      children: [{ children: [{ key: new Output(secret("k")) }] }],
    });
    expect(failures(Nested, [["a", [1]]])).toEqual([
      "x.0.1.0: Expected a string or an array, but got a number.",
    ]);
  });

  test("is written as a reference or, with no name to refer to, as any value", () => {
    const registry = createRegistry().including([Tree, Nested]);
    const writer = createSchemaWriter({ packageName: "p", registry });
    expect(
      writer.properties({ tree: Tree, nested: Nested, zone: t.jsonText().computed() }),
    ).toEqual({
      properties: {
        tree: { $ref: "#/types/p:index:Tree" },
        nested: {
          oneOf: [{ type: "string" }, { type: "array", items: { $ref: "pulumi.json#/Any" } }],
        },
        zone: { type: "string" },
      },
      required: ["tree", "nested"],
    });
    expect(writer.types()["p:index:Tree"]).toMatchObject({
      properties: { key: { secret: true }, children: { items: { $ref: "#/types/p:index:Tree" } } },
    });
  });

  test("refuses a function that returns no type", () => {
    expect(() =>
      failures(
        t.lazy(() => {}),
        1,
      ),
    ).toThrow("must return a type");
  });
});
