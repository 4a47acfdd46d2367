import { hostileText, propertyRuns, schemaDocument } from "@corbel/testkit";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { nodejsEmitter } from "../src/index.ts";
import { bind, emit, object, ref, string } from "./support.ts";

const namesOf = (spec: object) =>
  [...nodejsEmitter.publicNames(bind(spec))].map(({ name }) => name);
const withInputs = (inputProperties: object, more = {}) => ({
  resources: { "acme:index:Thing": { inputProperties } },
  ...more,
});

it("prints each kind of type", () => {
  const rule = ref("Rule", "net");
  const inputs = {
    any: { $ref: "pulumi.json#/Any" },
    assets: { type: "array", items: { $ref: "pulumi.json#/Asset", plain: true } },
    either: { oneOf: [string, { type: "array", items: rule }] },
    kind: { ...string, const: "a" },
    map: { type: "object", plain: true },
    "with-dash": { ...rule, plain: true },
  };
  const files = emit(
    bind(withInputs(inputs, { types: { "acme:net:Rule": object({ a: string }) } })),
  );
  expect(files["thing.d.ts"]).toContain(`export interface ThingArgs {
  any?: any;
  assets?: pulumi.Input<(pulumi.asset.Asset | pulumi.asset.Archive)[] | undefined>;
  either?: pulumi.Input<string | pulumi.Input<netInputs.RuleArgs>[] | undefined>;
  kind?: pulumi.Input<"a" | undefined>;
  map?: { [key: string]: pulumi.Input<string> };
  "with-dash"?: netInputs.RuleArgs;
}`);
  expect(files["thing.d.ts"]).toContain('as netInputs from "./types/input/net/index.js"');
});

it("honours the options of bridged packages", () => {
  const either = { type: "string", oneOf: [string, { type: "number" }] };
  const language = { nodejs: { requiredOutputs: ["b"] } };
  const files = emit(
    bind({
      types: { "acme:index:T": object({ a: string, b: either }, { required: ["a"], language }) },
      resources: {
        "acme:index:R": { inputProperties: { t: ref("T") }, properties: { t: ref("T") } },
      },
      language: { nodejs: { compatibility: "tfbridge20", disableUnionOutputTypes: true } },
    }),
  );
  expect(files["types/output/index.d.ts"]).toContain("T {\n  a?: string;\n  b: string;\n}");
  expect(files["types/input/index.d.ts"]).toContain("interface T {\n  a: pulumi.Input<string>;");
});

it("names an external package's members by that package's options, and depends on it", () => {
  const other = {
    name: "other",
    types: { "other:net.example.io:Rule": object({ a: string }) },
    language: { nodejs: { packageName: "@team/other", compatibility: "kubernetes20" } },
  };
  const rule = { $ref: "/other/v2.0.0/schema.json#/types/other:net.example.io:Rule" };
  const files = emit(bind(withInputs({ rule }), { loadPackage: () => other }));
  expect(files["thing.d.ts"]).toContain(
    "<pulumiOther.types.input.net.example.io.Rule | undefined>",
  );
  expect(JSON.parse(files["package.json"]!).dependencies["@team/other"]).toBe("^2.0.0");
});

it("names an external member as its own SDK does, and takes any value where that has no name", () => {
  const at = (token: string) => ({ $ref: `/other/v2.0.0/schema.json#/types/other:${token}` });
  const own = (name: string) => ({ $ref: `#/types/other:index:${name}` });
  const other = {
    name: "other",
    types: {
      "other:types:Tier": { type: "string", enum: [{ value: "hot" }] },
      "other:index:Rule": object({ a: string }),
      "other:index:Status": object({ a: string }),
    },
    resources: {
      "other:index:R": { inputProperties: { a: own("Rule") }, properties: { b: own("Status") } },
    },
    functions: { "other:index:f": { inputs: { properties: { a: own("Rule") } } } },
    language: { nodejs: { compatibility: "tfbridge20" } },
  };
  const inputs = { rule: at("index:Rule"), status: at("index:Status"), tier: at("types:Tier") };
  expect(emit(bind(withInputs(inputs), { loadPackage: () => other }))["thing.d.ts"]).toContain(`
  rule?: pulumi.Input<pulumiOther.types.input.RuleArgs | undefined>;
  status?: any;
  tier?: pulumi.Input<pulumiOther.types_.Tier | undefined>;
`);
});

