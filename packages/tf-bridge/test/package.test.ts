import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { nestedType, toPlain, typeFromJson } from "@corbel/cty";
import { toTerraform } from "@corbel/tf-values";
import { describe, expect, onTestFinished, test } from "vitest";
import type { Bridge } from "../src/index.ts";
import { loadPlugin } from "../src/plugin-data.ts";
import { attribute, bridge, list, schemaOf, schemasOf, text } from "./schemas.ts";

const empty = (names: string) => Object.fromEntries(names.split(" ").map((name) => [name, {}]));
const computed = attribute("string", { computed: true });
const required = attribute("string", { required: true });
const typeNames = (schema: any) => Object.keys(schema.types).map((token) => token.split(":")[2]);

describe("tokens", () => {
  test("drop the prefix, spell out a digit and settle clashes", () => {
    const schema = schemaOf({
      resources: empty("acme_3d_print acme_foo_bar acme_foobar acme_provider"),
      dataSources: empty("acme acme_foo_bar"),
    });
    expect([...Object.keys(schema.resources), ...Object.keys(schema.functions)]).toEqual([
      "acme:index/threeDPrint:ThreeDPrint",
      "acme:index/fooBar:FooBar",
      "acme:index/foobarV2:FoobarV2",
      "acme:index/acmeProvider:AcmeProvider",
      "acme:index/getAcme:getAcme",
      "acme:index/getFooBar:getFooBar",
      "pulumi:providers:acme/terraformConfig",
    ]);
  });

  test("follow modules, the token prefix, explicit tokens, include and exclude", () => {
    const resources = empty(
      "aws_s3 aws_s3_bucket aws_s3_control_point aws_s3x aws_sqs_queue aws_vpc aws_waf_rule",
    );
    const tokens = (overrides: object) =>
      Object.keys(schemaOf({ resources }, { name: "aws", ...overrides }).resources);
    expect(
      tokens({ modules: ["s3", "s3_control"], exclude: ["aws_*_rule", "aws_sqs_queue"] }),
    ).toEqual([
      "aws:s3/s3:S3",
      "aws:s3/bucket:Bucket",
      "aws:s3Control/point:Point",
      "aws:index/s3x:S3x",
      "aws:index/vpc:Vpc",
    ]);
    expect(tokens({ modules: { vpc: "ec2" }, include: ["aws_vpc"] })).toEqual(["aws:ec2/vpc:Vpc"]);
    expect(
      tokens({
        tokenPrefix: "Aws",
        include: ["*vpc", "*queue"],
        resources: { aws_vpc: { token: "aws:ec2/net:Net" } },
      }),
    ).toEqual(["aws:index/awsSqsQueue:AwsSqsQueue", "aws:ec2/net:Net"]);
  });
});

test.each([
  ["/x/terraform-provider-google-beta_v7.1.0_x5", "google-beta", "7.1.0"],
  ["terraform-provider-acme_v1.0.0-rc.1.exe", "acme", "1.0.0-rc.1"],
  ["/x/2.0.1/linux_amd64/terraform-provider-my_cloud", "my_cloud", "2.0.1"],
  ["./a.out", "acme", "0.0.0"],
])("%s is the package %s %s", (binary, name, version) => {
  expect(schemaOf({ resources: empty("acme_a") }, {}, binary)).toMatchObject({ name, version });
});

test("the package's own settings come from the overrides", () => {
  const own = {
    name: "cloud",
    version: "2.0.0",
    namespace: "team",
    pluginDownloadURL: "https://example.test/plugins",
  };
  expect(
    schemaOf(
      { resources: empty("acme_a") },
      { ...own, language: { nodejs: { packageName: "@team/cloud" } } },
    ),
  ).toMatchObject({
    ...own,
    language: { nodejs: { packageName: "@team/cloud", compatibility: "tfbridge20" } },
    resources: { "cloud:index/a:A": {} },
  });
});

test("names that Pulumi reserves are changed", () => {
  const { resources, config } = schemaOf({
    config: { version: text },
    resources: {
      acme_a: { id: computed, urn: computed, pulumi: text },
      acme_b: { id: required, b_id: text },
      acme_c: { id: attribute("string", { computed: true, sensitive: true }) },
    },
  });
  expect(Object.values<any>(resources).map(({ properties }) => Object.keys(properties))).toEqual([
    ["acmeUrn", "pulumiInfo"],
    ["acmeBId", "bId"],
    ["cId"],
  ]);
  expect(Object.keys(config.variables)).toEqual(["acmeVersion"]);
});

