import { hasErrors } from "@corbel/diagnostics";
import { propertyRuns, schemaDocument } from "@corbel/testkit";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { pythonEmitter } from "../src/index.ts";
import { enumMemberNames, snakeCase } from "../src/plan/identifiers.ts";
import { bind, generate, namesOf, string } from "./support.ts";

const ref = (name: string) => ({ $ref: `#/types/acme:index:${name}` });
const empty = { type: "object", properties: {} };

describe("identifiers", () => {
  it.each([
    ["podIPs", "pod_ips"],
    ["SHA256Hash", "sha256_hash"],
    ["allowedCSIDrivers", "allowed_csi_drivers"],
    ["enableIMDSv2", "enable_imd_sv2"],
    ["IPv6Address", "i_pv6_address"],
    ["foo_Bar", "foo__bar"],
    ["openXJsonSerDe", "open_x_json_ser_de"],
    ["$ref", "_ref"],
    ["1st", "_1st"],
    ["lambda", "lambda_"],
    ["größe", "größe"],
    ["\ufb01le", "file"],
    ["__init__", "_init__"],
    ["__proto__", "__proto__"],
  ])("%s is %s", (name, expected) => {
    expect(snakeCase(name)).toBe(expected);
  });

  it.each([
    ["PARAMS_ONLY", "PARAM_S_ONLY"],
    ["t2.micro", "T2_MICRO"],
    ["*", "ASTERISK"],
    [1, "ONE"],
    [0.5, "TREE_SIZE_0_5"],
    ["", "EMPTY"],
  ])("the enum value %j is %s", (value, expected) => {
    expect(enumMemberNames("TreeSize", { value })[0]).toBe(expected);
  });
});

describe("clashes", () => {
  it("leaves a name to the property that is already spelt so, and warns of the other", () => {
    const schema = {
      resources: { "acme:index:A": { properties: { fooBar: string, foo_bar: string } } },
    };
    expect(namesOf(schema)).toEqual(expect.arrayContaining(["A.foo_bar", "A.foo_bar_"]));
    expect(pythonEmitter.check(bind(schema))).toMatchObject([
      { code: "python/renamed", path: ["resources", "acme:index:A", "properties", "fooBar"] },
    ]);
  });

  it("calls a resource's args InitArgs when an input type has the name", () => {
    const schema = {
      types: { "acme:index:Pod": empty },
      resources: { "acme:index:Pod": { inputProperties: { template: ref("Pod") } } },
    };
    expect(namesOf(schema)).toEqual(expect.arrayContaining(["PodArgs", "PodInitArgs.template"]));
    expect(pythonEmitter.check(bind(schema))).toEqual([]);
  });

  it("keeps files apart from each other and from submodules", () => {
    const resources = { "acme:index:Outputs": {}, "acme:index:MyNet": {}, "acme:my-net:A": {} };
    expect(Object.keys(generate({ resources }))).toEqual(
      expect.arrayContaining(
        ["outputs_.py", "my_net_.py", "my_net/a.py"].map((f) => `pulumi_acme/${f}`),
      ),
    );
  });

  it("gives each public name and each file to one thing, and the same on every run", () => {
    fc.assert(
      fc.property(schemaDocument({ dangling: true }), (document) => {
        const pkg = bind(document);
        expect(hasErrors(pythonEmitter.check(pkg))).toBe(false);
        const names = [...pythonEmitter.publicNames(pkg)].map(({ name }) => name);
        expect(new Set(names).size).toBe(names.length);
        const files = [...pythonEmitter.emit(pkg)];
        expect(new Set(files.map(({ path }) => path.toLowerCase())).size).toBe(files.length);
        expect([...pythonEmitter.emit(bind(document))]).toEqual(files);
      }),
      { numRuns: propertyRuns(40) },
    );
  });
});

describe("language options", () => {
  const schema = (python: object) => ({
    types: { "acme:index:Filter": empty, "acme:index:Entry": empty },
    functions: {
      "acme:myModule:getZones": {
        inputs: { properties: { filter: ref("Filter") } },
        outputs: { properties: { entry: ref("Entry") } },
      },
    },
    language: { python },
  });

  it.each([
    [{}, ["Filter", "FilterDict", "outputs.Entry", "mymodule.get_zones_output"]],
    [{ compatibility: "tfbridge20" }, ["FilterArgs", "FilterArgsDict", "outputs.EntryResult"]],
    [{ moduleNameOverrides: { myModule: "dns/v1" } }, ["dns.v1.AwaitableGetZonesResult"]],
  ])("%j", (python, expected) => {
    expect(namesOf(schema(python))).toEqual(expect.arrayContaining(expected));
  });

  it("has no TypedDicts with inputTypes: classes", () => {
    expect(Object.values(generate(schema({ inputTypes: "classes" }))).join()).not.toContain(
      "FilterDict",
    );
  });

  it("keeps an overridden module inside the package", () => {
    const files = generate(
      schema({ packageName: "own", moduleNameOverrides: { myModule: "/../x" } }),
    );
    expect(Object.keys(files)).toContain("own/_/x/get_zones.py");
  });

  it.each([
    [{ packageName: "../up" }, "python/invalid-package-name"],
    [{ packageName: "pulumi" }, "python/invalid-package-name"],
    [{ requires: { requests: "^2.0.0" } }, "python/invalid-requirement"],
    [{ pythonRequires: "3.11" }, "python/invalid-requirement"],
  ])("refuses %j", (python, code) => {
    expect(pythonEmitter.check(bind(schema(python)))).toMatchObject([{ code, severity: "error" }]);
    expect(() => generate(schema(python))).toThrow(/cannot/);
  });
});
