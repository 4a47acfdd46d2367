import fc from "fast-check";
import { expect, test } from "vitest";
import { chooseName, isEngineSetting, isInternalKey, parseUrn } from "../src/index.ts";

test("a URN gives its own type and its whole name", () => {
  const name = fc.string({ unit: fc.constantFrom("a", ":", "::", "$", "é") });
  fc.assert(
    fc.property(fc.array(fc.constant("my:index:Parent$")), name, (parents, name) => {
      const urn = `urn:pulumi:dev::shop::${parents.join("")}my:index:Thing::${name}`;
      expect(parseUrn(urn)).toEqual({ type: "my:index:Thing", name });
    }),
  );
});

test.each(["", "thing", "urn:pulumi:dev::shop::my:index:Thing"])("%j is no URN", (text) => {
  expect(parseUrn(text)).toEqual({ type: "", name: "" });
});

test.each([
  ["__defaults", true, true, true],
  ["__proto__", false, false, false],
  ["_one", false, false, false],
  ["version", false, true, true],
  ["pluginDownloadURL", false, true, true],
  ["name", false, false, true],
  ["parameterization", false, false, true],
])("whose key %s is", (key, internal, setting, parameterized) => {
  expect(isInternalKey(key)).toBe(internal);
  expect(isEngineSetting(key)).toBe(setting);
  expect(isEngineSetting(key, { parameterized: true })).toBe(parameterized);
});

test.each([
  [undefined, "generated"],
  [{ mode: "propose", proposedName: "abc" }, "ABC"],
  [{ mode: "propose", proposedName: "too-long" }, "generated"],
  [{ mode: "propose", proposedName: "" }, "generated"],
  [{ mode: "enforce", proposedName: "too-long" }, "too-long"],
  [{ mode: "disable", proposedName: "abc" }, undefined],
] as const)("auto-naming under %j", (autonaming, expected) => {
  const adapt = (name) => (name.length < 5 ? name.toUpperCase() : undefined);
  expect(chooseName(autonaming, { generate: () => "generated", adapt })).toBe(expected);
});
