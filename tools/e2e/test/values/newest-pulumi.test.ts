import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, toolchain } from "@corbel-tools/toolchain";
import { beforeAll, expect, test } from "vitest";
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

const componentTest = `
import { definePackage, t } from "@corbel/provider";
import { secret, testProvider } from "@corbel/provider/testing";

const pkg = definePackage({ name: "a", version: "1.0.0" });
const Part = pkg.resource("Part", { inputs: { text: t.string() }, create: () => ({ id: "1" }) });
const Whole = pkg.component("Whole", {
  inputs: { text: t.string() },
  outputs: { text: t.string() },
  construct: ({ inputs, self }) => ({ text: new Part("part", inputs, { parent: self }).text }),
});
const say = Whole.method("say", {
  outputs: { said: t.string() },
  call: ({ self }) => ({ said: self.text }),
});
const provider = await testProvider(pkg.provider([Part, Whole, say]));
const whole = await provider.construct(Whole, { text: secret("hi") });
console.log(JSON.stringify([whole.children.length, await whole.call(say, {})]));
`;

const folder = scratchFolder({ isolated: true });

beforeAll(() => {
  const modules = join(folder, "node_modules");
  mkdirSync(modules);
  symlinkSync(join(toolchain.newestPulumi, "node_modules/@pulumi"), join(modules, "@pulumi"));
  for (const scope of ["@bufbuild", "@grpc"]) {
    symlinkSync(
      join(repositoryRoot, "packages/provider/node_modules", scope),
      join(modules, scope),
    );
  }
  for (const name of ["diagnostics", "values", "schema", "marshal", "input-types", "provider"]) {
    for (const part of ["package.json", "dist", ...(name === "schema" ? ["lazy"] : [])]) {
      const from = join(repositoryRoot, "packages", name, part);
      cpSync(from, join(modules, "@corbel", name, part), { recursive: true });
    }
  }
  writeFiles(folder, { "marshal.mjs": program, "component.mjs": componentTest });
});

test("marshal/pulumi works with the newest @pulumi/pulumi", async () => {
  expect(await run(process.execPath, ["marshal.mjs"], { cwd: folder })).toBe("agreed\n");
});

test("provider/testing runs a component and a method with it", async () => {
  const printed = await run(process.execPath, ["component.mjs"], { cwd: folder });
  expect(JSON.parse(printed)).toEqual([1, { outputs: { said: "hi" }, secrets: ["said"] }]);
});
