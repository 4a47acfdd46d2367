import { formatPath } from "@corbel/diagnostics";
import { describe, expect, test } from "vitest";
import { bindPackage, readDocument } from "../src/index.ts";
import { bind, chain, findings, string, typeRef, withInput } from "./support.ts";

const object = (properties: object, required?: string[]) => ({
  type: "object",
  properties,
  required,
});
const resource = (spec: object, rest: object = {}) => ({
  resources: { "p:index:R": spec },
  ...rest,
});
const self = { inputs: { properties: { __self__: { $ref: "#/resources/p:index:R" } } } };
const size = { "p:index:Size": { type: "string", enum: [{ value: "s" }] } };
const base = { baseProvider: { name: "b", version: "1.0.0" } };
const inputOf = (schema: object, options?: object) =>
  bind(schema, options).resources[0]!.inputs[0]!;

test.each<[string, string, object]>([
  ["missing-key", "name", { name: null }],
  ["invalid-value", "name", { name: "1p" }],
  ["reserved-name", "name", { name: "input" }],
  ["invalid-value", "version", { version: "1.2" }],
  ["invalid-value", "version", { version: 1.2, meta: { supportPack: true } }],
  ["missing-key", "version", { meta: { supportPack: true } }],
  ["invalid-value", "namespace", { namespace: "My-Team" }],
  ["invalid-value", "parameter", { parameterization: { ...base, parameter: "not base64" } }],
  ["parameterization-conflict", "provider", { extensionParameterization: base, provider: {} }],
  ["invalid-module-format", "moduleFormat", { meta: { moduleFormat: "(?=a)" } }],
  ["invalid-module-format", "moduleFormat", { meta: { moduleFormat: "(a{30}){30}" } }],
  ["not-a-schema", "", { version: "1.0.0", scripts: {} }],
  ["not-a-schema", "", { runtime: "nodejs" }],
  ["unknown-option", "generics", { language: { go: { generics: "all" } } }],
  ["invalid-token", "p:1:R", { resources: { "p:1:R": {} } }],
  ["invalid-token", "p:m:a+b", { resources: { "p:m:a+b": {} }, functions: { "p:m:c-d": {} } }],
  [
    "foreign-token",
    "q:m:R",
    { resources: { "q:m:R": {}, "r:m:R": {} }, allowedPackageNames: ["r"] },
  ],
  [
    "reserved-name",
    "p:Index:PROVIDER",
    { resources: { "p:Index:PROVIDER": {}, "p:m:Provider": {} } },
  ],
  ["reserved-name", "p:m:pulumi", { functions: { "p:m:pulumi": {} } }],
  ["module-under-index", "p:index/a:R", { resources: { "p:index/a:R": {}, "p:index/a:S": {} } }],
  ["duplicate-token", "p:M:r", { resources: { "p:m:R": {} }, functions: { "p:M:r": {} } }],
  [
    "duplicate-token",
    "p:m/b:R",
    { meta: { moduleFormat: "(.*)(?:/[^/]*)" }, resources: { "p:m/a:R": {}, "p:m/b:R": {} } },
  ],
  ["module-clash", "p:a:B", { resources: { "p:a:B": {}, "p:a/b/c:R": {} } }],
  ["reserved-name", "pulumi", resource({ properties: { pulumi: string } })],
  ["reserved-name", "version", { provider: { inputProperties: { version: string } } }],
  ["reserved-name", "id", resource({ stateInputs: object({ id: string }) })],
  ["reserved-output", "id", resource({ properties: { id: string } })],
  [
    "reserved-output",
    "urn",
    resource({ isComponent: true, properties: { id: string, urn: string } }),
  ],
  ["letterless-name", "_1", resource({ properties: { _1: string } })],
  ["unprintable-name", "a b", resource({ properties: { "a b": string } })],
  ["unknown-property", "0", resource({ required: ["constructor"] })],
  ["unknown-property", "0", { config: { defaults: ["a"] } }],
  ["invalid-value", "0", resource({ required: [5] })],
  ["removed-key", "plain", resource({ plain: ["a"] })],
  ["removed-key", "plain", { types: { "p:index:T": { type: "object", plain: ["a"] } } }],
  ["removed-key", "plainInputs", resource({ plainInputs: ["a"], plain: [] })],
  ["missing-key", "type", withInput({})],
  ["invalid-value", "a", withInput("string")],
  ["invalid-value", "type", withInput({ type: "null", default: 1 })],
  ["missing-key", "items", withInput({ type: "array" })],
  ["invalid-value", "oneOf", withInput({ oneOf: [string] })],
  ["invalid-value", "type", withInput({ oneOf: [string, string], type: "array" })],
  ["missing-key", "propertyName", withInput({ oneOf: [string, string], discriminator: {} })],
  ["unknown-key", "items", withInput({ type: "string", items: string })],
  ["unknown-key", "required", withInput({ type: "string", required: true })],
  ["invalid-reference", "$ref", withInput({ $ref: "pulumi.json#/any" })],
  ["invalid-reference", "$ref", withInput({ $ref: "#/definitions/A" })],
  ["invalid-reference", "$ref", withInput({ $ref: "#/types/%zz" })],
  ["invalid-reference", "$ref", withInput({ $ref: "/q/vX/schema.json#/provider" })],
  ["invalid-token", "$ref", withInput({ $ref: "/q/v1.0.0/schema.json#/types/A" }, { name: "p" })],
  ["unknown-member", "$ref", withInput({ $ref: "#/resources/__proto__" })],
  ["deprecated-reference", "$ref", withInput({ $ref: "#/resources/pulumi:providers:p" })],
  ["invalid-constant", "default", withInput({ type: "integer", default: 2 ** 31 })],
  ["invalid-constant", "default", withInput({ type: "object", default: "" })],
  ["invalid-constant", "default", withInput({ $ref: "pulumi.json#/Any", default: false })],
  [
    "invalid-constant",
    "default",
    withInput({ oneOf: [string, { type: "number" }], type: "string", default: 1 }),
  ],
  ["invalid-constant", "const", withInput({ ...typeRef("Size"), const: "s" }, { types: size })],
  ["invalid-value", "default", withInput({ type: "array", items: string, default: [] })],
  ["invalid-value", "environment", withInput({ ...string, defaultInfo: { environment: [] } })],
  ["missing-key", "enum", { types: { "p:index:T": string } }],
  ["missing-key", "type", { types: { "p:index:T": { properties: {} } } }],
  ["missing-key", "value", { types: { "p:index:T": { ...string, enum: [{ name: "a" }] } } }],
  ["invalid-value", "0", { types: { "p:index:T": { ...string, enum: ["a"] } } }],
  ["required-cycle", "next", chain(3, typeRef("T1"))],
  [
    "invalid-arguments",
    "multiArgumentInputs",
    {
      functions: {
        "p:m:f": { inputs: object({ a: string, b: string }), multiArgumentInputs: ["b"] },
      },
    },
  ],
  ["unknown-property", "0", { functions: { "p:m:f": { multiArgumentInputs: ["b"] } } }],
  ["unknown-member", "m", resource({ methods: { m: "p:index:R/m" } })],
  [
    "method-token",
    "m",
    resource({ methods: { m: "p:index:S/m" } }, { functions: { "p:index:S/m": self } }),
  ],
  [
    "method-reused",
    "n",
    resource(
      { methods: { m: "p:index:R/m", n: "p:index:R/m" } },
      { functions: { "p:index:R/m": self } },
    ),
  ],
  [
    "method-without-self",
    "m",
    resource({ methods: { m: "p:index:R/m" } }, { functions: { "p:index:R/m": {} } }),
  ],
  [
    "method-clash",
    "m",
    resource(
      { methods: { m: "p:index:R/m" }, properties: { m: string } },
      { functions: { "p:index:R/m": self } },
    ),
  ],
  ["unknown-member", "description", { description: "{{% ref #/functions/p:m:f %}}" }],
  [
    "unknown-property",
    "description",
    resource({ description: "{{% ref #/resources/p:index:R/properties/a %}}" }),
  ],
  [
    "invalid-value",
    "import",
    { types: { "p:m:T": { isOverlay: true, language: { go: { overlay: { import: 'a"b' } } } } } },
  ],
])("%#: %s is the one finding, at %j", (code, lastStep, schema) => {
  const found = findings(schema).filter((finding) => finding.code !== "schema/absent-package");
  expect(found.map(({ code, path }) => [code, `${path.at(-1) ?? ""}`])).toEqual([
    [`schema/${code}`, lastStep],
  ]);
});

