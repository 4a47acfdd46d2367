import { bindPackage, diffPackages } from "@corbel/schema";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { matchSchema } from "../src/match.ts";
import { attribute, list, type Sketch, schemaOf, schemasOf, text } from "./schemas.ts";

const bound = (schema: unknown) => bindPackage(schema, { allowDangling: true }).package!;

/** The derived overrides, and the breaking changes that are left when the bridge is given them. */
function match(sketch: Sketch, schema: unknown, given?: any) {
  const target = bound(schema);
  const source = { binary: "terraform-provider-acme", schemas: schemasOf(sketch), target };
  const { overrides, guesses } = matchSchema({ ...source, overrides: given });
  const result = schemaOf(sketch, JSON.parse(JSON.stringify(overrides)));
  const { changes } = diffPackages(target, bound(result));
  const left = changes.filter(({ breaks }) => breaks.length > 0).map(({ message }) => message);
  return { overrides: overrides as any, guessed: guesses.map(({ place }) => place), left, result };
}

const size = attribute("number");
const required = attribute("string", { required: true });
const computed = attribute("string", { computed: true });
const described = (description: string) => attribute("string", { optional: true, description });

test("our own schema needs no override, though an ephemeral resource's results are all secret", () => {
  const fields = { role: text, size, token: computed };
  const sketch = { resources: { acme_key: fields }, ephemeralResources: { acme_key: fields } };
  expect(match(sketch, schemaOf(sketch)).overrides).toEqual({});
  const overrides = { ephemeralResources: { acme_key: { fields: { role: { secret: true } } } } };
  expect(match(sketch, schemaOf(sketch, overrides)).overrides).toEqual(overrides);
});