test("field overrides show in the schema, and only scalar defaults do", () => {
  const fields = {
    skip: { type: "boolean", default: { value: true, env: ["SKIP"] }, forceNew: true },
    zone: { default: { value: ["a"] } },
    region: { default: { config: "region", value: "north" } },
    policy: { altTypes: ["acme:iam/documents:Policy"], secret: true },
    role: { overlayType: "acme:index/aRN:ARN", optional: true },
    code: { asset: { kind: "archive" } },
    hidden: { omit: true },
    status: { computedOnly: true },
  };
  const members = {
    name: required,
    skip: required,
    zone: attribute(["set", "string"]),
    region: text,
    policy: text,
    role: required,
    code: text,
    hidden: text,
    status: text,
  };
  const overrides = { resources: { acme_a: { fields, aliases: ["acme:index/old:Old"] } } };
  const schema = schemaOf({ config: { region: text }, resources: { acme_a: members } }, overrides);
  const resource = schema.resources["acme:index/a:A"];
  expect(resource.inputProperties).toEqual({
    name: { type: "string" },
    skip: {
      type: "boolean",
      default: true,
      defaultInfo: { environment: ["SKIP"] },
      willReplaceOnChanges: true,
    },
    zones: { type: "array", items: { type: "string" } },
    region: { type: "string" },
    policy: {
      type: "string",
      secret: true,
      oneOf: [{ type: "string" }, { type: "string", $ref: "#/types/acme:iam/documents:Policy" }],
    },
    role: { type: "string", $ref: "#/types/acme:index/aRN:ARN" },
    code: { $ref: "pulumi.json#/Archive" },
  });
  expect(resource.requiredInputs).toBeUndefined();
  expect(resource.aliases).toEqual([{ type: "acme:index/old:Old" }]);
  expect(
    schemaOf({ resources: { acme_a: { name: required } } }, { autoName: false }).resources[
      "acme:index/a:A"
    ].requiredInputs,
  ).toEqual(["name"]);
});

describe("nested types", () => {
  const leaf = list({ value: text });

  test("are named for their path, and a clash gets a suffix", () => {
    const schema = schemaOf({
      config: { assume_role: leaf },
      resources: {
        acme_a: { b_rule: leaf, policy: list({ tag: leaf }, 1) },
        acme_a_b: { rule: list({ other: text }) },
      },
      dataSources: { acme_a: { filter: attribute(["map", ["object", { a: "string" }]]) } },
    });
    expect(typeNames(schema)).toEqual([
      "assumeRoles",
      "ProviderAssumeRole",
      "ABRule",
      "APolicy",
      "APolicyTag",
      "ABRuleV2",
      "getAFilter",
    ]);
  });

  test("are shared only in a member with more than 100, under the shortest path's name", () => {
    const wide = (count: number) => ({
      a: list({ deep: list({ value: { ...text, description: "Another text." } }) }),
      ...Object.fromEntries(Array.from({ length: count - 2 }, (_, index) => [`b${index}`, leaf])),
    });
    expect(typeNames(schemaOf({ resources: { acme_x: wide(100) } }))).toHaveLength(100);
    expect(typeNames(schemaOf({ resources: { acme_x: wide(101), acme_y: { b: leaf } } }))).toEqual([
      "XA",
      "XB0",
      "YB",
    ]);
    const fields = { b1: { typeName: "Pinned" }, b2: { fields: { value: { secret: true } } } };
    expect(
      typeNames(
        schemaOf({ resources: { acme_x: wide(101) } }, { resources: { acme_x: { fields } } }),
      ),
    ).toEqual(["XA", "XB0", "Pinned", "XB2"]);
  });

  test("cost what is distinct, and not what would be spelt out", () => {
    let statement = leaf;
    for (let level = 0; level < 40; level++) statement = list({ and: statement, or: statement });
    expect(typeNames(schemaOf({ resources: { acme_x: { statement } } }))).toHaveLength(41);
  });
});