test("all errors come in one run, in order, with places and suggestions", () => {
  const source = readDocument(
    `name: p
resources:
  p:index:R:
    properties:
      color: { type: strng, secert: true, x-extra: 1 }
      size: { $ref: "#/types/p:index:Siez" }
    required: [colour]
    isComponent: yes
types:
  p:index:Size: { type: string, enum: [{ value: 1 }] }
`,
    "s.yaml",
  );
  const { package: bound, diagnostics } = bindPackage(source.value, { source });
  expect(bound).toBeUndefined();
  expect(
    diagnostics.map(({ location, hint }) => `${location!.line}:${location!.column} ${hint}`),
  ).toEqual([
    '5:16 Did you mean "string"?',
    '5:29 Did you mean "secret"?',
    expect.stringContaining('6:15 Did you mean "p:index:Size"?'),
    '7:16 Did you mean "color"?',
    "8:5 undefined",
    "10:42 Put it in quotes.",
  ]);
});

describe("the model", () => {
  test("resolves references to one object, with a type and a resource apart", () => {
    const pkg = bind({
      meta: { moduleFormat: "(.*)(?:/[^/]*)" },
      types: { "p:s3/r:R": object({ up: { $ref: "#/types/p:s3%2Fr:R", type: "ref" } }) },
      resources: {
        "p:s3/r:R": {
          inputProperties: {
            b: {
              type: "array",
              plain: true,
              items: { $ref: "/p/v9.0.0/schema.json#/types/p:s3/r:R" },
            },
            a: { $ref: "#/resources/p:s3/r:R" },
            Z: { type: "object" },
          },
          requiredInputs: ["b"],
          aliases: ["p:a:R", { type: "p:b:R" }, {}],
        },
      },
    });
    const [type, made] = [pkg.types[0] as any, pkg.resources[0]!];
    const [Z, a, b] = made.inputs as any[];
    expect(made).toMatchObject({
      module: "s3",
      runtimeModule: "s3/r",
      aliases: ["p:a:R", "p:b:R"],
    });
    expect(made.package).toBe(pkg);
    expect(Z.type).toEqual({ kind: "map", element: { type: { kind: "string" }, plain: false } });
    expect(a.type).toBe(made);
    expect([b.required, b.plain, b.type.element.plain]).toEqual([true, true, false]);
    expect(b.type.element.type).toBe(type);
    expect(type.properties[0].type).toBe(type);
    expect(formatPath(b.path)).toBe('resources["p:s3/r:R"].inputProperties.b');
    expect(pkg.modules.map(({ name, types }) => [name, types.length])).toEqual([
      ["", 0],
      ["s3", 1],
    ]);
  });

  test("keeps awkward names and falsy defaults, and drops nulls and empty options", () => {
    const variables = JSON.parse(
      '{"__proto__":{"type":"string","default":"","secret":null},"$ref":{"type":"boolean","default":false}}',
    );
    const schema = {
      config: { variables },
      language: { nodejs: { packageName: "" } },
      version: "v1.0.0+b",
    };
    const text = JSON.stringify(schema);
    const pkg = bind(schema);
    expect(pkg.config.map((v) => [v.name, v.default, v.secret])).toEqual([
      ["$ref", false, false],
      ["__proto__", "", false],
    ]);
    expect([pkg.version, pkg.language.nodejs]).toEqual(["1.0.0+b", {}]);
    expect(bind(schema, { version: "v2.0.0" }).version).toBe("2.0.0");
    expect(JSON.stringify(schema)).toBe(text);
  });

  test("gives a provider only its string outputs, and keeps methods out of functions", () => {
    const inputs = { properties: { Capital: string, __self__: { $ref: "#/provider" } } };
    const { provider, functions } = bind({
      types: size,
      provider: {
        properties: {
          a: string,
          b: { type: "integer" },
          c: typeRef("Size"),
          d: { ...typeRef("D"), ...string },
        },
        methods: { m: "pulumi:providers:p/m" },
      },
      functions: { "pulumi:providers:p/m": { inputs } },
    });
    expect(provider.outputs.map(({ name }) => name)).toEqual(["a", "c", "d"]);
    expect([functions, provider.methods[0]!.function.module]).toEqual([[], ""]);
  });

  test("tells the forms of a function's result apart", () => {
    const results = [{}, { properties: {}, plain: true }, { type: "object" }];
    const functions = Object.fromEntries(results.map((outputs, n) => [`p:m:f${n}`, { outputs }]));
    expect(
      bind({ functions }).functions.map((f) => [
        f.outputs?.properties,
        f.returnType?.kind,
        f.plainResult,
      ]),
    ).toEqual([
      [undefined, undefined, false],
      [[], undefined, true],
      [undefined, "map", false],
    ]);
  });

  test("maps a discriminator's values to members", () => {
    const discriminator = {
      propertyName: "k",
      mapping: { a: "#/types/p:index:A", b: "B", c: "C" },
    };
    const types = { "p:index:A": object({}), "p:index:B": object({}) };
    const { type } = inputOf(
      withInput({ oneOf: [typeRef("A"), typeRef("B")], discriminator }, { types }),
    ) as any;
    expect([...type.discriminator.mapping].map(([value, { name }]: any) => value + name)).toEqual([
      "aA",
      "bB",
    ]);
  });

  test("resolves mentions in descriptions, except in code", () => {
    const target = "#/resources/p:index:R/inputProperties/a";
    const description = `{{% ref ${target} %}} \`{{% ref x %}}\`\n\`\`\`\n{{% ref y %}}\n\`\`\``;
    const pkg = bind(withInput(string, { description }));
    expect([...pkg.docReferences]).toEqual([[target, { member: pkg.resources[0], property: "a" }]]);
  });

  test.each([
    ["(?P<m>[a-z]+)/v", "x/core/v1", "core"],
    ["nothing(.*)", "a/b", ""],
    ["(.*)(?:/[^/]*)", "flat", ""],
    ["^((a+)+)$", `${"a".repeat(500)}b`, ""],
  ])("applies the moduleFormat %s", (moduleFormat, middle, module) => {
    const pkg = bind({ meta: { moduleFormat }, resources: { [`p:${middle}:R`]: {} } });
    expect(pkg.resources[0]!.module).toBe(module);
  });
});

