import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { LOCK, readLock } from "../../src/fetch/lock.ts";
import { lookUp } from "../../src/fetch/look-up.ts";
import type { LookUpOptions } from "../../src/fetch/options.ts";
import { dummy, HERE, mirrorRoutes, newKey, registryRoutes, writeMirror } from "./publish.ts";
import { serve } from "./server.ts";
import { failure, filesIn, sandbox } from "./support.ts";

const pets = (...versions: string[]) => dummy("acme/pets", versions);
const LISTING = "/mirror/registry.opentofu.org/acme/pets/1.0.0.json";

async function versionOf(wanted: string, options: LookUpOptions) {
  return readFileSync((await lookUp(wanted, options)).binary, "utf8").split(" ")[0];
}

function listing(hashes: string[] | undefined) {
  const platform = HERE.replace("-", "_");
  return {
    archives: { [platform]: { url: `terraform-provider-pets_1.0.0_${platform}.zip`, hashes } },
  };
}

test("a network mirror's token goes with its listings, and not with its zips", async () => {
  sandbox();
  await using server = await serve(mirrorRoutes(pets("1.0.0")));
  vi.stubEnv(`TF_TOKEN_${server.host}`, "hush");
  await lookUp("acme/pets", { mirror: `${server.url}/mirror/` });
  const sent = server.requests.map(({ authorization }) => authorization);
  expect(sent).toEqual(["Bearer hush", "Bearer hush", undefined]);
});

test.each([
  [[`h1:${"A".repeat(43)}=`], "fetch/wrong-hash"],
  [[`zh:${"0".repeat(64)}`], "fetch/wrong-hash"],
  [["h9:abc"], "fetch/bad-answer"],
])("a zip that a network mirror lists as %j is refused", async (hashes, code) => {
  sandbox();
  await using server = await serve({ ...mirrorRoutes(pets("1.0.0")), [LISTING]: listing(hashes) });
  expect(await failure(lookUp("acme/pets", { mirror: `${server.url}/mirror` }))).toContain(code);
  expect(existsSync(LOCK)).toBe(false);
});

test("a network mirror need list no hash, and one that lists h1: saves the download", async () => {
  sandbox();
  await using server = await serve({
    ...mirrorRoutes(pets("1.0.0")),
    [LISTING]: listing(undefined),
  });
  const mirror = `${server.url}/mirror`;
  const found = await lookUp("acme/pets", { mirror });
  server.routes[LISTING] = listing([...readLock().get(found.pin!.address)!.hashes[HERE]!]);
  rmSync(LOCK);
  expect(await lookUp("acme/pets", { mirror })).toEqual(found);
  expect(server.requests.filter(({ path }) => path.endsWith(".zip"))).toHaveLength(1);
});

test("a provider that a network mirror keeps under another host is found by that host", async () => {
  sandbox();
  await using server = await serve(mirrorRoutes(pets("1.0.0"), "registry.terraform.io"));
  const mirror = `${server.url}/mirror`;
  const address = "registry.terraform.io/acme/pets";
  expect(await failure(lookUp("acme/pets", { mirror }))).toContain(`give ${address}.`);
  expect(await lookUp(address, { mirror })).toMatchObject({ pin: { address } });
});

test.each([
  [{ "bin/terraform-provider-pets": "" }, "no file named terraform-provider-NAME"],
  [{ "terraform-provider-pets": "", "../../escaped": "" }, "leads out of its folder"],
])("a zip of %j leaves nothing in the cache", async (files, message) => {
  const { cache } = sandbox();
  writeMirror("packed", { name: "acme/pets", versions: { "1.0.0": { [HERE]: files } } });
  expect(await failure(lookUp("pets", { mirror: "packed" }))).toContain(message);
  expect(filesIn(cache)).toEqual([]);
});

test("an unpacked mirror's provider is used where it lies, with no pin, unless a range is given", async () => {
  const { cache } = sandbox();
  const mirror = "unpacked";
  writeMirror(mirror, pets("1.0.0-rc.1"), { isPacked: false });
  expect(await versionOf("pets", { mirror })).toBe("1.0.0-rc.1");
  writeMirror(mirror, pets("1.0.0", "1.1.0", "2.0.0-rc.1"), { isPacked: false });
  expect(await versionOf("pets", { mirror })).toBe("1.1.0");
  expect(await versionOf("pets@v1.0.0", { mirror })).toBe("1.0.0");
  expect([existsSync(LOCK), existsSync(cache)]).toEqual([false, false]);
  expect(await lookUp("pets@< 1.1", { mirror })).toMatchObject({ pin: { version: "1.0.0" } });
});

