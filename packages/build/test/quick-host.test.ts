import { expect, test } from "vitest";
import { bundle } from "../src/bundle/bundle.ts";

test("a bridged plugin holds each protocol's description decoded", async () => {
  const { files } = await bundle({
    entry: 'export * from "@corbel/tf-bridge/runtime";',
    resolveFrom: import.meta.dirname,
  });
  const code = files.map((file) => ("contents" in file ? file.contents : "")).join("");
  const decoded = [...code.matchAll(/\.getFile\("(\w+\.proto)"\)/g)].map(([, name]) => name);
  expect(decoded.sort()).toEqual(["calls.proto", "host.proto", "schemas.proto"]);
  expect(code).not.toMatch(/fileDesc\d*\("/);
});
