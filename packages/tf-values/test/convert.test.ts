import { type Block, convertConfig, fromPlain, typeToJson } from "@corbel/cty";
import { asset, byteString, resourceReference, secret, unknown } from "@corbel/values";
import { describe, expect, test } from "vitest";
import {
  decodeConfig,
  mapBlock,
  markSecrets,
  toInputs,
  toPulumi,
  toTerraform,
} from "../src/index.ts";
import { attribute, block, child, mistakes, nestedAttribute, sent, text } from "./support.ts";

/** A state in which whatever is not given is absent. */
const state = (schema: Block, data: any) => convertConfig(fromPlain(data), schema).value;

describe("to Terraform", () => {
  test("an absent value depends on the nesting mode, and an empty attribute stays empty", () => {
    const inner = { a: text };
    const mapping = mapBlock(
      block({
        plain: attribute(["list", "string"]),
        empty: attribute(["list", "string"]),
        nested: nestedAttribute(child("list", inner)),
        list: child("list", inner),
        one: child("set", inner, { maxItems: 1 }),
        map: child("map", inner),
        single: child("single", inner),
        group: child("group", inner),
      }),
    );
    expect(sent(mapping, { empties: [], lists: null })).toEqual({
      plain: null,
      empty: [],
      nested: null,
      list: [],
      one: [],
      map: {},
      single: null,
      group: { a: null },
    });
  });

  test.each([
    ["string", "boolean", true, "true"],
    ["string", "number", 1e21, "1000000000000000000000"],
    ["string", "number", 1.5e-7, "0.00000015"],
    ["number", "string", "9007199254740993", 9007199254740993n],
    ["bool", "string", "false", false],
  ] as const)("a %s shown as a %s goes there and back", (terraform, type, given, expected) => {
    const mapping = mapBlock(block({ a: attribute(terraform) }), { a: { type } });
    expect(sent(mapping, { a: given })).toEqual({ a: expected });
    expect(toPulumi(mapping, toTerraform(mapping, { a: given }))).toEqual({ a: given });
  });

  test("a transform serves a provider that wants 1", () => {
    const mapping = mapBlock(block({ a: text }), {
      a: { type: "boolean", transform: (on) => (on ? "1" : "0") },
    });
    expect(sent(mapping, { a: secret(true) })).toEqual({ a: "1" });
    expect(toTerraform(mapping, { a: unknown() }).entries.get("a")?.kind).toBe("unknown");
    expect(toPulumi(mapping, toTerraform(mapping, { a: true }))).toEqual({ a: true });
  });

  test("keys of maps and of dynamic values are data", () => {
    const mapping = mapBlock(
      block({ tags: attribute(["map", "string"]), body: attribute("dynamic") }),
    );
    const inputs = JSON.parse(
      '{"tags":{"a_b":"1","cD":"2","__proto__":"3","":"4"},"body":{"x_y":[1,2],"zW":[1,"a"]}}',
    );
    const value = toTerraform(mapping, inputs);
    expect(toPulumi(mapping, value)).toEqual(inputs);
    expect(typeToJson((value.entries.get("body") as any).type)).toEqual([
      "object",
      { x_y: ["list", "number"], zW: ["tuple", ["number", "string"]] },
    ]);
  });

  test("sets lose their duplicates, and a reference gives its ID", () => {
    const mapping = mapBlock(block({ ids: attribute(["set", "string"]) }));
    const ids = ["\u00e9", "e\u0301", resourceReference({ urn: "urn", id: "i-1" })];
    expect(sent(mapping, { ids })).toEqual({ ids: ["\u00e9", "i-1"] });
  });

  test("an asset gives a path and its hash, and comes back as itself", () => {
    const mapping = mapBlock(block({ source: text, digest: text }), {
      source: { asset: { kind: "asset", hashField: "digest" } },
    });
    const inputs = { source: asset({ text: "hello", hash: "abc" }) };
    const value = toTerraform(mapping, inputs, { readAsset: (_, as) => `/${as}` });
    expect(toPulumi(mapping, value)).toEqual({ source: "/file", digest: "abc" });
    expect(toPulumi(mapping, value, { like: inputs })).toEqual({ ...inputs, digest: "abc" });
  });

  test("every mistake is reported, by its Pulumi name", () => {
    const mapping = mapBlock(
      block({
        must_have: attribute("string", { required: true }),
        the_arn: attribute("string", { computed: true }),
        port: attribute("number"),
        raw: text,
        tags: attribute(["map", "string"]),
        rule: child("list", { is_on: attribute("bool") }, { maxItems: 2 }),
        one: child("list", {}, { maxItems: 1 }),
      }),
      { port: { type: "integer" } },
    );
    const inputs: any = {
      must_have: "x",
      theArn: "x",
      port: 1.5,
      raw: byteString(Uint8Array.of(255)),
      tags: { "\u00e9": "1", "e\u0301": "2" },
      rules: [{ isOn: 1 }, null, { isOm: true, __defaults: [] }],
      one: [{}],
    };
    expect(mistakes(() => toTerraform(mapping, inputs))).toEqual([
      "mustHave: This property is required.",
      "theArn: This property is an output, and cannot be set.",
      "port: Expected an integer, but found a fraction.",
      "raw: Expected a string, but found text that is not UTF-8.",
      "tags: Two keys differ only in their Unicode form, so Terraform would keep just one.",
      "rules[0].isOn: Expected a boolean, but found a number.",
      "rules[1]: Expected an object, but found null.",
      'rules[2].isOm: There is no such property. Did you mean "isOn"?',
      "rules: Expected at most 2 items, but found 3.",
      "one: Expected an object, but found an array.",
      'must_have: There is no such property. Did you mean "mustHave"?',
    ]);
  });

  test("no error shows anything from inside a secret", () => {
    const transform = (value: unknown) => {
      throw new Error(`cannot use ${value}`);
    };
    const mapping = mapBlock(block({ ports: attribute(["map", "number"]), a: text }), {
      a: { transform },
    });
    const lines = mistakes(() =>
      toTerraform(mapping, { ports: secret({ hunter2: "hunter2" }), a: secret("hunter2") }),
    );
    expect(lines).toHaveLength(2);
    expect(lines.join()).not.toContain("hunter2");
  });

  test("stored outputs may have either shape of a max-items-one field", () => {
    const schema = block({ subject: child("list", { common_name: text }) });
    for (const maxItemsOne of [true, false]) {
      for (const stored of [
        { subject: { commonName: "a" } },
        { subjects: [{ commonName: "a" }], gone: 1 },
      ]) {
        expect(
          sent(mapBlock(schema, { subject: { maxItemsOne } }), stored, { as: "state" }),
        ).toEqual({
          subject: [{ common_name: "a" }],
        });
      }
    }
  });
});