describe("from a schema that overrides made", () => {
  const keys = fc.uniqueArray(fc.constantFrom("rule", "size", "name", "zone", "data"), {
    maxLength: 3,
  });
  const flags = fc.constantFrom({ optional: true }, { required: true }, { computed: true });
  const some = (options: Record<string, fc.Arbitrary<unknown>>) =>
    fc.record(
      { secret: fc.constant(true), optionalOutput: fc.boolean(), ...options },
      { requiredKeys: [] },
    );
  /** A field, and overrides that suit it. */
  const field = (depth: number): fc.Arbitrary<[any, any]> =>
    fc.oneof(
      fc.tuple(
        fc
          .tuple(fc.constantFrom("number", "string"), flags)
          .map(([type, all]) => attribute(type, all)),
        some({ type: fc.constantFrom("integer", "number", "string") }),
      ),
      fc.tuple(
        flags.map((all) => attribute(["list", "number"], all)),
        some({ type: fc.constant("integer"), maxItemsOne: fc.boolean() }),
      ),
      ...(depth === 0
        ? []
        : [
            fc
              .tuple(object(depth - 1), fc.nat(1), some({ maxItemsOne: fc.boolean() }))
              .map(([[members, fields], most, own]): any => [
                list(members, most),
                { ...own, fields },
              ]),
          ]),
    );
  const object = (depth: number): fc.Arbitrary<[any, any]> =>
    fc
      .tuple(keys, fc.array(field(depth), { minLength: 3, maxLength: 3 }))
      .map(([names, fields]): any =>
        [0, 1].map((side) => Object.fromEntries(names.map((key, at) => [key, fields[at]![side]]))),
      );
  const NAMES = ["s3_bucket", "s3_object", "s3_control_point", "vpc", "vpc_peer", "queue", "topic"];
  const packageOptions = fc.record(
    {
      modules: fc.constantFrom(["s3"], ["s3", "s3_control"], { vpc: "ec2" }),
      tokenPrefix: fc.constant("Acme"),
      autoName: fc.constant(false),
    },
    { requiredKeys: [] },
  );

  test("the same schema comes back", () => {
    // Members share a few shapes, so that there is repetition to make rules of.
    const shapes = fc.array(object(2), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(shapes, packageOptions, (all, options) => {
        const section = (side: number, wrap: (one: any) => any) =>
          Object.fromEntries(
            NAMES.map((name, at) => [
              `acme_${name}`,
              wrap(all[Math.max(0, at - 4) % all.length]![side]),
            ]),
          );
        const [members, overrides] = [
          section(0, (one) => one),
          section(1, (fields) => ({ fields })),
        ];
        const sketch = { resources: members, dataSources: members };
        const schema = schemaOf(sketch, {
          ...options,
          resources: overrides,
          dataSources: overrides,
        });
        const { left, result } = match(sketch, schema);
        expect(left).toEqual([]);
        expect([
          result.functions,
          Object.keys(result.resources),
          Object.keys(result.types),
        ]).toEqual([schema.functions, Object.keys(schema.resources), Object.keys(schema.types)]);
      }),
    );
  });

  test("repetition becomes rules, with their exceptions", () => {
    const names = ["s3_bucket", "s3_object", "sqs_queue", "vpc", "zone"].map(
      (name) => `acme_${name}`,
    );
    const sketch = {
      resources: Object.fromEntries(names.map((name) => [name, { size, owner: list({ text }) }])),
    };
    const overrides = {
      tokenPrefix: "Acme",
      modules: ["s3", "sqs"],
      numbers: "integer",
      resources: {
        "*": { fields: { owner: { maxItemsOne: true } } },
        acme_vpc: { token: "acme:ec2/vpc:Vpc", fields: { size: { type: "number" } } },
        acme_zone: { fields: { owner: { maxItemsOne: false } } },
      },
    };
    expect(match(sketch, schemaOf(sketch, overrides)).overrides).toEqual(overrides);
  });

  test("a team's naming is one rule, which a member that the schema lacks follows", () => {
    const keepers = described("Values that trigger a new one.");
    const resources = { acme_a: { keepers }, acme_b: { keepers }, acme_c: { keepers } };
    const overrides = { resources: { "*": { fields: { keepers: { name: "triggers" } } } } };
    const schema = schemaOf({ resources }, overrides);
    const grown = { resources: { ...resources, acme_d: { keepers } } };
    expect(match(grown, schema).overrides).toEqual(overrides);
  });

  test("an ephemeral resource does not take the token of a data source", () => {
    const [dataSources, overrides] = [{ acme_kv_key: { text } }, { modules: ["kv"] }];
    const ephemeralResources = schemasOf({ dataSources }).dataSources;
    const schemas = {
      ...schemasOf({ dataSources: { acme_kv_key: { text, size } } }),
      ephemeralResources,
    };
    const target = bound(schemaOf({ dataSources }, overrides));
    expect(matchSchema({ binary: "terraform-provider-acme", schemas, target }).overrides).toEqual(
      overrides,
    );
  });

  test("a block that recurs gets one rule, and a type for each path where the schema has that", () => {
    const tree = (depth: number): any =>
      list({
        test: list({ text }),
        ...(depth > 0 && { left: tree(depth - 1), right: tree(depth - 1) }),
      });
    const sketch = { resources: { acme_waf: { root: tree(5) } } };
    const overrides = {
      resources: { acme_waf: { shareTypes: false, anyDepth: { test: { maxItemsOne: true } } } },
    };
    expect(match(sketch, schemaOf(sketch, overrides)).overrides).toEqual(overrides);
  });

  test("defaults, auto-naming, type names, hand-written types and old tokens", () => {
    const sketch = {
      config: { region: required, token: required },
      resources: {
        acme_bucket: {
          bucket: required,
          name: required,
          arn: text,
          rule: list({ sub: list({ text }) }),
        },
      },
    };
    const former = ["acme:index/pail:Pail"];
    const overrides = {
      config: {
        region: { default: { env: ["ACME_REGION"], value: "eu" } },
        token: { optionalInput: true },
      },
      resources: {
        acme_bucket: {
          aliases: former,
          deprecatedTokens: former,
          fields: {
            arn: { overlayType: "acme:index/aRN:ARN" },
            bucket: { default: { autoName: true } },
            name: { default: { autoName: false } },
            rule: { typeName: "Policy" },
          },
        },
      },
    };
    expect(match(sketch, schemaOf(sketch, overrides))).toMatchObject({
      overrides,
      guessed: ["acme_bucket.bucket"],
      left: [],
    });
  });
});

