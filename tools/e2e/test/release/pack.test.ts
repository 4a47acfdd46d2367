import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, terraformProvider, toolchain } from "@corbel-tools/toolchain";
import { beforeAll, expect, test } from "vitest";
import {
  attempt,
  corbel,
  corbelBin,
  createStack,
  loadSdk,
  pulumiEnvironment,
  run,
  scratchFolder,
  writeFiles,
} from "../../src/index.ts";
import { GREETER } from "./installed-cli.ts";

const cwd = scratchFolder();
const platform = `${process.platform}-${process.arch === "x64" ? "amd64" : process.arch}`;
const refused = (...args) => attempt(process.execPath, [corbelBin, "pack", ...args], { cwd });

beforeAll(async () => {
  writeFiles(cwd, { "greeter.ts": GREETER });
  const example = join(repositoryRoot, "examples/static-page/src/index.ts");
  await corbel(["build", "greeter.ts", "--out", "greeter", "--language", "none"], { cwd });
  await corbel(["build", example, "--out", "static-page", "--language", "nodejs"], { cwd });
  await corbel(["bridge", terraformProvider("random"), "--out", "random", "--language", "nodejs"], {
    cwd,
  });
});

test("packed plugins install with `pulumi plugin install --file`, and deploy", async () => {
  const sites = scratchFolder();
  const { stack, folder } = await createStack([], { env: { STATIC_PAGE_ROOT: sites } });
  for (const [name, version] of [
    ["static-page", "0.1.0"],
    ["random", "3.9.0"],
  ]) {
    const archive = join(name!, `pulumi-resource-${name}-v${version}-${platform}.tar.gz`);
    const install = ["plugin", "install", "resource", name!, version!, "--file", archive];
    expect(await corbel(["pack", name!], { cwd })).toContain(`pulumi ${install.join(" ")}`);
    await run(toolchain.pulumi, install, { cwd, env: pulumiEnvironment(folder, []) });
  }
  rmSync(join(cwd, "static-page/bin"), { recursive: true });

  const { outputs } = await stack.up({
    async program() {
      const pet = new (loadSdk<any>(join(cwd, "random")).Pet)("pet");
      const page = new (loadSdk<any>(join(cwd, "static-page")).StaticPage)("page", {
        indexContent: pet.id,
      });
      return { name: pet.id, url: page.url };
    },
  });
  expect(readFileSync(new URL(outputs.url!.value), "utf8")).toBe(outputs.name!.value);
});

test("each platform's archive has its own launcher, and packing again gives the same bytes", async () => {
  const archive = (folder, target) =>
    join(cwd, folder, `pulumi-resource-greeter-v1.2.0-${target}.tar.gz`);
  const launchers = async (target) =>
    (await run("tar", ["-tzf", archive("all", target)]))
      .split("\n")
      .filter((file) => file.startsWith("pulumi-"));
  await corbel(["pack", "greeter", "--platform", "all", "--out", "all"], { cwd });
  expect(await launchers("windows-amd64")).toEqual(["pulumi-resource-greeter.cmd"]);
  expect(await launchers("darwin-arm64")).toEqual(["pulumi-resource-greeter"]);
  await corbel(["pack", "greeter"], { cwd });
  expect(
    readFileSync(archive("greeter", platform)).equals(readFileSync(archive("all", platform))),
  ).toBe(true);
});

test("what cannot be packed is refused, with the reason", async () => {
  writeFiles(cwd, { "newer/bin/corbel-plugin.json": '{"format":2,"name":"a","version":"1.0.0"}' });
  expect(await refused("newer")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Upgrade Corbel"),
  });
  expect(await refused(".")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("was not written by"),
  });
  expect(await refused("random", "--platform", "windows-arm64")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("on that platform"),
  });
  expect(await refused("greeter", "--platform", "beos")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("linux-amd64"),
  });
});
