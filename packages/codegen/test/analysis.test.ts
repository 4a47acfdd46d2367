import { bindPackage, type PackageSpec } from "@corbel/schema";
import { expect, it } from "vitest";
import {
  findTypeUses,
  leftOutOverlays,
  moduleTree,
  NameScope,
  objectsWithDefaults,
  pluginDescriptor,
  replaceOnChangesPaths,
  SourceFile,
} from "../src/index.ts";

function bind(spec: Omit<PackageSpec, "name">) {
  const { package: pkg, diagnostics } = bindPackage({ name: "a", version: "1.0.0", ...spec });
  expect(diagnostics).toEqual([]);
  return pkg!;
}

const ref = (name: string) => ({ $ref: `#/types/a:index:${name}` });
const object = (properties: any, more = {}) => ({ type: "object" as const, properties, ...more });
const names = (members: Iterable<{ name: string }>) => [...members].map(({ name }) => name).sort();

it("claims whole families of names, and numbers what is left", () => {
  const scope = new NameScope({ reserved: new Set(["func"]) });
  const family = (name: string) => [name, `${name}Args`];
  expect(scope.claim("AArgs")).toBe("AArgs");
  expect(scope.claim(["A", "AType"], family)).toBe("AType");
  expect(scope.claim(["A", "AType"], family)).toBe("A_2");
  expect([scope.claim("A"), scope.claim("func")]).toEqual(["A", "func_2"]);
  const files = new NameScope({ ignoreCase: true });
  expect([files.claim("aB"), files.claim("ab")]).toEqual(["aB", "ab_2"]);
});

it("derives a file's imports from their uses", () => {
  const file = new SourceFile();
  file.scope.add("Own");
  const aliases = [file.use("z", "x", true), file.use("b", "x", true), file.use("z", "y")];
  expect([...aliases, file.useMember("b", "Own")]).toEqual(["x", "x_2", "x", "Own_2"]);
  expect(file.imports).toEqual([
    { source: "b", alias: "x_2", typeOnly: true },
    { source: "b", member: "Own", alias: "Own_2", typeOnly: false },
    { source: "z", alias: "x", typeOnly: false },
  ]);
});

it("merges modules that a language gives one path, and adds their ancestors", () => {
  const pkg = bind({ resources: { "a:X/y:One": {}, "a:x/Y:Two": {} } });
  const tree = moduleTree(pkg, (module) => module.toLowerCase(), ["config"]);
  expect([...tree].map(([path, node]) => [path, names(node.resources)])).toEqual([
    ["", ["Provider"]],
    ["config", []],
    ["x", []],
    ["x/y", ["One", "Two"]],
  ]);
});

it("finds where types are used, along a chain too long for recursion", () => {
  const chain = Array.from({ length: 8000 }, (_, at) => [
    `a:index:T${at}`,
    object(at > 0 ? { next: ref(`T${at - 1}`) } : { end: { type: "string", default: "x" } }),
  ]);
  const pkg = bind({
    types: Object.fromEntries(chain),
    resources: { "a:index:R": { inputProperties: { first: ref("T7999") } } },
    functions: { "a:index:run": { inputs: object({ list: { type: "array", items: ref("T1") } }) } },
  });
  const uses = findTypeUses(pkg);
  expect([uses.resourceInputs.size, objectsWithDefaults(pkg).size]).toEqual([8000, 8000]);
  expect(names(uses.functionInputs)).toEqual(["T0", "T1"]);
  expect([uses.outputFormInputs.size, uses.resourceOutputs.size]).toEqual([0, 0]);
});

it("lets an overlay's body stand in only where it is needed and not supplied", () => {
  const overlay = (properties: any) => object(properties, { isOverlay: true });
  const pkg = bind({
    types: {
      "a:index:Unused": overlay({ x: { type: "string" } }),
      "a:index:Used": overlay({ inner: ref("Inner") }),
      "a:index:Inner": overlay({ x: { type: "string" } }),
    },
    resources: { "a:index:R": { properties: { used: ref("Used") } } },
  });
  expect(names(leftOutOverlays(pkg, () => false))).toEqual(["Unused"]);
  const supplied = leftOutOverlays(pkg, ({ name }) => name === "Used");
  expect(names(supplied)).toEqual(["Inner", "Unused", "Used"]);
});

it("lists replaceOnChanges paths through collections, and stops at recursion", () => {
  const flagged = { type: "string", replaceOnChanges: true };
  const pkg = bind({
    types: { "a:index:T": object({ "a.b": flagged, self: ref("T"), z: flagged }) },
    resources: {
      "a:index:R": {
        properties: {
          deep: { type: "object", additionalProperties: { type: "array", items: ref("T") } },
          either: { oneOf: [{ type: "string" }, ref("T")] },
          triggers: { type: "array", items: { type: "string" }, replaceOnChanges: true },
        },
      },
    },
  });
  expect(replaceOnChangesPaths(pkg, pkg.resources[0]!)).toEqual([
    'deep.*[*]["a.b"]',
    "deep.*[*].z",
    "triggers[*]",
  ]);
});

it("refuses replaceOnChanges paths that double at every level", () => {
  const levels = Array.from({ length: 60 }, (_, at) => {
    const next = at > 0 ? ref(`T${at - 1}`) : { type: "string", replaceOnChanges: true };
    return [`a:index:T${at}`, object({ left: next, right: next })];
  });
  const resources = { "a:index:R": { properties: { top: ref("T59") } } };
  const pkg = bind({ types: Object.fromEntries(levels), resources });
  expect(() => replaceOnChangesPaths(pkg, pkg.resources[0]!)).toThrow(/too many paths/);
});

it("names the base plugin of a parameterized package", () => {
  const baseProvider = { name: "base", version: "2.0.0" };
  expect(pluginDescriptor(bind({ parameterization: { baseProvider, parameter: "eA==" } }))).toEqual(
    {
      resource: true,
      ...baseProvider,
      parameterization: { name: "a", version: "1.0.0", value: "eA==" },
    },
  );
});
