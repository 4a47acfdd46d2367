import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { NtExecutable, NtExecutableResource, Resource } from "resedit";
import { expect, test } from "vitest";
import { packPlugin } from "../src/index.ts";
import { serve } from "./fetch/server.ts";
import { failure, sandbox, sha256 } from "./fetch/support.ts";
import { folderWith } from "./support.ts";

const FUSE = "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2:";
const VERSION = process.versions.node;

const built = (files = {}, manifest = {}) =>
  folderWith({
    "bin/corbel-plugin.json": JSON.stringify({
      format: 1,
      name: "a",
      version: "1.0.0",
      ...manifest,
    }),
    "bin/main.mjs": "",
    ...files,
  });

function unpacked(archive) {
  const cwd = folderWith();
  execFileSync("tar", ["-xzf", archive], { cwd });
  const files = readdirSync(cwd, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(cwd, path)).isFile())
    .sort();
  return {
    files,
    programs: files.filter((path) => statSync(join(cwd, path)).mode & 0o100),
    read: (path) => readFileSync(join(cwd, path)),
  };
}

/** A Windows executable with the two things that are read from node.exe, and no code. */
function nodeExe() {
  const executable = NtExecutable.createEmpty(false, false);
  const resources = NtExecutableResource.from(executable);
  const info = Resource.VersionInfo.createEmpty();
  info.setFileVersion(`${VERSION}.0`, 1033);
  info.outputToResourceEntries(resources.entries);
  resources.replaceResourceEntryFromString(10, "FUSE", 0, `${FUSE}0`);
  resources.outputResource(executable);
  return new Uint8Array(executable.generate());
}

function nodeReleases() {
  const files = {};
  for (const target of ["linux-x64", "darwin-arm64"]) {
    const top = `node-v${VERSION}-${target}`;
    const cwd = folderWith({ [`${top}/bin/node`]: target, [`${top}/LICENSE`]: "Terms" });
    files[`${top}.tar.gz`] = execFileSync("tar", ["-cz", top], { cwd });
  }
  const top = `node-v${VERSION}-win-x64`;
  files[`${top}.zip`] = zipSync({
    [top]: { "node.exe": nodeExe(), LICENSE: Buffer.from("Terms") },
  });
  files["SHASUMS256.txt"] = Object.entries<Buffer>(files)
    .map(([name, bytes]) => `${sha256(bytes)}  ${name}\n`)
    .join("");
  return serve(
    Object.fromEntries(
      Object.entries<Buffer>(files).map(([name, bytes]) => [`/v${VERSION}/${name}`, bytes]),
    ),
  );
}

test("each archive holds its own platform's provider alone, and the missing ones are named", async () => {
  const long = `files/${"é".repeat(80)}/${"x".repeat(120)}`;
  const folder = built(
    {
      [`bin/${long}`]: "long",
      "bin/PulumiPlugin.yaml": "",
      "bin/terraform/index.json": '{"binary":"terraform-provider-a"}',
      "bin/terraform/terraform-provider-a": "linux",
      "platforms/windows-arm64/terraform/index.json": '{"binary":"terraform-provider-a.exe"}',
      "platforms/windows-arm64/terraform/terraform-provider-a.exe": "windows",
    },
    { platform: "linux-amd64" },
  );
  const { archives, warnings } = await packPlugin(folder, { platforms: "all" });
  const [linux, windows] = [...archives.values()].map(unpacked);
  expect(linux!.programs).toEqual(["pulumi-resource-a", "terraform/terraform-provider-a"]);
  expect(linux!.files).not.toContain("PulumiPlugin.yaml");
  expect(String(linux!.read(long))).toBe("long");
  expect(windows!.files.filter((path) => /^(terraform|pulumi)/i.test(path))).toEqual([
    "PulumiPlugin.yaml",
    "pulumi-resource-a.cmd",
    "terraform/index.json",
    "terraform/terraform-provider-a.exe",
  ]);
  expect(String(windows!.read("terraform/index.json"))).toContain(".exe");
  expect(JSON.parse(String(windows!.read("corbel-plugin.json"))).platform).toBe("windows-arm64");
  expect(warnings.map(({ message }) => message)).toEqual([
    expect.stringContaining("none for linux-arm64, darwin-amd64, darwin-arm64, windows-amd64."),
  ]);
  await expect(packPlugin(folder, { platforms: ["darwin-arm64"] })).rejects.toThrow(
    "none for darwin-arm64",
  );
});

test("one run puts each platform's own Node into its archive", async () => {
  sandbox();
  await using mirror = await nodeReleases();
  const platforms = ["linux-amd64", "darwin-arm64", "windows-amd64"];
  const options = { platforms, standalone: true, node: `v${VERSION}`, nodeMirror: mirror.url };
  const { archives } = await packPlugin(built(), options);
  const [linux, darwin, windows] = [...archives.values()].map(unpacked);
  expect([linux, darwin].map((one) => String(one!.read("node")))).toEqual([
    "linux-x64",
    "darwin-arm64",
  ]);
  expect(darwin!.programs).toEqual(["node", "pulumi-resource-a"]);
  expect(windows!.files).toEqual([
    "corbel-plugin.json",
    "main.mjs",
    "node-LICENSE",
    "pulumi-resource-a.exe",
    "start.cjs",
  ]);
  const exe = windows!.read("pulumi-resource-a.exe");
  const { entries } = NtExecutableResource.from(NtExecutable.from(exe));
  const script = entries.find(({ id }) => id === "NODE_SEA_BLOB");
  expect(Buffer.from(script!.bin).toString()).toContain("./start.cjs");
  expect(exe.includes(`${FUSE}1`)).toBe(true);
});

test("a Node that is changed, absent, too old or for another platform is refused", async () => {
  sandbox();
  await using mirror = await nodeReleases();
  const folder = built({ "node.sh": "#!/bin/sh" });
  const refusal = (platform, node?) =>
    failure(
      packPlugin(folder, { platforms: [platform], standalone: true, node, nodeMirror: mirror.url }),
    );
  mirror.routes[`/v${VERSION}/node-v${VERSION}-linux-x64.tar.gz`] = "other bytes";
  expect(await refusal("linux-amd64")).toContain("fetch/wrong-hash");
  expect(await refusal("windows-arm64")).toContain("no build for windows-arm64");
  expect(await refusal("linux-amd64", "22.11.0")).toContain("not 22.11.0");
  expect(await refusal("linux-amd64", "24")).toContain("a whole version");
  expect(await refusal("linux-amd64", join(folder, "node.sh"))).toContain("not Node's executable");
  expect(await refusal("windows-amd64", process.execPath)).toMatch(/is for (linux|darwin)-/);
  expect(await failure(packPlugin(folder, { node: VERSION }))).toContain("--standalone");
  expect(existsSync(join(folder, "pulumi-resource-a-v1.0.0-linux-amd64.tar.gz"))).toBe(false);
});

test.each([
  ["@pulumi/a", "github.com/pulumi/pulumi-a/sdk", 2],
  ["@example/a", "example.com/pulumi-a/sdk", 2],
  ["@pulumiverse/a", "github.com/pulumiverse/pulumi-a/sdk", 0],
])("SDKs named %s and %s give %i warnings", async (name, module, count) => {
  const { warnings } = await packPlugin(
    built({
      "sdk/nodejs/package.json": JSON.stringify({ name }),
      "sdk/go/go.mod": `module ${module}\n`,
    }),
  );
  expect(warnings.map(({ message }) => message)).toEqual(
    [name, module].slice(0, count).map((one) => expect.stringContaining(one)),
  );
});
