import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin } from "@corbel-tools/plugin-client";
import * as pulumi from "@pulumi/pulumi";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { createStack, run } from "../../src/index.ts";
import { buildProbe, sealed } from "./support.ts";

let probe;
beforeAll(async () => {
  probe = await buildProbe();
});

async function launch() {
  const plugin = await launchPlugin(probe.executable);
  onTestFinished(async () => void (await plugin.stop()));
  return plugin;
}

test("a plugin with no components ships without @pulumi/pulumi", () => {
  expect(existsSync(join(probe.built, "bin/node_modules/@pulumi/pulumi/package.json"))).toBe(false);
});

test("what an author prints follows the port line, with secrets hidden", async () => {
  const plugin = await launch();
  await plugin.call("create", { properties: { password: sealed("hunter2") } });
  expect(await plugin.stop()).toBe(0);
  expect(plugin.output()).toBe("printed while loading\ncreating with [secret]\n");
});

test("it listens on loopback only", async () => {
  const { port } = await launch();
  const suffix = `:${port.toString(16).toUpperCase().padStart(4, "0")}`;
  const listening = ["tcp", "tcp6"]
    .filter((table) => existsSync(`/proc/net/${table}`))
    .flatMap((table) => readFileSync(`/proc/net/${table}`, "utf8").split("\n"))
    .map((line) => line.trim().split(/\s+/))
    .filter(([, local, , state]) => local?.endsWith(suffix) && state === "0A");
  expect(listening.map(([, local]) => local)).toEqual([`0100007F${suffix}`]);
});

test("an uncaught error fails its own call, and shutdown aborts the others", async () => {
  const plugin = await launch();
  const waiting = plugin.call("create", { properties: { act: "wait" } }).catch((error) => error);
  await expect(plugin.call("create", { properties: { act: "crash" } })).rejects.toThrow("JSON");
  plugin.process.kill("SIGINT");
  expect((await waiting).details).toBe("The plugin is shutting down.");
});

test("it exits when the process that started it is killed", async () => {
  const starter = `
    const child = require("node:child_process").spawn(process.argv[1], ["127.0.0.1:1"]);
    child.stdout.once("data", () => {
      require("node:fs").writeSync(1, String(child.pid));
      process.exit();
    });`;
  const pid = await run(process.execPath, ["-e", starter, probe.executable]);
  const isRunning = () =>
    existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  await expect.poll(isRunning, { timeout: 20_000 }).toBe(false);
});

test("the real engine attaches twice, and records a large half-made resource", async () => {
  const plugin = await launch();
  const { stack, stateFile } = await createStack([], {
    env: { PULUMI_DEBUG_PROVIDERS: `probe:${plugin.port}` },
  });
  const program = async () => {
    new pulumi.CustomResource("probe:index:Thing", "thing", { act: "fail halfway" });
  };
  await expect(stack.up({ program })).rejects.toThrow("half made");
  const thing = JSON.parse(stateFile()).checkpoint.latest.resources.at(-1);
  expect(thing).toMatchObject({
    id: "half",
    inputs: { act: "fail halfway" },
    initErrors: ["half made", "Too large to record: state.tooLarge."],
  });
  expect(thing.outputs.large).toHaveLength(2 ** 20);
  await stack.destroy();
  expect(stateFile()).not.toContain("half");
});

test.each([
  ["CTRL_BREAK arrives", 'process.stdin.on("data", () => process.emit("SIGBREAK"));', "write"],
  ["its stdin ends", "", "end"],
])("where it takes itself to be on Windows, it stops in order when %s", async (_, code, act) => {
  const windows = `${code} Object.defineProperty(process, "platform", { value: "win32" });`;
  const main = join(probe.built, "bin/main.mjs");
  const plugin = await launchPlugin(process.execPath, {
    args: ["--import", `data:text/javascript,${windows}`, main, "127.0.0.1:1"],
  });
  onTestFinished(async () => void (await plugin.stop()));
  plugin.process.stdin![act](".");
  await expect.poll(() => plugin.process.exitCode, { timeout: 20_000 }).toBe(0);
});