test.each([
  ["unpacked", { mirror: "unpacked" }],
  [".terraform/providers", {}],
])("a provider in %s that is not pinned says so, and an upgrade pins it", async (root, options) => {
  sandbox();
  writeMirror(root, pets("1.0.0"), { isPacked: false });
  const { warnings, binary } = await lookUp("pets@1.0.0", options);
  expect(warnings.map(({ code }) => code)).toEqual(["fetch/not-pinned"]);
  expect(await lookUp("pets@1.0.0", { ...options, upgrade: true })).toMatchObject({
    pin: { version: "1.0.0" },
    warnings: [],
  });
  writeFileSync(binary, "other bytes");
  expect(await failure(lookUp("pets@1.0.0", options))).toContain("fetch/changed-bytes");
});

test("another provider's zip that has strayed into a mirror's folder is passed over", async () => {
  sandbox();
  writeMirror("packed", pets("1.0.0"));
  writeMirror("packed", dummy("acme/cats", ["2.0.0"]));
  const zip = `terraform-provider-cats_2.0.0_${HERE.replace("-", "_")}.zip`;
  const owner = "packed/registry.opentofu.org/acme";
  renameSync(`${owner}/cats/${zip}`, `${owner}/pets/${zip}`);
  expect(await versionOf("acme/pets", { mirror: "packed" })).toBe("1.0.0");
});

test("a listing that its server stores compressed is read, within the same limit", async () => {
  sandbox();
  const routes = mirrorRoutes(pets("1.0.0"));
  const encoded = (bytes) => (response) =>
    response.writeHead(200, { "content-encoding": "gzip" }).end(bytes);
  await using server = await serve({
    ...routes,
    [LISTING]: encoded(gzipSync(JSON.stringify(routes[LISTING]))),
  });
  const options = { mirror: `${server.url}/mirror` };
  expect(await versionOf("acme/pets", options)).toBe("1.0.0");
  rmSync(LOCK);
  server.routes[LISTING] = encoded(gzipSync(Buffer.alloc(17 * 2 ** 20)));
  expect(await failure(lookUp("acme/pets", options))).toContain("limit of 16 MiB");
});

test("of two hosts in a folder, a name with no host means OpenTofu's", async () => {
  sandbox();
  writeMirror("packed", pets("1.0.0"));
  writeMirror("packed", pets("2.0.0"), { host: "other.test" });
  expect(await versionOf("acme/pets", { mirror: "packed" })).toBe("1.0.0");
  expect(await versionOf("other.test/acme/pets", { mirror: "packed" })).toBe("2.0.0");
});

test.each<[string, LookUpOptions, string]>([
  ["pets", {}, "2.0.0-rc.1"],
  ["acme/pets@~> 1.0", {}, "1.0.0"],
  ["acme/pets", { mirror: "." }, "2.0.0-rc.1"],
  ["acme/pets@~> 1.1", {}, "1.1.0"],
  ["acme/pets", { upgrade: true }, "1.1.0"],
  ["acme/pets", { platforms: "all" }, "1.1.0"],
])("beside what `tofu init` installed, %s with %j gives %s", async (wanted, options, version) => {
  sandbox();
  await using server = await serve(await registryRoutes(pets("1.0.0", "1.1.0"), await newKey()));
  writeMirror(".terraform/providers", pets("1.0.0", "2.0.0-rc.1"), { isPacked: false });
  expect(await versionOf(wanted, { ...options, registry: server.url })).toBe(version);
  const isDownloaded = version === "1.1.0";
  expect([existsSync(LOCK), server.requests.length > 0]).toEqual([isDownloaded, isDownloaded]);
  if (isDownloaded) expect(await versionOf("acme/pets", { registry: server.url })).toBe(version);
});

test("with a mirror, a provider that it lacks is not sought in the registry", async () => {
  sandbox();
  await using server = await serve();
  const error = await failure(lookUp("acme/pets", { mirror: ".", registry: server.url }));
  expect([error, server.requests]).toEqual([expect.stringContaining("There is no provider"), []]);
});
