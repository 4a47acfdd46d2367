import { describeDiagnostic } from "@corbel/diagnostics";
import { ENVIRONMENT_CASES } from "@corbel/testkit";
import { secret, unknown } from "@corbel/values";
import { describe, expect, test } from "vitest";
import { applyDefaults, checkFieldOverrides, type FieldOverrides, mapBlock } from "../src/index.ts";
import { attribute, block, child, sent, text } from "./support.ts";

const urn = "urn:pulumi:dev::app::pkg:index/thing:Thing::my::thing";

test("sources are tried in order, and false or zero is a value", async () => {
  const sources = { env: ["A", "B"], config: "skip", value: true };
  const mapping = mapBlock(block({ skip: text }), { skip: { type: "boolean", default: sources } });
  const result = async (inputs: any, context: any) =>
    sent(mapping, (await applyDefaults(mapping, inputs, context)).inputs).skip;
  expect(await result({}, {})).toBe("true");
  expect(await result({ skip: null }, { config: { skip: false } })).toBe("false");
  expect(await result({}, { env: { A: "", B: "0" }, config: { skip: true } })).toBe("false");
  expect(await result({ skip: false }, { env: { A: "1" } })).toBe("false");
  expect(await result({}, { env: { A: "hunter2" }, config: { skip: false } })).toBe("false");
});

test.each(ENVIRONMENT_CASES)("the environment: $name", async (one) => {
  const primitive = { string: "string", boolean: "bool", integer: "number", number: "number" };
  const type = one.list ? ["list", primitive[one.type]] : primitive[one.type];
  const names = one.texts.map((_text, index) => `V${index}`);
  const mapping = mapBlock(block({ items: attribute(type) }), {
    items: { type: one.type, default: { env: names, value: one.default } },
  });
  const env = Object.fromEntries(names.map((name, index) => [name, one.texts[index]]));
  const { inputs } = await applyDefaults(mapping, {}, { env });
  expect(inputs.items).toEqual(one.exact ?? one.expected);
});

test("auto-names are those that released plugins gave", async () => {
  const mapping = mapBlock(block({ name: text }), { name: { default: { autoName: true } } });
  const { inputs } = await applyDefaults(mapping, {}, { urn, randomSeed: Uint8Array.of(1, 2, 3) });
  expect(inputs.name).toBe("my::thing-c680a48");
});

test("defaults fill objects that are present, and keep their marks", async () => {
  const inner = { port: attribute("number"), host: text };
  const fields = { port: { default: { value: 80 } } };
  const mapping = mapBlock(
    block({
      rule: child("list", inner),
      proxy: child("single", inner),
      tls: child("single", inner),
    }),
    { rule: { fields }, proxy: { fields }, tls: { fields, default: { value: { host: "h" } } } },
  );
  expect(
    await applyDefaults(mapping, { rules: secret([{ port: 0 }, { host: unknown() }, unknown()]) }),
  ).toEqual({
    inputs: {
      rules: secret([{ port: 0 }, { host: unknown(), port: 80 }, unknown()]),
      tls: { host: "h", port: 80 },
    },
    defaulted: [["tls"], ["rules", 1, "port"], ["tls", "port"]],
  });
  expect((await applyDefaults(mapping, {}, { skip: [["tls"]] })).inputs).toEqual({});
});

test("a function sees the resource, and a hidden field still gets its default", async () => {
  const mapping = mapBlock(block({ a: text, b: text }), {
    b: {
      omit: true,
      default: { compute: async (r) => [r.urn, r.inputs.a, r.previous, r.config.c].join() },
    },
  });
  const { inputs } = await applyDefaults(
    mapping,
    { a: "1" },
    { urn: "u", oldInputs: { b: "2" }, config: { c: "3" } },
  );
  expect(sent(mapping, inputs)).toEqual({ a: "1", b: "u,1,2,3" });
});

