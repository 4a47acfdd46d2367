import { describe, expect, it } from "vitest";
import { annotationOfValue, generate, string, withInput } from "./support.ts";

describe("annotations", () => {
  it("names another package's class as that SDK does, and takes Any where it has none", () => {
    const object = { type: "object", properties: { a: string } };
    const rule = { $ref: "#/types/other:index:Rule" };
    const other = {
      name: "other",
      types: { "other:index:Rule": object },
      functions: { "other:index:f": { outputs: { properties: { rule } } } },
      language: { python: { compatibility: "tfbridge20" } },
    };
    const value = { $ref: `/other/v1.0.0/schema.json${rule.$ref}` };
    const resources = { "acme:index:Thing": { inputProperties: { value }, properties: { value } } };
    const file = generate({ resources }, {}, { loadPackage: () => other })["pulumi_acme/thing.py"];
    expect(file).toContain("-> pulumi.Input[Optional[Any]]:");
    expect(file).toContain("-> pulumi.Output[Optional[pulumi_other.outputs.RuleResult]]:");
  });

  it.each([
    [{ type: "array", items: string }, "pulumi.Input[Sequence[pulumi.Input[str]]]"],
    [{ type: "array", plain: true, items: string }, "Sequence[pulumi.Input[str]]"],
    [
      { type: "object", additionalProperties: { ...string, plain: true } },
      "pulumi.Input[Mapping[str, str]]",
    ],
    [{ $ref: "pulumi.json#/Any" }, "Any"],
    [{ ...string, const: "v1" }, 'pulumi.Input[Literal["v1"]]'],
    [{ oneOf: [string, { type: "integer" }] }, "pulumi.Input[Union[str, int]]"],
    [{ $ref: "#/provider" }, "pulumi.Input[pulumi_acme.Provider]"],
    [
      { $ref: "/aws/v7.0.0/schema.json#/resources/aws:s3%2Fbucket:Bucket" },
      "pulumi.Input[pulumi_aws.s3.Bucket]",
    ],
  ])("%j is %s", (type, expected) => {
    expect(annotationOfValue(generate(withInput(type)))).toBe(expected);
  });

  it("names no provider class in an extension, which has none", () => {
    const extensionParameterization = { baseProvider: { name: "base", version: "1.0.0" } };
    const schema = withInput(
      { $ref: "#/provider" },
      { version: "1.0.0", extensionParameterization },
    );
    expect(annotationOfValue(generate(schema))).toBe("pulumi.Input[pulumi.ProviderResource]");
  });

  it("stays within Python's limit on brackets", () => {
    let type: object = string;
    for (let level = 0; level < 110; level++) type = { type: "array", items: type };
    expect(annotationOfValue(generate(withInput(type)))!.split("[").length).toBeLessThan(100);
  });
});

describe("pyproject.toml", () => {
  it.each([
    [undefined, "0.0.0"],
    ["1.0.0-alpha.3", "1.0.0a3"],
    ["1.0.0-rc1", "1.0.0rc1"],
    ["1.0.0-beta.2.dev.5+abc", "1.0.0b2.dev5+abc"],
    ["1.0.0-nightly-7+x.y", "1.0.0+nightly.7.x.y"],
  ])("gives the version %s as %s", (version, expected) => {
    expect(generate({ version })["pyproject.toml"]).toContain(`\nversion = "${expected}"\n`);
  });

  it.each([
    ["MIT OR Apache-2.0", "MIT OR Apache-2.0"],
    ["All rights reserved (Acme)", "LicenseRef-All-rights-reserved-Acme-"],
  ])("gives the licence %s as %s", (license, expected) => {
    expect(generate({ license })["pyproject.toml"]).toContain(`\nlicense = "${expected}"\n`);
  });

  it("requires each referenced package, unless the schema says how", () => {
    const schema = withInput({ $ref: "/aws-native/v1.2.0/schema.json#/provider" });
    expect(generate(schema)["pyproject.toml"]).toContain('"pulumi_aws_native>=1.2.0"');
    const language = { python: { requires: { "pulumi-aws-native": ">=1,<2" } } };
    const stated = generate({ ...schema, language })["pyproject.toml"]!;
    expect(stated.match(/".*native.*"/g)).toEqual(['"pulumi-aws-native>=1,<2"']);
  });
});
