import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin } from "@corbel-tools/plugin-client";
import { terraformProvider } from "@corbel-tools/toolchain";
import { expect } from "vitest";
import { run, scratchFolder, writeFiles } from "../../src/index.ts";

export const GREETER = `
import { definePackage, t } from "@corbel/provider";
const greeter = definePackage({ name: "greeter", version: "1.2.0", namespace: "acme" });
const Greeting = greeter.resource("Greeting", {
  inputs: { who: t.string() },
  outputs: { text: t.string() },
  create: ({ inputs }) => ({ id: inputs.who, outputs: { text: "Hello, " + inputs.who } }),
});
export default greeter.provider([Greeting]);
`;

async function create(executable, type, news) {
  const plugin = await launchPlugin(executable);
  try {
    const urn = `urn:pulumi:s::p::${type}::it`;
    await plugin.call("configure", { acceptSecrets: true });
    const { inputs } = await plugin.call("check", { urn, news });
    return await plugin.call<any>("create", { urn, properties: inputs });
  } finally {
    await plugin.stop();
  }
}

/** Runs `gen`, `build` and `bridge`, moves what they wrote, removes the project, and runs the plugins. */
export async function expectWorkingCli(project: string) {
  const corbel = (...args) =>
    run(join(project, "node_modules/.bin/corbel"), args, { cwd: project });
  writeFiles(project, { "my provider/index.ts": GREETER });
  await corbel("build", "my provider/index.ts", "--out", "made/greeter");
  await corbel(
    "bridge",
    terraformProvider("random"),
    "--out",
    "made/random",
    "--language",
    "nodejs",
  );
  await corbel("gen", "made/random/schema.json", "--out", "made/sdk");

  const moved = join(scratchFolder({ isolated: true }), "some where");
  renameSync(join(project, "made"), moved);
  rmSync(project, { recursive: true });

  const manifests = ["nodejs/package.json", "python/pyproject.toml", "go/go.mod"];
  expect(manifests.filter((file) => existsSync(join(moved, "sdk", file)))).toEqual(manifests);
  const greeting = await create(
    join(moved, "greeter/bin/pulumi-resource-greeter"),
    "greeter:index:Greeting",
    { who: "Ann" },
  );
  expect(greeting.properties.text).toBe("Hello, Ann");
  const pet = await create(
    join(moved, "random/bin/pulumi-resource-random"),
    "random:index/pet:Pet",
    { length: 3 },
  );
  expect(pet.id).toMatch(/^\w+-\w+-\w+$/);
}