describe("auto-naming", () => {
  const name = async (context: any, autoName: any = true) =>
    (
      await applyDefaults(
        mapBlock(block({ name: text }), { name: { default: { autoName } } }),
        {},
        { urn, ...context },
      )
    ).inputs.name;

  test("depends on the seed alone, and keeps the earlier name", async () => {
    const first = await name({ randomSeed: Uint8Array.of(1) });
    expect(first).toMatch(/^my::thing-[0-9a-f]{7}$/);
    expect(await name({ randomSeed: Uint8Array.of(1) })).toBe(first);
    expect(await name({ randomSeed: Uint8Array.of(2) })).not.toBe(first);
    expect(await name({ oldInputs: { name: "kept" }, autonaming: { mode: "disable" } })).toBe(
      "kept",
    );
  });

  test("keeps a name when overrides rename or reshape its place", async () => {
    const named = { default: { autoName: true } };
    const schema = block({ name: attribute("string", { required: true }) });
    const kept = async (
      of: typeof schema,
      overrides: FieldOverrides,
      inputs: any,
      oldInputs: any,
    ) => (await applyDefaults(mapBlock(of, overrides), inputs, { urn, oldInputs })).inputs;
    const renamed = { name: { ...named, name: "title" } };
    expect(await kept(schema, renamed, {}, { name: "kept" })).toEqual({ title: "kept" });
    const earlier = { label: "kept", __defaults: ["label"] };
    expect(await kept(schema, renamed, {}, earlier)).toEqual({ title: "kept" });
    expect(await kept(schema, { name: named }, {}, earlier)).toEqual({ name: "kept" });

    const nested = block({ disk: child("list", { name: text }) });
    const shaped = (maxItemsOne: boolean) => ({ disk: { maxItemsOne, fields: { name: named } } });
    expect(
      await kept(nested, shaped(true), { disk: {} }, { disks: secret([{ name: "kept" }]) }),
    ).toEqual({
      disk: { name: secret("kept") },
    });
    expect(
      await kept(nested, shaped(false), { disks: [{}, {}] }, { disk: { name: "kept" } }),
    ).toEqual({
      disks: [{ name: "kept" }, { name: expect.stringMatching(/^my::thing-/) }],
    });
  });

  test("gives no name to a resource that was deployed without one", async () => {
    expect(await name({ oldInputs: { size: 1 } })).toBeUndefined();
    expect(await name({ oldInputs: {} })).toMatch(/^my::thing-/);
  });

  test("follows its options and the engine's mode", async () => {
    const options = {
      separator: "_",
      randomLength: 3,
      transform: (text: string) => text.toUpperCase(),
    };
    expect(await name({}, options)).toMatch(/^MY::THING_[0-9a-f]{3}$/);
    expect(await name({}, { randomLength: 0 })).toBe("my::thing");
    expect(await name({ autonaming: { mode: "propose", proposedName: "p" } }, options)).toBe("P");
    expect(await name({ autonaming: { mode: "enforce", proposedName: "p" } }, options)).toBe("p");
    await expect(name({ autonaming: { mode: "disable" } })).rejects.toThrow(
      "auto-naming is disabled",
    );
    await expect(name({}, { maxLength: 10 })).rejects.toThrow("longer than 10 characters");
  });
});

describe("overrides are checked against the block", () => {
  const schema = block({
    skip_check: text,
    enabled: attribute("bool"),
    size: attribute("number", { required: true }),
    arn: attribute("string", { computed: true }),
    rule: child("list", { port: attribute("number", { required: true }), note: text }),
  });
  const config = mapBlock(block({ default_region: text }));
  const check = (overrides: FieldOverrides) =>
    checkFieldOverrides(mapBlock(schema, overrides), overrides, config).map(describeDiagnostic);

  test.each<[FieldOverrides, string]>([
    [{ skip_chek: {} }, 'skip_chek: There is no field "skip_chek". Did you mean "skip_check"?'],
    [{ skipCheck: {} }, 'Keys are Terraform names. Did you mean "skip_check"?'],
    [
      { rule: { fields: { prot: {} } } },
      'rule.fields.prot: There is no field "prot". Did you mean "port"?',
    ],
    [
      { skip_check: { default: { value: true } } },
      'Expected a string, but found a boolean. Put it in quotes, or show the field as that type with "type: boolean".',
    ],
    [{ skip_check: { type: "boolean", default: { value: "1" } } }, "write true or false, unquoted"],
    [
      { rule: { default: { value: [{ port: "80" }] } } },
      "rule.default.value[0].port: The default does not fit.",
    ],
    [
      { rule: { default: { value: [{}] } } },
      "value[0].port: The default does not fit. This property is required.",
    ],
    [{ skip_check: { default: { config: "default_region" } } }, 'Did you mean "defaultRegion"?'],
    [
      { size: { default: { config: "defaultRegion" } } },
      "Expected a number, but this gives a string.",
    ],
    [{ size: { default: { value: 2 ** 53 } } }, "may have been rounded"],
    [{ size: { default: { autoName: true } } }, "size.default.autoName"],
    [{ arn: { default: { value: "a" } } }, "arn is an output"],
    [
      { enabled: { type: "number" } },
      "A Terraform bool cannot be shown as a number. Use string or boolean.",
    ],
    [{ rule: { type: "string" } }, "rule holds an object"],
    [{ size: { maxItemsOne: true } }, "needs a list or set"],
    [{ size: { fields: {} } }, "fields needs an object"],
    [{ size: { asset: { kind: "asset" } } }, "asset needs a string"],
    [
      { size: { omit: true } },
      "size is required, so users must be able to set it. Give it a default.",
    ],
    [{ size: { name: "rules" } }, 'size.name: The name "rules" also belongs to rule.'],
  ])("%j", (overrides, message) => {
    expect(check(overrides)).toEqual([expect.stringContaining(message)]);
  });

  test("a default may count on the defaults inside it", () => {
    expect(
      check({ rule: { default: { value: [{}] }, fields: { port: { default: { value: 80 } } } } }),
    ).toEqual([]);
  });
});
