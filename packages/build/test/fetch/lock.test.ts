import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LOCK, readLock, writePin } from "../../src/fetch/lock.ts";
import { lookUp } from "../../src/fetch/look-up.ts";
import {
  dummy,
  HERE,
  mirrorRoutes,
  newKey,
  registryRoutes,
  signature,
  writeMirror,
} from "./publish.ts";
import { serve } from "./server.ts";
import { failure, sandbox } from "./support.ts";

const ADDRESS = "registry.opentofu.org/acme/pets";
const FORMAT_1 = readFileSync(join(import.meta.dirname, "fixtures/lock-format-1.json"), "utf8");
const PIN = { version: "1.0.0", hashes: { "linux-amd64": [`zh:${"0".repeat(64)}`] } };

const key = await newKey();
const PLATFORMS = [HERE, "windows-arm64"];
const pets = (versions: string[], more = {}) => dummy("acme/pets", versions, PLATFORMS, more);
const lockText = () => readFileSync(LOCK, "utf8");

/** Publishes a provider in every way, and gives the options that choose each. */
async function publisher() {
  const server = await serve();
  return {
    ...server,
    ways: {
      registry: { registry: server.url },
      "network mirror": { mirror: `${server.url}/mirror` },
      "packed mirror": { mirror: "packed" },
      "unpacked mirror": { mirror: "unpacked" },
    },
    async publish(provider: ReturnType<typeof pets>) {
      Object.assign(server.routes, await registryRoutes(provider, key), mirrorRoutes(provider));
      writeMirror("packed", provider);
      writeMirror("unpacked", provider, { isPacked: false });
    },
  };
}

const WAYS = ["registry", "network mirror", "packed mirror", "unpacked mirror"] as const;

test.each(WAYS)("a pin from the %s holds until --upgrade moves it", async (way) => {
  sandbox();
  await using host = await publisher();
  const fetch = async (constraint: string, upgrade = false) => {
    const { binary } = await lookUp(`acme/pets${constraint}`, { ...host.ways[way], upgrade });
    return readFileSync(binary, "utf8").split(" ")[0];
  };
  await host.publish(pets(["1.0.0"]));
  expect(await fetch("@~> 1.0")).toBe("1.0.0");
  const before = lockText();

  await host.publish(pets(["1.0.0", "1.1.0", "2.0.0"]));
  expect([await fetch("@~> 1.0"), await fetch("")]).toEqual(["1.0.0", "1.0.0"]);
  expect(await failure(fetch("@>= 1.1"))).toMatch(/corbel.lock.json pins .* 1.0.0, .*--upgrade/);
  expect(lockText()).toBe(before);

  expect(await fetch("@~> 1.0", true)).toBe("1.1.0");
  expect(await fetch("")).toBe("1.1.0");
});

test.each(WAYS)("bytes that the %s has changed are refused, even by --upgrade", async (way) => {
  const { cache } = sandbox();
  await using host = await publisher();
  await host.publish(pets(["1.0.0"]));
  await lookUp("acme/pets@< 2", host.ways[way]);
  const before = lockText();
  rmSync(cache, { recursive: true, force: true });

  await host.publish(pets(["1.0.0"], { LICENSE: "changed" }));
  for (const upgrade of [false, true]) {
    const error = await failure(lookUp("acme/pets", { ...host.ways[way], upgrade }));
    expect(error).toMatch(/^fetch\/changed-bytes: .* but corbel.lock.json pins/);
  }
  expect([lockText(), existsSync(join(cache, "providers"))]).toEqual([before, false]);
});

test("a zip that changes under the same checksums is refused by the lock too", async () => {
  const { cache } = sandbox();
  await using host = await publisher();
  await host.publish(pets(["1.0.0"]));
  await lookUp("acme/pets", host.ways.registry);
  rmSync(cache, { recursive: true });
  for (const path of Object.keys(host.routes)) if (path.endsWith(".zip")) host.routes[path] = "x";
  expect(await failure(lookUp("acme/pets", host.ways.registry))).toContain(`${LOCK} pins zh:`);
});