describe("to Pulumi", () => {
  test.each([
    ["boolean", "1", true],
    ["boolean", "F", false],
    ["boolean", "", undefined],
    ["boolean", "auto", "auto"],
    ["integer", "12", 12],
    ["integer", "1.5", "1.5"],
    ["number", "9007199254740993", "9007199254740993"],
  ] as const)("as a %s, %j is %j", (type, given, expected) => {
    const schema = block({ a: text });
    expect(toPulumi(mapBlock(schema, { a: { type } }), state(schema, { a: given })).a).toBe(
      expected,
    );
  });

  test("a flattened list with too many members loses none", () => {
    const schema = block({
      one: child("list", { key: attribute("string", { optional: true, sensitive: true }) }),
    });
    const mapping = mapBlock(schema, { one: { maxItemsOne: true } });
    expect(toPulumi(mapping, state(schema, { one: [] }))).toEqual({});
    expect(toPulumi(mapping, state(schema, { one: [{ key: "a" }, { key: "b" }] }))).toEqual({
      one: [{ key: secret("a") }, { key: secret("b") }],
    });
  });

  test("a set takes the order of the inputs, whatever the provider fills in", () => {
    const schema = block({
      rule: child("set", {
        port: attribute("number"),
        note: text,
        arn: attribute("string", { computed: true }),
      }),
    });
    const rule = [1, 2, 3].map((port) => ({ port, note: "", arn: `arn${port}` }));
    const { rules } = toPulumi(mapBlock(schema), state(schema, { rule }), {
      like: { rules: [{ port: 3 }, { port: 1 }] },
    });
    expect((rules as any[]).map(({ port }) => port)).toEqual([3, 1, 2]);
  });
});

