import { expect, test } from "vitest";
import { bind, code, codesOf, emit, namesOf, object, ref, string } from "./support.ts";

test("clashes are resolved as Pulumi's generator resolves them, without a warning", () => {
  const pkg = bind({
    resources: { "acme:index:Pod": {}, "acme:index:PodInput": {} },
    types: {
      "acme:index:Pod": object({ ID: string, elementType: string, $ref: string, "a-b": string }),
      "acme:index:PodState": { type: "string", enum: [{ value: "on" }] },
    },
    functions: { "acme:index:getPod": {}, "acme:index:newPod": {} },
  });
  const wanted = `PodInputResource PodType PodType.ID_ PodType.ElementType_ PodType.Ref PodType.AB
    PodStateEnum PodStateEnumOn LookupPod CreatePod PodExists`;
  expect(namesOf(pkg)).toEqual(expect.arrayContaining(wanted.split(/\s+/)));
  expect(codesOf(pkg)).toEqual([]);
});

test("any other clash is numbered, with a warning", () => {
  const pkg = bind({
    types: {
      "acme:index:Mode": { type: "string", enum: [{ value: "on" }, { value: "On" }] },
      "acme:index:Rule": object({ fooBar: string, "foo-bar": string }),
    },
    functions: { "acme:index:rule": {} },
  });
  const wanted = ["ModeOn", "ModeOn_2", "Rule.FooBar", "Rule.FooBar_2", "Rule_2"];
  expect(namesOf(pkg)).toEqual(expect.arrayContaining(wanted));
  expect(codesOf(pkg)).toEqual(Array(3).fill("go/renamed"));
});

test("a type gives way to the variants of another", () => {
  const pkg = bind({
    types: { "acme:index:Rule": object(), "acme:index:RuleArray": object() },
    resources: {
      "acme:index:R": { properties: { a: { type: "array", items: ref("index:Rule") } } },
    },
  });
  expect(namesOf(pkg)).toEqual(expect.arrayContaining(["RuleArrayOutput", "RuleArrayType"]));
});

test.for([
  ["*", "EAsterisk"],
  ["1", "EOne"],
  ["10x", "E_10x"],
  ["t2.micro", "E_T2_micro"],
  ["us-east-1", "E_Us_East_1"],
  ["_x__y", "E_x_y"],
])("the enum value %s is %s", ([value, constant]) => {
  const pkg = bind({ types: { "acme:index:E": { type: "string", enum: [{ value }] } } });
  expect(namesOf(pkg)).toContain(constant);
});

test("a name that no struct tag can carry is left out, with a warning", () => {
  const pkg = bind({ types: { "acme:index:T": object({ "a,b": string }) } });
  expect(codesOf(pkg)).toEqual(["go/property-left-out"]);
  expect(code(pkg)).toContain("type T struct{}");
});

test("modules on a cycle keep their names, as aliases", () => {
  const pkg = bind({
    types: {
      "acme:a:A": object({ b: ref("b:B") }),
      "acme:b:B": object({ a: ref("a:A") }),
      "acme:c:C": object({ a: ref("a:A") }),
    },
  });
  expect(codesOf(pkg)).toEqual(["go/import-cycle"]);
  expect(namesOf(pkg)).toEqual(expect.arrayContaining(["a.A", "b.B", "c.C"]));
  const files = emit(pkg);
  expect(files["acme/b/pulumiAliases.go"]).toContain("type B = cycle1.B");
  expect(files["acme/c/pulumiTypes.go"]).toContain("type C struct");
});

test.for([
  [{}, "example.com/pulumi-acme/sdk/go", "acme/"],
  [{ namespace: "us", version: "2.0.0" }, "github.com/us/pulumi-acme/sdk/v2/go", "acme/"],
  [
    { repository: "https://git.test/a/b/", version: "2.0.0", meta: { supportPack: true } },
    "git.test/a/b/sdk/go/v2",
    "acme/",
  ],
  [
    { language: { go: { importBasePath: "a.test/b/go/c", modulePath: "a.test/b" } } },
    "a.test/b",
    "go/c/",
  ],
  [{ language: { go: { importBasePath: "a.test/b", rootPackageName: "c" } } }, "a.test/b", ""],
] as const)("%j is the module %s", ([schema, module, root]) => {
  const files = emit(bind(schema));
  expect(files["go.mod"]?.split("\n")[0]).toBe(`module ${module}`);
  expect(files).toHaveProperty([`${root}provider.go`]);
});

test.for([
  [{ importBasePath: 'a"\nb' }, "go/invalid-import-path"],
  [{ importBasePath: "a.test/b/../../c" }, "go/invalid-import-path"],
  [{ internalDependencies: ["a b"] }, "go/invalid-import-path"],
  [{ importBasePath: "a.test/bc", modulePath: "a.test/b" }, "go/module-path-mismatch"],
] as const)("the options %j are refused", ([go, problem]) => {
  const pkg = bind({ language: { go } });
  expect(codesOf(pkg)).toEqual([problem]);
  expect(() => emit(pkg)).toThrow(/import path/);
});

test("no option can lead a file out of the SDK", () => {
  const go = { moduleToPackage: { a: "../../b" }, internalModuleName: "../c" };
  const files = emit(bind({ language: { go }, resources: { "acme:a:R": {} } }));
  expect(Object.keys(files).filter((path) => path.split("/").includes(".."))).toEqual([]);
});

test("generics give a warning and the ordinary SDK", () => {
  const pkg = bind({ language: { go: { generics: "generics-only" } } });
  expect(codesOf(pkg)).toEqual(["go/generics-unsupported"]);
  expect(emit(pkg)).toEqual(emit(bind({})));
});

test("a referenced package's names and path are those of its own SDK", () => {
  const other = {
    name: "other",
    types: { "other:core/v1:Pod": object() },
    resources: {
      "other:core/v1:Pod": { inputProperties: { a: { $ref: "#/types/other:core/v1:Pod" } } },
    },
  };
  const pod = { $ref: "/other/v3.0.0/schema.json#/types/other:core/v1:Pod" };
  const inputProperties = { pod, pods: { type: "array", items: pod } };
  const schema = { resources: { "acme:index:R": { inputProperties } } };

  const text = code(bind(schema, other));
  expect(text).toContain('corev1 "example.com/pulumi-other/sdk/v3/go/other/core/v1"');
  expect(text).toContain("Pod corev1.PodTypePtrInput");
  expect(text).toContain("Pods pulumi.ArrayInput");
  expect(code(bind(schema))).toContain("Pods corev1.PodArrayInput");
});