const parameter = (name: string, type: unknown, allowsNull = false) => ({
  name,
  type: typeFromJson(type),
  allowsNull,
  allowsUnknown: false,
});
const JOIN = {
  parameters: [
    parameter("first_part", "string", true),
    parameter("list", ["list", "string"]),
    parameter("", "bool", true),
  ],
  variadic: parameter("extra", "number"),
  result: typeFromJson(["list", ["object", { a_b: "string" }]]),
};

test("the method terraformConfig gives way to a setting of that name", () => {
  expect(schemaOf({ config: { region: text } }).provider.methods).toEqual({
    terraformConfig: "pulumi:providers:acme/terraformConfig",
  });
  const { provider, functions } = schemaOf({ config: { terraform_config: text } });
  expect([provider.methods, functions]).toEqual([undefined, {}]);
});

test("a provider function takes positional arguments", () => {
  const { functions } = schemaOf({ functions: { join_all: JOIN } });
  expect(functions["acme:index/joinAll:joinAll"]).toMatchObject({
    multiArgumentInputs: ["firstPart", "list", "arg3", "extra"],
    inputs: { required: ["firstPart", "list"] },
    outputs: { type: "array", items: { $ref: "#/types/acme:index/joinAllResult:joinAllResult" } },
  });
});

function folderOf(files: Bridge["files"]): string {
  const folder = mkdtempSync(join(tmpdir(), "corbel-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const { path, contents } of files) writeFileSync(join(folder, path), contents);
  return folder;
}

test("a plugin reads back each member's schema, and refuses a newer folder", () => {
  const nested = list({ key: attribute("string", { optional: true, writeOnly: true }) });
  const sketch = {
    config: { région: text },
    resources: {
      acme_a: {
        id: computed,
        rule: nested,
        again: nested,
        items: { type: nestedType(nested), nested, optional: true },
      },
    },
    dataSources: { acme_a: { any: attribute("dynamic") } },
    functions: { join: JOIN },
  };
  const folder = folderOf(bridge(sketch).files);
  const plugin = loadPlugin(folder, {});
  const schemas = schemasOf(sketch);
  expect(plugin.config.schema).toEqual(schemas.config);
  expect(plugin.resource("acme:index/a:A")).toMatchObject({ idKey: "id" });
  expect(plugin.resource("acme:index/a:A")?.schema).toEqual(schemas.resources.get("acme_a"));
  expect(plugin.invoke("acme:index/getA:getA")).toMatchObject({
    schema: schemas.dataSources.get("acme_a"),
  });
  expect(plugin.invoke("acme:index/join:join")).toMatchObject({ signature: JOIN });
  expect([plugin.resource("acme:index/getA:getA"), plugin.invoke("constructor")]).toEqual([
    undefined,
    undefined,
  ]);

  writeFileSync(join(folder, "index.json"), '{"format":2}');
  expect(() => loadPlugin(folder, {})).toThrow("format 2");
});

test("a plugin leaves it to the provider to require a setting, which the environment may give", () => {
  const { schema, files } = bridge({
    config: { token: required, login: list({ user: required }) },
  });
  const { mapping } = loadPlugin(folderOf(files), {}).config;
  expect(toPlain(toTerraform(mapping, { logins: [{}] }))).toEqual({
    token: null,
    login: [{ user: null }],
  });
  expect(schema.provider?.requiredInputs).toEqual(["token"]);
});

test.each(["dataSources", "ephemeralResources"])(
  "a plugin ignores the outputs that SDKs require in the nested arguments of %s",
  (section) => {
    const made = attribute("string", { computed: true });
    const member = { made, meta: list({ name: text, made, owner: list({ made }) }, 1) };
    const fields = { meta: { fields: { name: { name: "label" } } } };
    const overrides = { [section]: { acme_a: { fields } } };
    const { schema, files } = bridge({ [section]: { acme_a: member } }, overrides);
    expect(Object.values<any>(schema.types!)[0].required).toContain("made");
    const token = Object.keys(schema.functions!).find((one) => one.endsWith("A"))!;
    const { mapping } = loadPlugin(folderOf(files), overrides).invoke(token) as any;
    const meta = { label: "a", made: "", owners: [{ made: "x" }] };
    expect(toPlain(toTerraform(mapping, { meta }))).toEqual({
      made: null,
      meta: [{ name: "a", made: null, owner: [{ made: null }] }],
    });
    expect(() => toTerraform(mapping, { made: "x" })).toThrow("made");
  },
);
