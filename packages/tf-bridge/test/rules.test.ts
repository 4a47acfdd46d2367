import { readDocument } from "@corbel/schema";
import { expect, test } from "vitest";
import { overridesOf } from "../src/overrides/rules.ts";
import { attribute, bridge, list, mistakes, schemaOf, schemasOf, text } from "./schemas.ts";

const tags = attribute(["map", "string"]);
const size = attribute("number");

const PROVIDER = {
  config: { retries: size },
  resources: {
    acme_queue: { tags, size, rule: list({ size, match: list({ size, text }) }) },
    acme_queue_policy: { tags, label: text, match: text },
    acme_vpc: { tags: attribute(["map", "string"], { computed: true }), arn: text },
    acme_zone: { label: text },
  },
  dataSources: { acme_zone: { tags, size } },
};

const read = (yaml: string): any => readDocument(yaml, "overrides.yaml").value;

const inputNames = (yaml: string) =>
  Object.values<any>(schemaOf(PROVIDER, read(yaml)).resources).map(({ properties }) =>
    Object.keys(properties).join(" "),
  );

const resolved = (yaml: string, name: string) => {
  const overrides = read(yaml);
  const { block } = schemasOf(PROVIDER).resources.get(name)!;
  return overridesOf<any>(name, overrides.resources, block, overrides);
};

test("a rule applies wherever its field exists", () => {
  expect(inputNames('resources: { "acme_*": { fields: { tags: { name: marks } } } }')).toEqual([
    "marks rules size",
    "label marks match",
    "arn marks",
    "label",
  ]);
});

test("an exact key wins, then the longer pattern, in whatever order they are written", () => {
  const keys = [
    "acme_queue: { fields: { tags: { name: a } } }",
    '"acme_q*": { fields: { tags: { name: b } } }',
    '"*": { fields: { tags: { name: c, secret: true } }, deleteBeforeReplace: true }',
  ];
  for (const order of [keys, keys.toReversed()]) {
    const found = ["acme_queue", "acme_queue_policy", "acme_vpc"].map((name) =>
      resolved(`resources: { ${order.join(", ")} }`, name),
    );
    expect(found).toEqual(
      ["a", "b", "c"].map((name) => ({
        deleteBeforeReplace: true,
        fields: { tags: { name, secret: true } },
      })),
    );
  }
});

test("a rule passes over fields that it does not suit, and blank keys", () => {
  const yaml = `resources:
  "*": { id: arn, fields: { tags: { default: { value: { a: b } } } }, anyDepth: { match: { maxItemsOne: true } } }
  acme_queue_policy: { fields: { tags: { default: } , label: } }
  acme_zone:`;
  expect(mistakes(PROVIDER, read(yaml))).toEqual([]);
  expect(resolved(yaml, "acme_vpc")).toEqual({ id: "arn" });
  expect(resolved(yaml, "acme_queue_policy").fields.tags).toEqual({
    default: { value: { a: "b" } },
  });
  expect(resolved(yaml, "acme_queue").fields.rule).toEqual({
    fields: { match: { maxItemsOne: true } },
  });
});

test("numbers: integer reaches settings, data sources and every depth, but yields to a type", () => {
  const yaml = `numbers: integer
resources: { acme_queue: { fields: { rule: { fields: { size: { type: number } } } } } }`;
  const { config, functions, types } = schemaOf(PROVIDER, read(yaml));
  expect([
    config.variables.retries.type,
    functions["acme:index/getZone:getZone"].inputs.properties.size.type,
    types["acme:index/QueueRule:QueueRule"].properties.size.type,
    types["acme:index/QueueRuleMatch:QueueRuleMatch"].properties.size.type,
  ]).toEqual(["integer", "integer", "number", "integer"]);
});

test.each([
  ['"amce_*": {}', 'matches nothing: the provider has no resource like "amce_*"'],
  ['"amce_*": {}', 'Did you mean "acme_*"?'],
  ['"queue_*": {}', 'Did you mean "acme_queue_*"?'],
  ['"QueuePol*": {}', 'Did you mean "acme_queue_pol*"?'],
  ['"acme_qeue_*": {}', 'Did you mean "acme_queue_*"?'],
  ['"acme_q.*": {}', 'Did you mean "acme_q*"?'],
  ['"acme_nothing_*": {}', 'Terraform name, such as "acme_queue"'],
  ['"*": { fields: { "t*": {} } }', "Only a member's key may hold *."],
  ['"*": { fields: { tasg: {} } }', 'there is no field "tasg". Did you mean "tags"?'],
  ['"*_zone": { fields: { tags: {} } }', 'there is no field "tags"'],
  ['"*": { fields: { rule: { fields: { sise: {} } } } }', "rule.fields.sise: This rule matches"],
  ['"*": { fields: { label: { maxItemsOne: true } } }', 'suits no field called "label"'],
  ['"*": { id: nope }', 'there is no field "nope"'],
  ["acme_queue: { anyDepth: { label: {} } }", "anyDepth.label: This rule matches nothing"],
  ['"*": { token: "acme:index/a:A" }', "a key with * cannot give it"],
  [
    '"*": { fields: { label: { default: { value: 1 } } } }',
    'resources["*"].fields.label.default.value: In acme_queue_policy and 1 more: The default',
  ],
  [
    "acme_queue: { anyDepth: { text: { name: size } } }",
    'resources.acme_queue.anyDepth.text.name: In acme_queue: The name "size" also belongs',
  ],
  ['"*": { fields: { tags: {} } }, acme_vpc: { fields: { nope: {} } }', "acme_vpc.fields.nope"],
])("%s is reported", (yaml, message) => {
  const found = mistakes(PROVIDER, read(`resources: { ${yaml} }`));
  expect(found).toEqual([expect.stringContaining(message)]);
});

test("a rule under the wrong kind of member is told where it belongs", () => {
  expect(mistakes(PROVIDER, read('dataSources: { "acme_queue*": {} }'))).toEqual([
    expect.stringContaining("It matches a resource, so put it under resources."),
  ]);
});

test("a rule for what is left out only warns", () => {
  const yaml = `include: [acme_zone]
resources: { "*": { fields: { tags: { secret: true } } }, "acme_q*": {} }`;
  expect(bridge(PROVIDER, read(yaml)).warnings.map(({ code, path }) => [code, path[1]])).toEqual([
    ["tf-bridge/excluded-member", "acme_q*"],
    ["tf-bridge/excluded-member", "*"],
  ]);
});
