import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, toolchain } from "@corbel-tools/toolchain";
import { expect, test } from "vitest";
import { run, scratchFolder, writeFiles } from "../../src/index.ts";

// The unit tests use the oldest @pulumi/pulumi that we support.
const program = `
import assert from "node:assert/strict";
import { propertiesFromJson } from "@corbel/marshal";
import { fromPulumi, toPulumi } from "@corbel/marshal/pulumi";
import { archive, asset, mark, resourceReference, secret, unknown } from "@corbel/values";
import * as pulumi from "@pulumi/pulumi";
import { getStore } from "@pulumi/pulumi/runtime/state.js";

Object.assign(getStore(), {
  supportsSecrets: true,
  supportsOutputValues: true,
  supportsResourceReferences: true,
});
const urn = "urn:pulumi:dev::app::pkg:index:Thing::thing";
const properties = {
  tags: { foo: "bar", hello: unknown(), later: mark(secret(unknown()), { dependencies: [urn] }) },
  password: secret(["a"]),
  files: archive({ assets: { old: asset({ hash: "abc" }), empty: asset({ text: "" }) } }),
  resources: [{ urn }, { urn, id: "1" }, { urn, id: "" }].map(resourceReference),
};
const args = toPulumi(properties);
assert.deepEqual(await fromPulumi(args), properties);
const sent = await pulumi.runtime.serializeProperties("test", args, { keepOutputValues: true });
assert.deepEqual(propertiesFromJson(sent), properties);
console.log("agreed");
`;

test("marshal/pulumi works with the newest @pulumi/pulumi", async () => {
  const folder = scratchFolder({ isolated: true });
  const modules = join(folder, "node_modules");
  mkdirSync(modules);
  symlinkSync(join(toolchain.newestPulumi, "node_modules/@pulumi"), join(modules, "@pulumi"));
  for (const name of ["diagnostics", "values", "marshal"]) {
    for (const part of ["package.json", "dist"]) {
      const from = join(repositoryRoot, "packages", name, part);
      cpSync(from, join(modules, "@corbel", name, part), { recursive: true });
    }
  }
  writeFiles(folder, { "main.mjs": program });
  expect(await run(process.execPath, ["main.mjs"], { cwd: folder })).toBe("agreed\n");
});