describe("external packages", () => {
  const q = {
    name: "q",
    language: { nodejs: { packageName: "@team/q" } },
    types: {
      "q:m:A": object({ b: { $ref: "#/types/q:m:B" } }),
      "q:m:B": object({ c: string }),
      "q:m:Bad": object({ d: { type: "array" } }),
    },
  };
  const using = (member: string) =>
    withInput({ $ref: `https://example.com/q/v1.2/schema.json#/${member}` });
  const options = {
    loadPackage: ({ name, version }: any) => (`${name} ${version}` === "q 1.2.0" ? q : undefined),
  };

  test("are bound only as far as they are used, or whole on request", () => {
    const pkg = bind(using("types/q:m:A"), options);
    const type = pkg.resources[0]!.inputs[0]!.type as any;
    expect(type.properties[0].type.properties[0].name).toBe("c");
    expect(pkg.externals).toMatchObject([
      { name: "q", version: "1.2.0", language: q.language, absent: false },
    ]);
    expect(type.package.whole().types).toHaveLength(3);
    expect(pkg.whole()).toBe(pkg);
  });

  test("must have the member, and in good order", () => {
    const codes = (member: string) =>
      findings(using(member), { ...options, allowDangling: true }).map(({ code }) => code);
    expect(codes("types/q:m:C")).toEqual(["schema/unknown-member"]);
    expect(codes("types/q:m:Bad")).toEqual(["schema/broken-package"]);
  });

  test("are known by name when they are absent", () => {
    const schema = using("resources/q:s3%2Fbucket:Bucket");
    expect(findings(schema)).toMatchObject([
      { code: "schema/absent-package", severity: "warning" },
    ]);
    expect(inputOf(schema).type).toMatchObject({
      kind: "absent",
      of: "resource",
      module: "s3",
      name: "Bucket",
      package: { absent: true },
    });
    expect(inputOf(using("provider")).type).toMatchObject({
      of: "provider",
      module: "",
      name: "Provider",
    });
  });
});

