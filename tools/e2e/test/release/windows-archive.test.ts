import { join } from "node:path";
import { expect, test } from "vitest";
import { corbel, scratchFolder, writeFiles } from "../../src/index.ts";
import { programOnDisk } from "../programs/support.ts";
import { GREETER } from "./installed-cli.ts";

// Here the CLI cannot use the `.cmd`, so it goes by PulumiPlugin.yaml, as `pulumi install` does on Windows.
test("a Windows archive is a whole Node plugin, which the CLI installs and runs", async () => {
  const cwd = scratchFolder();
  writeFiles(cwd, { "greeter.ts": GREETER });
  await corbel(["build", "greeter.ts", "--out", "out", "--language", "nodejs"], { cwd });
  await corbel(["pack", "out", "--platform", "windows-amd64"], { cwd });
  const code = 'exports.text = new (require("@acme/greeter").Greeting)("it", { who: "Ann" }).text;';
  const program = await programOnDisk({
    runtime: "nodejs",
    files: { "index.js": code },
    sdks: [join(cwd, "out")],
  });
  const archive = join(cwd, "out/pulumi-resource-greeter-v1.2.0-windows-amd64.tar.gz");
  await program.pulumi("plugin", "install", "resource", "greeter", "1.2.0", "--file", archive);
  expect((await program.up()).outputs).toEqual({ text: "Hello, Ann" });
});