describe("secrets", () => {
  const sensitive = attribute("string", { optional: true, sensitive: true });
  const mapping = mapBlock(
    block({
      key: sensitive,
      shown: sensitive,
      a: text,
      user: child("list", { name: text, password: sensitive }),
    }),
    { shown: { secret: false }, a: { secret: true } },
  );

  test("follow the schema and the overrides", () => {
    const given = { key: "", shown: "s", a: "a", users: [{ name: "n", password: "p" }] };
    const marked = {
      key: secret(""),
      shown: "s",
      a: secret("a"),
      users: [{ name: "n", password: secret("p") }],
    };
    expect(markSecrets(mapping, given)).toEqual(marked);
    expect(markSecrets(mapping, given, marked)).toEqual(marked);
  });

  test("follow the inputs, where the provider moves or changes them", () => {
    const like = { shown: secret("Old"), users: [{ name: secret("Bob") }, { name: "al" }] };
    const outputs = { shown: "old", users: [{ name: "al" }, { name: "bob" }] };
    expect(markSecrets(mapping, outputs, like)).toEqual({
      shown: secret("old"),
      users: secret(outputs.users),
    });
  });
});

describe("inputs from state", () => {
  const both = { optional: true, computed: true };
  const schema = block({
    id: attribute("string", both),
    arn: attribute("string", { computed: true }),
    size: attribute("number", { required: true }),
    special: attribute("bool", both),
    force: attribute("bool"),
    note: text,
    old: attribute("string", { optional: true, deprecated: true }),
    password: attribute("string", { optional: true, writeOnly: true }),
    tags: attribute(["map", "string"]),
    zones: attribute(["set", "string"]),
  });
  const mapping = mapBlock(schema);
  const read = (data: any) => state(schema, { id: "1", arn: "a", size: 0, ...data });

  test("an import keeps what a user would have written", () => {
    const found = read({
      special: false,
      force: false,
      note: "",
      old: "x",
      tags: {},
      zones: ["a"],
    });
    expect(toInputs(mapping, found)).toEqual({ size: 0, special: false, zones: ["a"] });
    expect(toInputs(mapping, read({ size: 2n ** 63n }))).toEqual({ size: "9223372036854775808" });
    expect(toInputs(mapBlock(schema, { note: { alwaysImport: true } }), found).note).toBe("");
  });

  test("an import keeps empty values, where the provider tells them from null", () => {
    const exact = block({ triggers: attribute(["map", "string"]), rule: child("list", {}) });
    expect(toInputs(mapBlock(exact), state(exact, { triggers: {} }))).toEqual({ triggers: {} });
  });

  test("a refresh changes only what has drifted", () => {
    const old = {
      size: "5",
      note: secret("n"),
      password: secret("p"),
      tags: { a: "1" },
      zones: ["b", "a"],
      force: false,
    };
    const same = { size: 5, note: "n", special: true, tags: { a: "1" }, zones: ["a", "b"] };
    expect(toInputs(mapping, read(same), old)).toEqual(old);
    expect(
      toInputs(mapping, read({ ...same, note: "m", tags: { b: "2" }, zones: ["a", "c"] }), old),
    ).toEqual({
      ...old,
      note: secret("m"),
      tags: { b: "2" },
      zones: ["a", "c"],
    });
  });
});

test("a provider's settings are read by their declared type", () => {
  const mapping = mapBlock(
    block({
      region: text,
      skip: text,
      retries: attribute("number"),
      big: attribute("number"),
      zones: attribute(["list", "string"]),
      role: child("single", { key: text }),
    }),
    { skip: { type: "boolean" } },
  );
  const envelope =
    '{"4dabf18193072939515e22adb298388d":"1b47061264138c4ac30d75fd1eb44270","value":"k"}';
  const decoded = decodeConfig(mapping, {
    version: "1.0.0",
    __internal: {},
    region: "true",
    skip: "true",
    retries: secret("3"),
    big: "9007199254740993",
    zones: "",
    role: `{"key":${envelope}}`,
  });
  expect(decoded).toEqual({
    region: "true",
    skip: true,
    retries: secret(3),
    big: "9007199254740993",
    zones: [],
    role: { key: secret("k") },
  });
  expect(decodeConfig(mapping, decoded)).toEqual(decoded);
  expect(mistakes(() => toTerraform(mapping, decodeConfig(mapping, { zones: "a,b" })))).toEqual([
    "zones: Expected an array, but found a string.",
  ]);
});
