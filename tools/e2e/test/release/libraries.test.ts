// Real libraries that do not survive bundling, in a plugin that is packed and unpacked elsewhere.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin } from "@corbel-tools/plugin-client";
import { expect, onTestFinished, test } from "vitest";
import { attempt, corbel, corbelBin, run, scratchFolder, writeFiles } from "../../src/index.ts";
import { projectWith } from "./support.ts";

const PROVIDER = `import { once } from "node:events";
import { readFileSync } from "node:fs";
import { definePackage, t } from "@corbel/provider";
import { Etcd3 } from "etcd3";
import { Client, Server, utils } from "ssh2";

const pkg = definePackage({ name: "tools", version: "0.0.1" });
const outputs = { text: t.string() };

/** Runs a command over SSH, on a server of its own that answers with the command. */
const ssh = pkg.function("ssh", { outputs, async invoke() {
  const hostKeys = [utils.generateKeyPairSync("ecdsa", { bits: 256 }).private];
  const server = new Server({ hostKeys }, (peer) => peer
    .on("authentication", (attempt) => attempt.accept())
    .on("session", (accept) => accept().on("exec", (open, _, { command }) => open().end(command))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const client = new Client().connect({ host: "127.0.0.1", port: server.address().port, username: "u" });
  await once(client, "ready");
  const channel = await new Promise((done) => client.exec("hello", (_, opened) => done(opened)));
  return { text: String(await once(channel, "data")) };
} });

/** Its methods come from the .proto files beside it. It is not connected. */
const etcd = pkg.function("etcd", { outputs, invoke: () => ({ text: typeof new Etcd3({ hosts: "127.0.0.1:1" }).kv.range }) });

const motto = pkg.function("motto", { outputs, invoke: () => ({
  text: readFileSync(new URL("../data/motto.txt", import.meta.url), "utf8"),
}) });

const bug = pkg.function("bug", { invoke: () => [][0].name });

export default pkg.provider([ssh, etcd, motto, bug]);
`;

test("a plugin with ssh2, etcd3 and a data file of its own runs after it is packed and moved", async () => {
  // Their install scripts compile optional addons, for which node-gyp would download headers.
  const cwd = await projectWith(["--ignore-scripts", "ssh2@2.0.0", "etcd3@1.1.2"]);
  writeFiles(cwd, { "src/index.ts": PROVIDER, "data/motto.txt": "Lose nothing." });
  const args = [
    "build",
    "src/index.ts",
    "--out",
    "out",
    "--language",
    "none",
    "--version",
    "v1.2.3",
  ];
  const build = (...flags) => attempt(process.execPath, [corbelBin, ...args, ...flags], { cwd });

  expect((await build()).stderr).toContain("Add --external ssh2 ");
  expect((await build("--external", "ssh2")).stderr).toMatch(
    /Add --external etcd3 .*Add --copy data\/motto.txt/s,
  );
  expect(await build("--external", "ssh2", "--external", "etcd3", "--copy", "data")).toMatchObject({
    status: 0,
    stderr: "",
  });

  const [archives, moved] = [scratchFolder(), scratchFolder({ isolated: true })];
  await corbel(["pack", "out", "--out", archives], { cwd });
  rmSync(cwd, { recursive: true });
  await run("tar", ["-xzf", join(archives, readdirSync(archives)[0]!)], { cwd: moved });

  const plugin = await launchPlugin(join(moved, "pulumi-resource-tools"));
  onTestFinished(async () => void (await plugin.stop()));
  await plugin.call("configure", { acceptSecrets: true });
  const invoke = async (name) =>
    (await plugin.call<any>("invoke", { tok: `tools:index:${name}` })).return.text;
  expect([await invoke("ssh"), await invoke("etcd"), await invoke("motto")]).toEqual([
    "hello",
    "function",
    "Lose nothing.",
  ]);
  expect(await plugin.call("getPluginInfo")).toMatchObject({ version: "1.2.3" });
  expect(JSON.parse((await plugin.call<any>("getSchema")).schema).version).toBe("1.2.3");
  const line = PROVIDER.split("\n").findIndex((text) => text.startsWith("const bug")) + 1;
  await expect(invoke("bug")).rejects.toThrow(`src/index.ts:${line}:`);
});
