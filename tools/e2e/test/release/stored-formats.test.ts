// Each fixture holds files as the first release wrote them, by path. Never write one again.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin } from "@corbel-tools/plugin-client";
import { toolchain } from "@corbel-tools/toolchain";
import { expect, onTestFinished, test } from "vitest";
import { attempt, corbel, corbelBin, run, scratchFolder, writeFiles } from "../../src/index.ts";
import authored from "./fixtures/authored-format-1.json" with { type: "json" };
import bridged from "./fixtures/bridged-format-1.json" with { type: "json" };
import generated from "./fixtures/generated-format-1.json" with { type: "json" };

function folderWith(files) {
  const folder = scratchFolder();
  writeFiles(folder, files);
  return folder;
}

test("pack opens format 1 of corbel-plugin.json", async () => {
  const cwd = folderWith(authored);
  await corbel(["pack", ".", "--platform", "darwin-arm64"], { cwd });
  const archive = "pulumi-resource-pets-v1.2.0-darwin-arm64.tar.gz";
  expect(await run("tar", ["-tzf", archive], { cwd })).toBe(
    "corbel-plugin.json\nmain.mjs\npulumi-resource-pets\n",
  );

  const native = folderWith({ ...bridged, "bin/main.mjs": "" });
  expect(await corbel(["pack", native, "--platform", "all"])).toContain(
    "pulumi-resource-tls-v3.1.0-linux-amd64.tar.gz",
  );
});

test("bridge replaces a folder of format 1, and its run time serves that format's cached schemas", async () => {
  const out = folderWith(bridged);
  await corbel(["bridge", toolchain.oldTlsProvider, "--out", out, "--language", "none"]);
  writeFiles(out, bridged);

  const plugin = await launchPlugin(join(out, "bin/pulumi-resource-tls"));
  onTestFinished(async () => void (await plugin.stop()));
  const urn = "urn:pulumi:s::p::tls:index/privateKey:PrivateKey::key";
  await plugin.call("configure", { acceptSecrets: true });
  const { inputs } = await plugin.call("check", { urn, news: { algorithm: "ECDSA" } });
  const { properties } = await plugin.call<any>("create", { urn, properties: inputs });
  expect(properties.publicKeyPem).toMatch(/^-----BEGIN PUBLIC KEY/);
});

test("gen opens format 1 of .corbel-manifest.json: it replaces, removes and spares the right files", async () => {
  const schema = '{"name":"pets","version":"2.0.0","resources":{"pets:index:Dog":{}}}';
  const cwd = folderWith({ ...generated, "schema.json": schema });
  appendFileSync(join(cwd, "nodejs/cat.d.ts"), "// Edited.\n");
  const args = [corbelBin, "gen", "schema.json", "--out", ".", "--language", "nodejs"];
  expect(await attempt(process.execPath, args, { cwd })).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/edited-file-kept.*cat\.d\.ts/),
  });
  expect(["cat.js", "cat.d.ts"].filter((file) => existsSync(join(cwd, "nodejs", file)))).toEqual([
    "cat.d.ts",
  ]);
  expect(readFileSync(join(cwd, "nodejs/index.d.ts"), "utf8")).toContain("Dog");
});
