import { readFileSync } from "node:fs";
import { readDocument } from "@corbel/schema";
import { expect, test } from "vitest";
import { overridesJsonSchema } from "../src/overrides/json-schema.ts";
import { attribute, bridge, list, mistakes, text } from "./schemas.ts";

const PROVIDER = {
  config: { region: text },
  resources: {
    acme_sqs_queue: {
      policy: text,
      key: attribute("string", { computed: true, sensitive: true }),
      a: list({ x: text }),
      b: list({ y: text }),
    },
    acme_vpc: {},
  },
  dataSources: { acme_zone: { name: text } },
};

const queue = (yaml: string) => `resources: { acme_sqs_queue: ${yaml} }`;
const policy = (yaml: string) => queue(`{ fields: { policy: ${yaml} } }`);
const read = (yaml: string) => readDocument(yaml, "overrides.yaml").value;

test.each([
  ["[a]", "Expected a map of keys."],
  ["resource: {}", 'resource: "resource" is not an override. Did you mean "resources"?'],
  ["version: 1.2", "Expected a version, such as 1.2.0. Put it in quotes."],
  ["include: acme_vpc", "Put it in square brackets."],
  [
    "include: [acme_vcp]",
    'include[0]: The provider has no resource, data source or function "acme_vcp". Did you mean "acme_vpc"?',
  ],
  ["modules: [sgs]", 'Did you mean "sqs"?'],
  ["modules: [acme_sqs]", 'Did you mean "sqs"?'],
  ["resources: { acme_sqs_que: {} }", 'Did you mean "acme_sqs_queue"?'],
  ["resources: { sqs_queue: {} }", 'Did you mean "acme_sqs_queue"?'],
  ["resources: { SqsQueue: {} }", 'Keys are Terraform names. Did you mean "acme_sqs_queue"?'],
  ["resources: { 'acme:index/vpc:Vpc': {} }", 'Did you mean "acme_vpc"?'],
  ["modules: [sqs]\nresources: { acme.sqs.Queue: {} }", 'Did you mean "acme_sqs_queue"?'],
  ["tokenPrefix: My\nresources: { MyVpc: {} }", 'Did you mean "acme_vpc"?'],
  ["dataSources: { get_zone: {} }", 'Did you mean "acme_zone"?'],
  ["resources: { acme_vpc: { token: 'acme:index:Net' } }\nexclude: [Net]", 'mean "acme_vpc"?'],
  ["include: [sqs_queue]", 'Did you mean "acme_sqs_queue"?'],
  ["include: ['sqs_*']", 'Did you mean "acme_sqs_*"?'],
  ["resources: { acme_zone: {} }", "It is a data source, so put it under dataSources."],
  ["resources: { __proto__: {} }", 'no resource "__proto__"'],
  [
    "dataSources: { acme_zone: { fields: { nme: {} } } }",
    'dataSources.acme_zone.fields.nme: There is no field "nme". Did you mean "name"?',
  ],
  ["config: { region: { name: version } }", 'Pulumi keeps the name "version"'],
  [queue("{ tok: acme:sqs/queue:Queue }"), 'Did you mean "token"?'],
  [queue("{ token: Queue }"), "Expected a token, such as"],
  [queue("{ token: 'aws:sqs:Queue' }"), 'Did you mean "acme:sqs/queue:Queue"?'],
  [
    "resources: { acme_vpc: { token: 'acme:index:A' }, acme_sqs_queue: { token: 'acme:index/a:A' } }",
    "already belongs to acme_vpc",
  ],
  [queue("{ id: key }"), "it is secret"],
  [queue("{ id: polcy }"), 'Did you mean "policy"?'],
  [queue("{ preCheck: 'x => x' }"), "Functions need a TypeScript module"],
  [
    queue("{ fields: { a: { typeName: T }, b: { typeName: T } } }"),
    "fields.b.typeName: T already belongs to a type with other properties.",
  ],
  [policy("{ name: urn }"), 'Pulumi keeps the name "urn"'],
  [policy("{ type: bool }"), 'Did you mean "boolean"?'],
  [policy("{ secret: yes }"), "Expected true or false."],
  [policy("{ secret: }"), "Expected true or false."],
  [policy("{ default: x }"), "Write it as { value: … }."],
  [policy("{ asset: { as: file } }"), 'Expected the key "kind".'],
])("%s", (yaml, message) => {
  expect(mistakes(PROVIDER, read(yaml))).toEqual([expect.stringContaining(message)]);
});

test("a Pulumi name that two modules have leads to the member in the module that is given", () => {
  const provider = { resources: { acme_s3_bucket: {}, acme_sail_bucket: {} } };
  const overrides = { modules: ["s3", "sail"], resources: { "acme:sail/bucket:Bucket": {} } };
  expect(mistakes(provider, overrides)).toEqual([expect.stringContaining('"acme_sail_bucket"?')]);
});

test("mistakes of every kind come in one run", () => {
  const yaml = `nam: x\nconfig: { regin: {} }\n${policy("{ secert: true, default: { value: 1 } }")}`;
  expect(mistakes(PROVIDER, read(yaml))).toHaveLength(4);
});

test.each([
  "description:",
  "license:",
  "exclude:\n  # - acme_vpc",
  "modules:",
  "dataSources: { acme_zone: { description: } }",
  queue("{ description: , deprecationMessage: , aliases: }"),
  policy("{ description: , deprecationMessage: }"),
])("a blank text or list counts as left out: %j", (yaml) => {
  expect(bridge(PROVIDER, read(yaml)).schema).toEqual(bridge(PROVIDER, {}).schema);
});

test("blank sections are fine, and overrides of an excluded member only warn", () => {
  const { warnings } = bridge(
    PROVIDER,
    read("config:\nexclude: [acme_vpc]\nresources:\n  acme_sqs_queue:\n  acme_vpc: {}"),
  );
  expect(warnings.map(({ code }) => code)).toEqual(["tf-bridge/excluded-member"]);
});

test("overrides that contain themselves are refused", () => {
  const loop: any = {};
  loop.a = { fields: loop };
  for (const overrides of [{ config: loop }, { language: { nodejs: loop } }]) {
    expect(mistakes(PROVIDER, overrides)).toEqual([expect.stringContaining("nest more than")]);
  }
});

test("free-form options hold only data", () => {
  const overrides = {
    language: { nodejs: { sizes: [1n] } },
    config: { region: { default: { value: () => "x" } } },
  };
  expect(mistakes(PROVIDER, overrides)).toEqual([
    "language.nodejs.sizes[0]: Expected plain data.",
    "config.region.default.value: Expected plain data.",
  ]);
});

test("the published JSON Schema is current (vitest --update rewrites it)", async () => {
  const json = `${JSON.stringify(overridesJsonSchema, null, 2)}\n`;
  await expect(json).toMatchFileSnapshot("../overrides.schema.json");
});

test("the manual names every key", () => {
  const manual = readFileSync(new URL("../../../docs/bridge.md", import.meta.url), "utf8");
  const keys = new Set<string>();
  JSON.stringify(overridesJsonSchema, (key, value) => {
    if (key === "properties") for (const name of Object.keys(value)) keys.add(name);
    return value;
  });
  expect([...keys].filter((key) => !manual.includes(`\`${key}\``))).toEqual([]);
});
