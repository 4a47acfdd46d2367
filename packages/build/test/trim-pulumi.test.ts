import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyWithTrimmedPulumi } from "../src/plugin/trim-pulumi.ts";
import { folderWith } from "./support.ts";

test("Pulumi's SDK keeps what it can reach, and a package that another one needs stays whole", async () => {
  const needs = (...names) =>
    JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, "*"])) });
  const files = {
    "@pulumi/pulumi/package.json": needs("used", "host-only", "shared"),
    "@pulumi/pulumi/index.js": 'require("used"); require("shared");',
    "@pulumi/pulumi/cmd/run.js": 'require("host-only");',
    "host-only/index.js": "",
    "used/index.js": 'require.resolve("./program.js");',
    "used/program.js": "",
    "used/LICENSE": "",
    "used/spare.js": "",
    "shared/index.js": "",
    "shared/data.proto": "",
    "library/package.json": needs("between"),
    "between/package.json": needs("shared", "@pulumi/pulumi"),
  };
  const folder = realpathSync(
    folderWith(
      Object.fromEntries(
        Object.entries(files).map(([path, text]) => [`node_modules/${path}`, text]),
      ),
    ),
  );
  const packages = ["@pulumi/pulumi", "library"].map(
    (name) => [name, join(folder, "node_modules", name)] as const,
  );
  const shipped = (await copyWithTrimmedPulumi(new Map(packages))).map(({ path }) => path);
  expect(Object.keys(files).filter((path) => !shipped.includes(`node_modules/${path}`))).toEqual([
    "@pulumi/pulumi/cmd/run.js",
    "host-only/index.js",
    "used/spare.js",
  ]);
});