test("a very long chain of references, open or closed, needs no stack", () => {
  expect(bind(chain(10_000)).types).toHaveLength(10_000);
  expect(findings(chain(10_000, typeRef("T0")))).toMatchObject([
    { code: "schema/required-cycle", message: expect.stringContaining("and 9980 more") },
  ]);
});

test("a type expression that contains itself is refused", () => {
  const endless: any = { type: "array" };
  endless.items = endless;
  expect(findings(withInput(endless)).map(({ code }) => code)).toEqual(["schema/too-deep"]);
});

test.each([undefined, "1p"])("the name %j does not hide other errors", (name) => {
  const found = findings({ name, config: { defaults: ["a"] } });
  expect(found.map(({ path }) => path[0])).toEqual(["name", "config"]);
});

test("a very long reference is refused at once", () => {
  const found = findings(withInput({ $ref: `//${"a".repeat(1_000_000)}#/provider` }));
  expect(found.map(({ code }) => code)).toEqual(["schema/invalid-reference"]);
});

test("a list of plain properties means nothing on an enum", () => {
  const types = { "p:index:E": { type: "string", enum: [{ value: "One" }], plain: ["One"] } };
  const { package: pkg, diagnostics } = bindPackage({ name: "p", types });
  expect(diagnostics).toEqual([]);
  expect(pkg?.types).toMatchObject([{ kind: "enum", values: [{ value: "One" }] }]);
});
