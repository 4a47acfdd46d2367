import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { repositoryRoot, terraformProvider, toolchain } from "@corbel-tools/toolchain";
import { beforeAll, expect, test } from "vitest";
import {
  attempt,
  corbel,
  corbelBin,
  createStack,
  loadSdk,
  run,
  scratchFolder,
  writeFiles,
} from "../../src/index.ts";
import { GREETER } from "./installed-cli.ts";

const cwd = scratchFolder();
const platform = `${process.platform}-${process.arch === "x64" ? "amd64" : process.arch}`;
const refused = (...args) => attempt(process.execPath, [corbelBin, "pack", ...args], { cwd });

/** A component whose child is another package's, and which needs the SDK's rarely loaded parts. */
const KENNEL = `
import { definePackage, t } from "@corbel/provider";
const kennel = definePackage({ name: "kennel", version: "1.0.0" });
const Kennel = kennel.component("Kennel", {
  inputs: {},
  outputs: { pet: t.string(), code: t.string() },
  async construct({ name, self, pulumi }) {
    const { Pet } = await import("./random/sdk/nodejs/index.js");
    const captured = { sound: name + " barks" };
    const { text } = await pulumi.runtime.serializeFunction(() => captured.sound);
    await pulumi.runtime.computeCodePaths({});
    return { pet: new Pet(name, {}, { parent: self }).id, code: text };
  },
});
export default kennel.provider([Kennel]);
`;

beforeAll(async () => {
  writeFiles(cwd, { "greeter.ts": GREETER, "kennel.ts": KENNEL });
  const example = join(repositoryRoot, "examples/static-page/src/index.ts");
  await corbel(["build", "greeter.ts", "--out", "greeter", "--language", "nodejs"], { cwd });
  await corbel(["build", example, "--out", "static-page", "--language", "nodejs"], { cwd });
  await corbel(["bridge", terraformProvider("random"), "--out", "random", "--language", "nodejs"], {
    cwd,
  });
  await corbel(["build", "kennel.ts", "--out", "kennel", "--language", "nodejs"], { cwd });
});

test("the component example's plugin is at most a third of the 36.7 MB of all that it depends on", () => {
  const bytes = readdirSync(join(cwd, "static-page/bin"), { recursive: true, encoding: "utf8" })
    .map((file) => statSync(join(cwd, "static-page/bin", file)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
  expect(bytes).toBeLessThan(12_000_000);
});

test("a component plugin declares its child's plugin where Pulumi looks for it", () => {
  const modules = join(cwd, "kennel/bin/node_modules");
  const declared = readdirSync(modules, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith("package.json"))
    .map((file) => JSON.parse(readFileSync(join(modules, file), "utf8")).pulumi)
    .filter((plugin) => plugin?.resource);
  expect(declared).toMatchObject([{ name: "random", version: "3.9.0" }]);
});

test("a standalone archive installs, and deploys with no node on PATH", async () => {
  const env = { PATH: dirname(toolchain.pulumi) };
  expect(readdirSync(env.PATH)).not.toContain("node");
  const { stack } = await createStack([], { env });
  await corbel(["pack", "greeter", "--standalone", "--node", process.execPath, "--out", "alone"], {
    cwd,
  });
  const archive = `alone/pulumi-resource-greeter-v1.2.0-${platform}.tar.gz`;
  const install = ["plugin", "install", "resource", "greeter", "1.2.0", "--file", archive];
  await run(toolchain.pulumi, install, { cwd, env: stack.workspace.envVars });
  const { Greeting } = loadSdk<any>(join(cwd, "greeter"));
  const { outputs } = await stack.up({
    program: async () => ({ text: new Greeting("it", { who: "Ann" }).text }),
  });
  expect(outputs.text!.value).toBe("Hello, Ann");
});

test("packed plugins install with `pulumi plugin install --file`, and deploy", async () => {
  const sites = scratchFolder();
  // Outside the checkout, where a plugin can find no package that it lacks.
  const env = { STATIC_PAGE_ROOT: sites, PULUMI_HOME: scratchFolder({ isolated: true }) };
  const { stack, folder } = await createStack([], { env });
  writeFiles(folder, { "package.json": "{}" });
  for (const [name, version] of [
    ["static-page", "0.1.0"],
    ["random", "3.9.0"],
    ["kennel", "1.0.0"],
  ]) {
    const archive = join(name!, `pulumi-resource-${name}-v${version}-${platform}.tar.gz`);
    const install = ["plugin", "install", "resource", name!, version!, "--file", archive];
    expect(await corbel(["pack", name!], { cwd })).toContain(`pulumi ${install.join(" ")}`);
    await run(toolchain.pulumi, install, { cwd, env: stack.workspace.envVars });
  }
  rmSync(join(cwd, "static-page/bin"), { recursive: true });

  const { outputs } = await stack.up({
    async program() {
      const pet = new (loadSdk<any>(join(cwd, "random")).Pet)("pet");
      const page = new (loadSdk<any>(join(cwd, "static-page")).StaticPage)("page", {
        indexContent: pet.id,
      });
      const kennel = new (loadSdk<any>(join(cwd, "kennel")).Kennel)("Rex", {});
      return { name: pet.id, url: page.url, pet: kennel.pet, code: kennel.code };
    },
  });
  expect(readFileSync(new URL(outputs.url!.value), "utf8")).toBe(outputs.name!.value);
  expect(outputs.pet!.value).toMatch(/^\w+-\w+$/);
  expect(outputs.code!.value).toContain("Rex barks");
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
    stderr: expect.stringContaining("but none for windows-arm64"),
  });
  expect(await refused("greeter", "--platform", "beos")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("linux-amd64"),
  });
});
