import { inspect } from "node:util";
import { ENVIRONMENT_CASES } from "@corbel/testkit";
import { archive, asset, mark, resourceReference, secret, unknown } from "@corbel/values";
import { describe, expect, test } from "vitest";
import { createRegistry, fromText, t, toPlain, validate } from "../src/index.ts";
import { copy, failuresOf, Output } from "./support.ts";

const Tier = t.enum("Tier", ["free", "pro"]);
const Rule = t.object("Rule", { port: t.integer(), protocol: t.string().default("tcp") });
const Circle = t.object("Circle", { kind: t.literal("circle"), radius: t.number() });
const Square = t.object("Square", { kind: t.literal("square"), side: t.number().default(1) });
const found = (fields, given, env = {}) =>
  validate(fields, given, { env }).diagnostics.map(({ code, path }) => [code, ...path]);

describe("validate", () => {
  test("reports every failure, with its path", () => {
    const fields = { name: t.string(), tier: Tier, rules: t.array(Rule), tags: t.map(t.string()) };
    const given = { tier: "pr0", rules: [{ port: 1.5 }, { prot: 1 }, null], tags: { a: 1 } };
    expect(found(fields, given)).toEqual([
      ["input/missing", "name"],
      ["input/not-allowed", "tier"],
      ["input/wrong-type", "rules", 0, "port"],
      ["input/missing", "rules", 1, "port"],
      ["input/unknown-field", "rules", 1, "prot"],
      ["input/wrong-type", "rules", 2],
      ["input/wrong-type", "tags", "a"],
    ]);
    const hints = validate(fields, given).diagnostics.flatMap(({ hint }) => hint ?? []);
    expect(hints).toEqual(['Did you mean "pro"?', 'Did you mean "port"?']);
  });

  test("fills defaults at every depth, beside unknowns and inside secrets", () => {
    const given = { rules: [{ port: unknown() }, secret({ port: 2 }), unknown()] };
    expect(
      validate({ rules: t.array(Rule), tags: t.map(t.string()).default({}) }, given).value,
    ).toEqual({
      rules: [
        { port: unknown(), protocol: "tcp" },
        secret({ port: 2, protocol: "tcp" }),
        unknown(),
      ],
      tags: {},
    });
  });

  test("takes the given value, then the environment, then the default", () => {
    const fields = { on: t.boolean().env("A", "B").default(true).secret() };
    const value = (given, env) => validate(fields, given, { env }).value.on;
    expect(value({ on: true }, { A: "false" })).toEqual(secret(true));
    expect(value({}, { A: "", B: "0" })).toEqual(secret(false));
    expect(value({ on: null }, {})).toEqual(secret(true));
  });

  test.each(ENVIRONMENT_CASES)("environment: $name", (each) => {
    const names = each.texts.map((_, index) => `V${index}`) as [string];
    const env = Object.fromEntries(names.map((name, index) => [name, each.texts[index]]));
    const type = each.list ? t.array(t[each.type]()) : t[each.type]();
    const field = type
      .optional()
      .env(...names)
      .default(each.default as never);
    const { value, diagnostics } = validate({ field }, {}, { env });
    expect([value.field, diagnostics]).toEqual([each.expected, []]);
  });

  test("names the variable that it skipped when a required field has no other source", () => {
    const fields = { on: t.boolean().env("A", "B") };
    expect(found(fields, {}, { B: "maybe" })).toEqual([["input/invalid-environment", "on"]]);
  });

  test("shows nothing of a secret: no value, no key and no hint", () => {
    const fields = {
      a: Tier.secret(),
      b: t.map(t.integer()),
      c: Rule,
      d: t.union([Circle, Square], { discriminator: "kind" }),
    };
    const { diagnostics } = validate(fields, {
      a: "hunter",
      b: secret({ hunter: "hunter" }),
      c: secret({ port: 1, hunter: 2 }),
      d: { kind: secret("hunter") },
    });
    expect(diagnostics).toHaveLength(4);
    expect(inspect(diagnostics, { depth: null })).not.toContain("hunter");
  });

  test("tells union members apart by their discriminator, or else by trying them", () => {
    const tagged = { shape: t.union([Circle, Square], { discriminator: "kind" }) };
    expect(validate(tagged, { shape: { kind: "square" } }).value).toEqual({
      shape: { kind: "square", side: 1 },
    });
    expect(found(tagged, { shape: { kind: "circle" } })).toEqual([
      ["input/missing", "shape", "radius"],
    ]);
    expect(found(tagged, { shape: { kind: "oval" } })).toEqual([
      ["input/not-allowed", "shape", "kind"],
    ]);
    expect(found(tagged, { shape: { kind: unknown(), side: 2 } })).toEqual([]);

    const loose = { one: t.union([t.string(), Rule]) };
    expect(found(loose, { one: { port: "80" } })).toEqual([["input/wrong-type", "one", "port"]]);
    expect(validate(loose, { one: true }).diagnostics[0]!.message).toBe(
      "Expected a string or an object (Rule), but got a boolean.",
    );
  });

  test("takes deeply nested unions in its stride", () => {
    const next = t.union([t.ref("AInput"), t.ref("BInput")]).optional();
    const types = [
      t.object("A", { next, a: t.boolean() }),
      t.object("B", { next, b: t.boolean() }),
    ];
    let value: any = { b: true };
    for (let depth = 0; depth < 100; depth++) value = { next: value, b: true };
    const registry = createRegistry().including(types);
    expect(validate({ next }, { next: value }, { registry }).diagnostics).toEqual([]);
  });

  test("refuses what is not a value, and a cycle", () => {
    const given = { a: { when: new Date() }, b: asset({ text: "" }), c: asset({ text: "" }) };
    expect(found({ a: t.any(), b: t.json(), c: t.archive() }, given)).toEqual([
      ["input/wrong-type", "a", "when"],
      ["input/wrong-type", "b"],
      ["input/wrong-type", "c"],
    ]);
    const loop: any = {};
    Object.assign(loop, { left: loop, right: loop });
    expect(failuresOf(() => validate({ loop: t.any() }, { loop }))).toEqual([
      ["input/too-deep", "loop"],
    ]);
  });

  test("treats __proto__ and constructor as ordinary names", () => {
    const fields = { ["__proto__"]: t.string(), constructor: t.string().optional() };
    const given = { ["__proto__"]: "x" };
    expect(Object.entries(validate(fields, given).value)).toEqual([["__proto__", "x"]]);
    expect(found({}, { toString: 1 })).toEqual([["input/unknown-field", "toString"]]);
  });
});