it("does not lift the members of an output that leads back to its own resource", () => {
  const node = { $ref: "#/resources/acme:index:Node" };
  const resources = {
    "acme:index:Node": { properties: { children: { type: "array", items: node } } },
    "acme:index:Tree": { properties: { root: node } },
  };
  const files = emit(bind({ resources }));
  expect(files["node.d.ts"]).toContain("children: pulumi.OutputInstance<Node[] | undefined>;");
  expect(files["tree.d.ts"]).toContain("root: pulumi.Output<Node | undefined>;");
});

describe("names", () => {
  it("lets no import hide Promise, and no method's result hide a class", () => {
    const to = (name: string) => ({ $ref: `#/resources/acme:index:${name}` });
    const method = (outputs: object) => ({
      inputs: { properties: { __self__: to("RunResult") } },
      outputs,
    });
    const methods = { ask: "acme:index:RunResult/ask", run: "acme:index:RunResult/run" };
    const file = emit(
      bind({
        resources: { "acme:index:Promise": {}, "acme:index:RunResult": { methods } },
        functions: {
          [methods.ask]: method({ ...string, plain: true }),
          [methods.run]: method({ properties: { next: to("RunResult"), vow: to("Promise") } }),
        },
      }),
    )["runResult.d.ts"];
    expect(file).toContain("ask(): Promise<string>;");
    expect(file).toContain("readonly next?: RunResult_2;\n    readonly vow?: Promise_2;");
    expect(file).toContain('{ RunResult as RunResult_2 } from "./runResult.js"');
  });

  it("gives a clash to the class, and says so", () => {
    const spec = { resources: { "acme:index:Widget": {}, "acme:index:WidgetArgs": {} } };
    expect(namesOf(spec)).toEqual(expect.arrayContaining(["WidgetArgs", "WidgetArgs_2"]));
    expect(nodejsEmitter.check(bind(spec))).toMatchObject([
      { code: "nodejs/renamed", severity: "warning", path: ["resources", "acme:index:Widget"] },
    ]);
  });

  it("names enum members", () => {
    const values = ["on", "On", "*", "1", "10x", "a--b", "", "__proto__"];
    const types = { "acme:index:E": { type: "string", enum: values.map((value) => ({ value })) } };
    expect(namesOf({ types }).filter((name) => name.startsWith("E."))).toEqual(
      "On On_2 Asterisk One E_10x A_b Empty E_proto_".split(" ").map((name) => `E.${name}`),
    );
  });

  it("keeps every file inside the SDK, whatever a module is mapped to", () => {
    const targets = ["../../up", "/root", "a\\..\\b", "node_modules", "package.json", "types"];
    const files = emit(
      bind({
        resources: Object.fromEntries(targets.map((_, at) => [`acme:m${at}:R`, {}])),
        language: {
          nodejs: { moduleToPackage: Object.fromEntries(targets.map((to, at) => [`m${at}`, to])) },
        },
      }),
    );
    expect(Object.keys(files).filter((path) => path.endsWith("/r.js"))).toEqual([
      "_/root/r.js",
      "__/__/up/r.js",
      "a_.._b/r.js",
      "node_modules_/r.js",
      "package_json/r.js",
      "types_/r.js",
    ]);
  });
});

