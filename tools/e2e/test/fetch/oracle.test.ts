import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { toolchain } from "@corbel-tools/toolchain";
import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { readLock } from "../../../../packages/build/src/fetch/lock.ts";
import { lookUp } from "../../../../packages/build/src/fetch/look-up.ts";
import type { LookUpOptions } from "../../../../packages/build/src/fetch/options.ts";
import { attempt, scratchFolder, writeFiles } from "../../src/index.ts";
import {
  dummy,
  HERE,
  loopbackCertificate,
  mirrorRoutes,
  newKey,
  registryRoutes,
  serve,
  writeMirror,
  zipOf,
} from "./support.ts";

const FETCHED = [HERE, "windows-arm64"];
const PUBLISHED = [...FETCHED, "freebsd-386"];

/** In the order of their bytes these differ from the order of their UTF-16, or of any language. */
const MORE_FILES = { "docs/": "", "docs/a.md": "a", "docs-b": "b", Zed: "", ｚ: "c", "😀": "d" };

const numbers = (minLength: number) =>
  fc
    .array(fc.constantFrom(0, 1, 2, 10), { minLength, maxLength: 3 })
    .map((parts) => parts.join("."));
const suffix = fc.constantFrom("", "", "", "", "", "-beta", "-rc.2", "-rc.10", "+build.1");
const version = fc.tuple(numbers(3), suffix).map((parts) => parts.join(""));
const operator = fc.constantFrom("", "=", "!= ", "< ", "<=", "> ", ">= ", ">=", "~> ", "~>", "~> ");

/** Bounds are mostly published versions or their first parts, since that is where choices turn. */
const generated = fc
  .uniqueArray(
    version.filter((one) => !one.startsWith("0.0.0")),
    { minLength: 4, maxLength: 8, selector: (one) => one.split("+")[0] },
  )
  .chain((versions) => {
    const near = fc
      .tuple(fc.constantFrom(...versions), fc.constantFrom(1, 2, 9, 9))
      .map(([one, parts]) => one.split(".").slice(0, parts).join("."));
    const bound = fc.oneof({ arbitrary: near, weight: 4 }, numbers(1));
    const term = fc.tuple(operator, bound).map((parts) => parts.join(""));
    const terms = fc.oneof(
      term,
      fc.array(term, { maxLength: 3 }).map((all) => all.join(", ")),
    );
    return terms.map((constraint) => ({ versions, constraint }));
  });

const PRERELEASES = ["1.0.0-beta", "1.0.0-rc.2", "1.0.0-rc.10", "0.9.0"];
const cases = [
  ...fc.sample(generated),
  ...["1.0.0-rc.10, > 1.0.0-rc.2", "1.0.0-beta, > 1.0.0-alpha.1", "1.0.0-rc.2, ~> 0.9", ""].map(
    (constraint) => ({ versions: PRERELEASES, constraint }),
  ),
].map(({ versions, constraint }, at) => ({
  type: `p${at}`,
  constraint,
  provider: dummy(`acme/p${at}`, versions, PUBLISHED, MORE_FILES),
}));

const key = await newKey();
const { tls, trust } = await loopbackCertificate();
const [packed, unpacked] = [scratchFolder(), scratchFolder()];
// OpenTofu speaks only https, and this process cannot be given another certificate to trust.
const secure = await serve({}, tls);
const plain = await serve(secure.routes);
afterAll(() => Promise.all([secure, plain].map((server) => server[Symbol.asyncDispose]())));
for (const { provider } of cases) {
  Object.assign(secure.routes, await registryRoutes(provider, key));
}
// One function chooses for every source, so the mirrors are given fewer cases.
const mirrored = cases.slice(-cases.length / 3);
for (const { provider } of mirrored) {
  Object.assign(secure.routes, mirrorRoutes(provider));
  writeMirror(packed, provider);
  writeMirror(unpacked, provider, { isPacked: false });
}

type Wanted = readonly { type: string; constraint: string }[];
type Locked = Record<string, { version: string; hashes: string[] }>;

async function tofu(wanted: Wanted, host: string, args: string[]) {
  const folder = scratchFolder();
  const required = wanted.map(({ type, constraint }) => [
    type,
    { source: `${host}/acme/${type}`, version: constraint || undefined },
  ]);
  writeFiles(folder, {
    "main.tf.json": JSON.stringify({
      terraform: { required_providers: Object.fromEntries(required) },
    }),
    tofurc: "",
  });
  const [command = "", ...rest] = args;
  const platforms = FETCHED.map((one) => `-platform=${one.replace("-", "_")}`);
  const result = await attempt(
    toolchain.tofu,
    ["providers", command, "-no-color", ...platforms, ...rest],
    { cwd: folder, env: { ...trust, TF_CLI_CONFIG_FILE: join(folder, "tofurc") } },
  );
  return { ...result, folder, stderr: result.stderr.replace(/\s+/g, " ") };
}

