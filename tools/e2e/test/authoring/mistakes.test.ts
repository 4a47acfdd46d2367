import { join } from "node:path";
import { launchPlugin } from "@corbel-tools/plugin-client";
import { expect, onTestFinished, test } from "vitest";
import { attempt, corbelBin, scratchFolder, writeFiles } from "../../src/index.ts";

const SOURCE = `import { definePackage } from "@corbel/provider";
const pkg = definePackage({ name: "buggy", version: "1.0.0" });
export const Forgotten = pkg.resource("Forgotten", { inputs: {}, create: () => ({ id: "1" }) });
const Thing = pkg.resource("Thing", {
  inputs: {},
  create: ({ client }: any) => ({ id: client.id }),
});
export default pkg.provider([Thing]);
`;

test("the build names a resource that is left out, and the plugin the line of a bug", async () => {
  const cwd = scratchFolder();
  writeFiles(cwd, { "src/index.ts": SOURCE, "package.json": '{"type":"module"}' });
  const args = [corbelBin, "build", "src/index.ts", "--out", "out", "--language", "nodejs"];
  const { status, stdout, stderr } = await attempt(process.execPath, args, { cwd });

  const plugin = await launchPlugin(join(cwd, "out/bin/pulumi-resource-buggy"));
  onTestFinished(async () => void (await plugin.stop()));
  await plugin.call("configure", {});
  const creating = plugin.call("create", { urn: "urn:pulumi:s::p::buggy:index:Thing::a" });
  await expect(creating).rejects.toThrow(/\(reading 'id'\)\n {4}at .*\(src\/index\.ts:6:\d+\)$/);
  expect([status, stdout + stderr]).toEqual([
    0,
    expect.stringContaining("buggy:index:Forgotten is defined"),
  ]);
});
