import { expect, it } from "vitest";
import { bind, emit } from "./support.ts";

const base = { baseProvider: { name: "base", version: "1.0.0" } };
const extension = { extensionParameterization: base };

it.each([
  [{}, undefined, "^3.142.0"],
  [{}, "^3.0.0", "^3.0.0"],
  [{ parameterization: base }, undefined, "^3.238.0"],
  [{ parameterization: base }, "^3.142.0", "^3.238.0"],
  [extension, undefined, "^3.269.0"],
  [extension, ">=3.238.0 <4", "^3.269.0"],
  [extension, "3.x", "^3.269.0"],
  [extension, "*", "^3.269.0"],
  [extension, "~3.270.1", "~3.270.1"],
  [extension, "file:../pulumi", "file:../pulumi"],
])("a package with %j and the range %s asks for @pulumi/pulumi %s", (schema, range, expected) => {
  for (const key of range ? ["dependencies", "peerDependencies"] : ["dependencies"]) {
    const language = { nodejs: range && { [key]: { "@pulumi/pulumi": range } } };
    const manifest = JSON.parse(emit(bind({ ...schema, language }))["package.json"]!);
    expect(manifest[key]).toEqual({ "@pulumi/pulumi": expected });
  }
});