describe("across an upgrade", () => {
  const upgrade = (before: any, after: any, given?: any) =>
    match(
      { resources: { acme_box: after } },
      schemaOf({ resources: { acme_box: before } }, given),
      given,
    );

  test("a list that may now hold only one stays a list, and the reverse", () => {
    const { overrides, left } = upgrade(
      { subject: list({ text }), proxy: list({ text }, 1) },
      { subject: list({ text }, 1), proxy: list({ text }) },
    );
    expect([overrides.resources.acme_box.fields, left]).toEqual([
      { proxy: { maxItemsOne: true }, subject: { name: "subjects", maxItemsOne: false } },
      [],
    ]);
  });

  test("a new field does not take an old one's name", () => {
    const rule = list({ port: size });
    const { overrides, left } = upgrade({ rule }, { rule, rules: attribute(["list", "string"]) });
    expect([overrides.resources.acme_box.fields, left]).toEqual([
      { rule: { name: "rules" }, rules: { name: "rulesV2" } },
      [],
    ]);
  });

  test("a renamed field is found only with evidence, and is listed", () => {
    const { guessed, left } = upgrade(
      { keeper: described("Values that trigger a new box."), bucket: required },
      { trigger: described("Values that trigger a new box."), bucket_arn: required },
    );
    expect([guessed, left]).toEqual([
      ["acme_box.trigger"],
      [
        'Input "bucket" was removed.',
        'Input "bucketArn" was added, and is required.',
        'Output "bucket" was removed.',
      ],
    ]);
  });

  test("a removed resource is not taken for a new one with a few common fields", () => {
    const members = { name: text, tags: text };
    const schema = schemaOf({ resources: { acme_box: members, acme_old: members } });
    const { overrides, left } = match(
      { resources: { acme_box: members, acme_new: members } },
      schema,
    );
    expect([overrides, left]).toEqual([{}, ["Resource was removed."]]);
  });

  test("an input that is now computed stays, unless ignoring it would hide something", () => {
    const { guessed, left } = upgrade(
      { kind: required, zone: text },
      { kind: computed, zone: computed },
    );
    expect([guessed, left]).toEqual([["acme_box.kind"], ['Input "zone" was removed.']]);
  });

  test("what no override can give is left, and the file still bridges", () => {
    const { overrides, left } = upgrade(
      { on: attribute("bool"), at: text },
      { on: size, at: size },
    );
    expect(overrides.resources.acme_box.fields).toEqual({ at: { type: "string" } });
    expect(left).toContain('Input "on" changed from "boolean" to "number".');
  });

  test("secrecy is never removed", () => {
    const { result } = upgrade(
      { key: text },
      { key: attribute("string", { optional: true, sensitive: true }) },
    );
    expect(result.resources["acme:index/box:Box"].properties.key.secret).toBe(true);
  });

  test("the author's overrides are kept, and their names pair", () => {
    const own = { deleteBeforeReplace: true, fields: { part: { name: "pieces", forceNew: true } } };
    const given = { name: "mine", resources: { acme_box: own } };
    const { overrides, left } = upgrade(
      { part: list({ text }) },
      { part: list({ text }, 1) },
      given,
    );
    const fields = { part: { ...own.fields.part, maxItemsOne: false } };
    expect([overrides, left]).toEqual([
      { name: "mine", resources: { acme_box: { ...own, fields } } },
      [],
    ]);
  });
});