test("a registry's pin covers the platforms that were not fetched, from any source", async () => {
  sandbox();
  await using host = await publisher();
  const provider = pets(["1.0.0"]);
  await host.publish(provider);
  await lookUp("acme/pets", host.ways.registry);
  const windows = (way: (typeof WAYS)[number]) =>
    lookUp("acme/pets", { ...host.ways[way], platforms: ["windows-arm64"] });

  provider.versions["1.0.0"]!["windows-arm64"]!.LICENSE = "changed";
  await host.publish(provider);
  expect(await failure(windows("registry"))).toMatch(/changed-bytes: .* for windows-arm64/);
  expect(await failure(windows("packed mirror"))).toMatch(/changed-bytes: .* for windows-arm64/);
  expect(await failure(windows("unpacked mirror"))).toContain("fetch/unpacked-pin");

  await host.publish(pets(["1.0.0"]));
  expect((await windows("network mirror")).warnings).toEqual([]);
  expect((await windows("unpacked mirror")).warnings).toEqual([]);
});

test("a platform that a mirror's pin lacks is added, with a warning", async () => {
  sandbox();
  writeMirror("packed", pets(["1.0.0"]));
  await lookUp("acme/pets", { mirror: "packed" });
  const { warnings } = await lookUp("acme/pets", { mirror: "packed", platforms: PLATFORMS });
  expect(warnings.map(({ code }) => code)).toEqual(["fetch/new-platform"]);
  expect(Object.keys(readLock().get(ADDRESS)!.hashes)).toEqual(PLATFORMS);
});

test("a provider that was changed in the cache is fetched again", async () => {
  sandbox();
  await using host = await publisher();
  await host.publish(pets(["1.0.0"]));
  writeFileSync((await lookUp("acme/pets", host.ways.registry)).binary, "changed");
  const { binary } = await lookUp("acme/pets", host.ways.registry);
  expect(readFileSync(binary, "utf8")).toBe(`1.0.0 ${HERE}`);
});

test("a lock of format 1 is read, and is written back as it was", async () => {
  sandbox();
  writeFileSync(LOCK, FORMAT_1);
  const pin = readLock().get(ADDRESS)!;
  rmSync(LOCK);
  await writePin(ADDRESS, pin);
  expect(JSON.stringify(JSON.parse(lockText()))).toBe(JSON.stringify(JSON.parse(FORMAT_1)));
});

test("a lock that Windows saved is left alone while it has nothing to gain", async () => {
  sandbox();
  const saved = `\ufeff${FORMAT_1.replaceAll("\n", "\r\n")}`;
  writeFileSync(LOCK, saved);
  await writePin(ADDRESS, readLock().get(ADDRESS)!);
  expect(lockText()).toBe(saved);
});

test("a write waits for another run's, keeps its pin, and outlasts one that died", async () => {
  sandbox();
  writeFileSync(`${LOCK}.tmp`, "");
  const writing = writePin("a.test/b/c", PIN);
  writeFileSync(LOCK, FORMAT_1);
  utimesSync(`${LOCK}.tmp`, 0, 0);
  await writing;
  expect([...readLock().keys()]).toEqual(["a.test/b/c", ADDRESS]);
  expect(existsSync(`${LOCK}.tmp`)).toBe(false);
});

test.each([
  ['"format": 1', '"format": 2', "Upgrade Corbel", 2],
  ['"format": 1,', '"format": 1,\n=======', "", 3],
  ['"providers"', '"provider"', 'Did you mean "providers"?', 3],
  ["acme/pets", "acme/Pets", "lower case", 4],
  ['"1.0.0"', '"../1.0.0"', "a version", 5],
  ["linux-amd64", "linux_amd64", "a platform", 7],
  ["h1:", "h2:", "a list of h1: and zh: hashes", 7],
])("a lock with %s changed to %s is refused at its line", async (from, to, message, line) => {
  sandbox();
  writeFileSync(LOCK, FORMAT_1.replace(from, to));
  await expect(writePin("a.test/b/c", PIN)).rejects.toMatchObject({
    diagnostics: [{ location: { file: LOCK, line } }],
  });
  expect(await failure(writePin("a.test/b/c", PIN))).toContain(message);
  expect(lockText()).toBe(FORMAT_1.replace(from, to));
});