it("lets no description or deprecation message out of its comment", () => {
  const code = (text: string) => {
    const docs = { description: `a${text}`, deprecationMessage: `b${text}` };
    const resource = { ...docs, properties: { p: { ...string, ...docs } } };
    const file = emit(bind({ resources: { "acme:index:R": resource } }))["r.d.ts"]!;
    expect(file).not.toMatch(/[\r\u2028\u2029]|^[\s*/]*@(?!deprecated )/m);
    return file.replace(/\/\*\*.*?\*\//gs, "");
  };
  const plain = code("");
  fc.assert(fc.property(hostileText(), (text) => code(`${text}*\r/ *\0/\n@ts-ignore`) === plain));
});

it("does not depend on the order of a schema's keys", () => {
  const reversed = (value: any): any => {
    if (Array.isArray(value)) return value.map(reversed);
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(
      Object.entries(value)
        .map(([k, v]) => [k, reversed(v)])
        .reverse(),
    );
  };
  fc.assert(
    fc.property(schemaDocument({ dangling: true }), (schema) => {
      expect(emit(bind(reversed(schema)))).toEqual(emit(bind(schema)));
    }),
    { numRuns: propertyRuns(20) },
  );
});

describe("overlays", () => {
  const arn = { ...string, ...ref("ARN") };
  const declared = (more: object) => ({
    types: { "acme:index:ARN": { type: "object", isOverlay: true, ...more } },
  });

  it("stands an alias in for a name that no file supplies", () => {
    const files = emit(bind(withInputs({ arn })));
    expect(files["thing.d.ts"]).toContain("arn?: pulumi.Input<ARN | undefined>;");
    expect(files["fallback-types.d.ts"]).toContain("export type ARN = string;");
    expect(files["index.d.ts"]).toContain('export type { ARN } from "./fallback-types.js";');
  });

  it("exports a file's top-level names, and takes the hand-written one from it", () => {
    const source = `// export const inComment = 1;
      const quote = /["']/, text = "export const inString";
      export type ARN = \`arn:\${string}\`;
      export async function* list() {}
      export namespace Inner { export const nested = 1; }
      export { quote as renamed, type Other };
      export default 1;`;
    const files = emit(bind(withInputs({ arn })), { "arn.ts": source, "arn.js": "" });
    expect(files["thing.d.ts"]).toContain('import type { ARN } from "./arn.js";');
    expect(files["index.d.ts"]).toContain(
      'export type { ARN, Other } from "./arn.js";\nexport { list, Inner, renamed } from "./arn.js";',
    );
    expect([files["arn.ts"], files["fallback-types.d.ts"]]).toEqual([source, undefined]);
  });

  it("follows a binding, and uses the fallback where TypeScript is not supported", () => {
    const bound = (overlay: object, files = {}) =>
      emit(bind(withInputs({ arn }, declared({ language: { nodejs: { overlay } } }))), files);
    expect(bound({ name: "Arn", import: "@team/arn" })["thing.d.ts"]).toContain(
      '{ Arn } from "@team/arn"',
    );
    const shared = { "lib/ids.d.ts": "export type ARN = string;" };
    expect(bound({ import: "./lib/ids" }, shared)["thing.d.ts"]).toContain('from "./lib/ids.js"');
    expect(bound({ import: "./lib/ids" })["thing.d.ts"]).toContain('from "./fallback-types.js"');
    const elsewhere = withInputs({ arn }, declared({ overlaySupportedLanguages: ["go"] }));
    expect(emit(bind(elsewhere))["thing.d.ts"]).toContain("pulumi.Input<string | undefined>");
  });

  it("leaves out an overlay with a body, unless it is needed and not supplied", () => {
    const body = declared({ properties: { text: string } });
    const types = (files: Record<string, string>) => files["types/input/index.d.ts"];
    expect(types(emit(bind(body)))).not.toContain("ARNArgs");
    const pkg = bind(withInputs({ arn }, body));
    expect(types(emit(pkg))).toContain("interface ARNArgs");
    const supplied = emit(pkg, { "arn.d.ts": "export interface ARNArgs {}" });
    expect(types(supplied)).not.toContain("ARNArgs");
    expect(supplied["thing.d.ts"]).toContain('import type { ARNArgs } from "./arn.js";');
  });

  it("refuses a name that is taken, and a value with no code", () => {
    const pkg = bind(withInputs({}));
    expect(() => emit(pkg, { "a.d.ts": "export type Thing = 1;" })).toThrow(/already has/);
    expect(() => emit(pkg, { "a.d.ts": "export declare const a: 1;" })).toThrow(/no \.js file/);
  });
});