test("toPlain leaves no mark and no null", () => {
  const fields = { tags: t.map(t.string()), note: t.string().optional(), key: t.string().secret() };
  const given = { tags: secret({ a: null, b: "x" }), note: secret(null), key: "k" };
  expect(toPlain(fields, given)).toStrictEqual({ tags: { b: "x" }, key: "k" });
});

test.each([
  [t.string(), '"1"', '"1"'],
  [t.integer(), "1", 1],
  [t.boolean(), "1", true],
  [t.any(), '"1"', "1"],
  [t.any(), "word", "word"],
  [t.union([t.string(), t.boolean()]), "12", "12"],
  [t.integer(), "9007199254740993", "9007199254740993"],
  [t.integer(), "1152921504606846976", 2 ** 60],
  [t.any(), "1e999", "1e999"],
  [Rule, '{"port":"wrong"}', { port: "wrong" }],
])("fromText reads case %#", (type, text, value) => expect(fromText(type, text)).toEqual(value));

describe("copyTo", () => {
  test("keeps a known member plain beside an unknown or a null one", () => {
    const tags = { foo: "bar", hello: unknown(), none: null };
    expect(copy({ tags: t.ref("StringMapInput") }, { tags }).args).toEqual({
      tags: { foo: "bar", hello: new Output(unknown()), none: null },
    });
  });

  test("hands back a plain field's dependencies, and puts an input's on its Output", () => {
    const fields = { tier: Tier.plain(), ports: t.array(t.integer().plain()), name: t.string() };
    const inputs = { tier: "pro", ports: [mark(1, { dependencies: ["b"] })], name: "n" };
    expect(
      copy(fields, inputs, { dependencies: { tier: ["a"], ports: ["b"], name: ["c"] } }),
    ).toEqual({
      args: { tier: "pro", ports: [1], name: new Output(mark("n", { dependencies: ["c"] })) },
      dependencies: ["a", "b"],
    });
  });

  test("refuses unknowns and secrets in plain fields, along with every other failure", () => {
    const fields = { a: t.string().plain(), b: t.array(t.string().plain()), c: t.string() };
    expect(failuresOf(() => copy(fields, { a: unknown(), b: ["", secret("x")] }))).toEqual([
      ["input/missing", "c"],
      ["input/unknown-in-plain", "a"],
      ["input/secret-in-plain", "b", 1],
    ]);
    expect(() => t.string().plain().secret()).toThrow("both plain() and secret()");
  });

  test("passes assets, archives and references whole, registered or not", () => {
    const fields = { a: t.asset(), b: t.ref("ElsewhereInput"), c: t.resource("a:b:C") };
    const inputs = {
      a: archive({ path: "a.zip" }),
      b: asset({ text: "" }),
      c: resourceReference({ urn: "u" }),
    };
    expect(
      copy(fields, inputs, { special: (value) => [value] as never, dependencies: { c: ["u"] } }),
    ).toEqual({
      args: { a: [inputs.a], b: [inputs.b], c: [inputs.c] },
      dependencies: [],
    });
  });
});

describe("a registry", () => {
  test("has the built-in interfaces, of which two may share a type", () => {
    const { lookup } = createRegistry();
    expect(lookup("StringPtrInput")!.shape).toEqual(lookup("StringInput")!.shape);
    expect(lookup("IntArrayMapInput")!.shape).toMatchObject({
      kind: "map",
      element: { shape: { kind: "array", element: { shape: { kind: "integer" } } } },
    });
  });

  test("is a value: registering leaves the old one as it was", () => {
    const before = createRegistry();
    const after = before.register("RuleInput", Rule).register("RulePtrInput", Rule);
    expect([before.lookup("RuleInput"), after.lookup("RulePtrInput")]).toEqual([undefined, Rule]);
  });

  test("names the interface and the type when it refuses one", () => {
    const registry = createRegistry().including([t.array(Rule), Rule.optional()]);
    expect(() => registry.register("RuleInput", Rule)).toThrow(
      /RuleInput is already registered, as Rule/,
    );
    expect(() => registry.register("RuleMapInput", t.array(Rule))).toThrow(
      "The type RuleArray does not fit the interface RuleMapInput.",
    );
    expect(() => registry.including([t.object("Rule", {})])).toThrow("already registered");
    expect(() => createRegistry().register("RuleInput", Rule.secret())).toThrow("cannot be secret");
  });
});