test.each<[string, { mirror?: string }]>([
  ["pets", {}],
  ["acme/pets", { mirror: "empty" }],
])("what `tofu init` installed must match the lock, as %s with %j", async (name, options) => {
  sandbox();
  mkdirSync("empty");
  writeMirror("packed", pets(["1.0.0"]));
  await lookUp("acme/pets", { mirror: "packed" });

  writeMirror(".terraform/providers", pets(["1.0.0", "2.0.0"]), { isPacked: false });
  expect((await lookUp(name, options)).pin?.version).toBe("1.0.0");
  writeMirror(".terraform/providers", pets(["1.0.0"], { LICENSE: "changed" }), { isPacked: false });
  expect(await failure(lookUp(name, options))).toContain("fetch/changed-bytes");
});

test.each([true, false])(
  "another host's copy does not escape a pin (packed: %s)",
  async (isPacked) => {
    sandbox();
    writeMirror("packed", pets(["1.0.0"]));
    await lookUp("acme/pets", { mirror: "packed" });
    writeMirror("other", pets(["2.0.0"]), { isPacked, host: "other.test" });
    expect(await failure(lookUp("acme/pets", { mirror: "other" }))).toContain(
      `${LOCK} pins ${ADDRESS}, but`,
    );
    const { binary } = await lookUp("other.test/acme/pets", { mirror: "other" });
    expect(readFileSync(binary, "utf8")).toBe(`2.0.0 ${HERE}`);
  },
);

/** Replaces the lock after a run has read it, as another run would. */
const meanwhile = (text: string) => (step: string) => {
  if (step.startsWith("Fetching")) writeFileSync(LOCK, text);
};

test.each([
  ["moved", pets(["1.1.0"]), true],
  ["first set", pets(["1.1.0"]), false],
  ["set to other bytes", pets(["1.0.0"], { LICENSE: "changed" }), false],
])("a pin that another run has %s meanwhile is kept", async (_name, theirs, wasPinned) => {
  sandbox();
  writeMirror("theirs", theirs);
  await lookUp("acme/pets", { mirror: "theirs" });
  const kept = lockText();
  rmSync(LOCK);
  writeMirror("ours", pets(["1.0.0"]));
  if (wasPinned) await lookUp("acme/pets", { mirror: "ours" });

  const run = lookUp("acme/pets", { mirror: "ours", onProgress: meanwhile(kept) });
  expect(await failure(run)).toContain("fetch/pin-moved");
  expect(lockText()).toBe(kept);
});

test("a run that is served from the cache never writes a pin with no hashes", async () => {
  sandbox();
  await using host = await publisher();
  await host.publish(pets(["1.0.0"]));
  await lookUp("acme/pets", host.ways.registry);
  const before = lockText();
  const onProgress = meanwhile('{ "format": 1, "providers": {} }');
  await lookUp("acme/pets", { ...host.ways.registry, onProgress });
  expect(lockText()).toBe(before);
});

test("of a registry's checksums, only this provider's are pinned, in a form that can be read", async () => {
  sandbox();
  await using host = await publisher();
  await host.publish(pets(["1.0.0"]));
  const path = "/files/acme/pets/1.0.0/SUMS";
  const sums = `${host.routes[path]}${"1".repeat(64)}  terraform-provider-toys_1.0.0_windows_arm64.zip
${"2".repeat(64)}  terraform-provider-Pets_1.0.0_FreeBSD_amd64.zip\n`;
  Object.assign(host.routes, { [path]: sums, [`${path}.sig`]: await signature(sums, key) });
  await lookUp("acme/pets", host.ways.registry);
  expect(readLock().get(ADDRESS)!.hashes["freebsd-amd64"]).toEqual([`zh:${"2".repeat(64)}`]);
  const { others } = await lookUp("acme/pets", { ...host.ways.registry, platforms: PLATFORMS });
  expect([...others.keys()]).toEqual(["windows-arm64"]);
});