/** OpenTofu writes no lock if any constraint is unmet, so those are left out of a second run. */
async function lockedByTofu(wanted: Wanted, host: string, flags: string[]): Promise<Locked> {
  const { status, stderr, folder } = await tofu(wanted, host, ["lock", ...flags]);
  if (status !== 0) {
    const met = wanted.filter(({ type }) => !stderr.includes(`/${type}: no available releases`));
    expect(met.length, stderr).toBeLessThan(wanted.length);
    return lockedByTofu(met, host, flags);
  }
  const text = readFileSync(join(folder, ".terraform.lock.hcl"), "utf8");
  const blocks = text.matchAll(/\/(\w+)" \{\s+version\s+= "(.+?)"(.*?)^\}/gms);
  return Object.fromEntries(
    Array.from(blocks, ([, type, version, rest]) => [
      type,
      { version, hashes: rest!.match(/(h1|zh):[^"]+/g)!.sort() },
    ]),
  );
}

async function lockedByUs(wanted: Wanted, options: LookUpOptions, host = "registry.opentofu.org") {
  process.chdir(scratchFolder());
  vi.stubEnv("CORBEL_CACHE_DIR", scratchFolder());
  for (const { type, constraint } of wanted) {
    // The range changes no choice. It has an unpacked mirror's provider pinned, as the others are.
    const name = `${host}/acme/${type}@${constraint || ">= 0"}`;
    await lookUp(name, { ...options, platforms: FETCHED }).catch((error) => {
      expect(error.message).toMatch(/^There is no version/);
    });
  }
  return Object.fromEntries(
    Array.from(readLock(), ([address, { version, hashes }]) => [
      address.split("/")[2]!,
      { version, hashes: Object.values(hashes).flat().sort() },
    ]),
  );
}

// An unpacked mirror's provider is not pinned for an exact version.
const ranges = mirrored.filter(({ constraint }) => !/(^|, )=?\d/.test(constraint));

test.each<[string, Wanted, string[], LookUpOptions]>([
  ["a signed registry", cases, [], { registry: plain.url }],
  [
    "a network mirror",
    mirrored,
    [`-net-mirror=${secure.url}/mirror/`],
    { mirror: `${plain.url}/mirror` },
  ],
  ["a packed folder mirror", mirrored, [`-fs-mirror=${packed}`], { mirror: packed }],
  ["an unpacked folder mirror", ranges, [`-fs-mirror=${unpacked}`], { mirror: unpacked }],
])(
  "from %s we lock the versions and hashes that OpenTofu does",
  async (_name, wanted, flags, ours) => {
    const host = flags.length === 0 ? secure.host : "registry.opentofu.org";
    const expected = await lockedByTofu(wanted, host, flags);
    expect(await lockedByUs(wanted, ours)).toEqual(expected);
    const share = Object.keys(expected).length / wanted.length;
    expect(share > 0.4 && share < 1, `${share} of the constraints are met`).toBe(true);
  },
);

test("what `tofu providers mirror` writes serves as either kind of mirror", async () => {
  const wanted = cases.slice(-1);
  const mirror = scratchFolder();
  expect(await tofu(wanted, secure.host, ["mirror", mirror])).toMatchObject({ status: 0 });
  const folder = `${secure.host}/acme/${wanted[0]!.type}`;
  for (const file of readdirSync(join(mirror, folder))) {
    plain.routes[`/copied/${folder}/${file}`] = readFileSync(join(mirror, folder, file));
  }
  const expected = await lockedByTofu(wanted, secure.host, [`-fs-mirror=${mirror}`]);
  expect(await lockedByUs(wanted, { mirror }, secure.host)).toEqual(expected);
  expect(await lockedByUs(wanted, { mirror: `${plain.url}/copied` }, secure.host)).toEqual(
    expected,
  );
});

test("OpenTofu and we both refuse a changed zip, a changed sums file and a wrong key", async () => {
  const { routes } = secure;
  const publish = async (type: string, listed = key) =>
    Object.assign(
      routes,
      await registryRoutes(dummy(`acme/${type}`, ["1.0.0"], FETCHED), key, [listed]),
    );
  await Promise.all([publish("zip"), publish("sums"), publish("key", await newKey())]);
  const zip = Object.keys(routes).find((path) => /^\/files\/acme\/zip\/.*\.zip$/.test(path))!;
  routes[zip] = zipOf({ "terraform-provider-zip": "changed" });
  routes["/files/acme/sums/1.0.0/SUMS"] += `${"0".repeat(64)}  more.zip\n`;

  process.chdir(scratchFolder());
  vi.stubEnv("CORBEL_CACHE_DIR", scratchFolder());
  for (const [type, theirs, code] of [
    ["zip", "incorrect checksum", "fetch/wrong-hash"],
    ["sums", "not signed with a valid signing key", "fetch/bad-signature"],
    ["key", "not signed with a valid signing key", "fetch/bad-signature"],
  ] as const) {
    expect((await tofu([{ type, constraint: "" }], secure.host, ["lock"])).stderr).toContain(
      theirs,
    );
    await expect(lookUp(`acme/${type}`, { registry: plain.url })).rejects.toMatchObject({
      diagnostics: [{ code }],
    });
  }
});
