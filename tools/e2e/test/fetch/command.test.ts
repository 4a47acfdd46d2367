import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { terraformProvider } from "@corbel-tools/toolchain";
import { afterAll, expect, test } from "vitest";
import {
  otherPlatforms,
  platformSwap,
} from "../../../../packages/build/src/bridged/platform-folders.ts";
import {
  attempt,
  corbel,
  corbelBin,
  createStack,
  loadSdk,
  run,
  scratchFolder,
} from "../../src/index.ts";
import { dummy, HERE, loopbackCertificate, newKey, registryRoutes, serve } from "./support.ts";

const random = dummy("acme/random", ["3.9.0", "4.0.0"], [HERE, "windows-arm64"]);
// With no version in the file's name, only the registry can tell it.
random.versions["3.9.0"]![HERE] = {
  "terraform-provider-random": readFileSync(terraformProvider("random")),
};

const { tls, trust } = await loopbackCertificate();
const registry = await serve(await registryRoutes(random, await newKey()), tls);
afterAll(() => registry[Symbol.asyncDispose]());
const address = `${registry.host}/acme/random`;

function project() {
  const folder = scratchFolder();
  const env = { ...trust, CORBEL_CACHE_DIR: join(folder, "cache") };
  const command = [process.execPath, corbelBin, "bridge", `${address}@~> 3.9`];
  return {
    folder,
    read: (path: string) => JSON.parse(readFileSync(join(folder, path), "utf8")),
    bridge: (flags: string, { before = "", more = {} } = {}) =>
      attempt("sh", ["-c", `${before} exec "$@" ${flags}`, "sh", ...command], {
        cwd: folder,
        env: { ...env, ...more },
      }),
  };
}

test("an address gives a plugin that deploys, with each platform's binary beside it", async () => {
  const { folder, read, bridge } = project();
  const out = join(folder, "out");
  const [first, rival] = await Promise.all([
    bridge("--out out --language nodejs --platform all"),
    bridge("--out 'the rival' --language none"),
  ]);
  expect(rival).toMatchObject({ status: 0, stderr: "" });
  expect(rival.stdout).toContain("corbel pack 'the rival'");
  expect(first).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Bridged ${address} 3.9.0 as random 3.9.0`),
    stderr: expect.stringMatching(/fetch\/missing-platform.* windows-amd64\./),
  });
  expect(read("corbel.lock.json").providers[address]).toEqual({
    version: "3.9.0",
    hashes: {
      [HERE]: [expect.stringMatching(/^h1:/), expect.stringMatching(/^zh:/)],
      "windows-arm64": [expect.stringMatching(/^h1:/), expect.stringMatching(/^zh:/)],
    },
  });
  expect(readdirSync(join(folder, "cache/partial"))).toEqual([]);
  const index = read("out/bin/terraform/index.json");
  expect(index.address).toBe(address);

  expect(otherPlatforms(out)).toEqual(["windows-arm64"]);
  const { omit, add } = platformSwap(out, "windows-arm64");
  const binary = "terraform-provider-random_v3.9.0.exe";
  expect(omit).toEqual(["terraform/index.json", "terraform/terraform-provider-random"]);
  expect(add.map(({ path, file }) => [path, readFileSync(file, "utf8")])).toEqual([
    ["terraform/index.json", JSON.stringify({ ...index, binary })],
    [`terraform/${binary}`, "3.9.0 windows-arm64"],
  ]);

  await corbel(["pack", out, "--platform", "windows-arm64"]);
  const archive = join(out, "pulumi-resource-random-v3.9.0-windows-arm64.tar.gz");
  const packed = (await run("tar", ["-tzf", archive])).match(/^.*terraform-provider-.*$/gm);
  expect(packed).toEqual([`terraform/${binary}`]);

  const sdk = loadSdk<any>(out);
  const { stack } = await createStack([out]);
  const { outputs } = await stack.up({
    program: async () => ({ name: new sdk.Pet("pet", { length: 3 }).id }),
  });
  expect(outputs.name?.value).toMatch(/^\w+-\w+-\w+$/);

  // A platform that is left over from an earlier run could be of another version.
  registry.requests.length = 0;
  expect(await bridge("--out out --language none")).toMatchObject({ status: 0 });
  expect([otherPlatforms(out), registry.requests]).toEqual([[], []]);
});

test("a disk that fills leaves nothing behind", async () => {
  const { folder, bridge } = project();
  const { status, stderr } = await bridge("--out out", { before: "ulimit -f 1000;" });
  expect([status, stderr]).toEqual([1, expect.stringContaining("fetch/cannot-cache")]);
  expect(readdirSync(folder, { recursive: true })).toEqual(["cache", "cache/partial"]);
});

test("a registry whose certificate is not trusted is told nothing", async () => {
  const { folder, bridge } = project();
  registry.requests.length = 0;
  const { status, stderr } = await bridge("--out out", { more: { NODE_EXTRA_CA_CERTS: "" } });
  expect([status, stderr]).toEqual([1, expect.stringContaining("set NODE_EXTRA_CA_CERTS")]);
  expect([registry.requests, existsSync(join(folder, "out"))]).toEqual([[], false]);
});
