import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { reformatKey } from "openpgp";
import { expect, test, vi } from "vitest";
import { fetchProvider } from "../../src/fetch/fetch-provider.ts";
import { lookUp } from "../../src/fetch/look-up.ts";
import { registrySource } from "../../src/fetch/registry.ts";
import { parseConstraint } from "../../src/fetch/versions.ts";
import { dummy, HERE, newKey, registryRoutes, signature, zipOf } from "./publish.ts";
import { type Route, serve, status } from "./server.ts";
import { failure, sandbox, sha256 } from "./support.ts";

const LONG_AGO = new Date("2020-01-01");
const [key, otherKey] = [await newKey({ date: LONG_AGO }), await newKey()];
const pets = dummy("acme/pets", ["1.2.0", "1.10.0", "2.0.0-rc.1"], [HERE, "windows-arm64"]);

const FILES = "/files/acme/pets/1.10.0";
const FILENAME = `terraform-provider-pets_1.10.0_${HERE.replace("-", "_")}.zip`;
const DOCUMENT = `/v1/acme/pets/1.10.0/download/${HERE.replace("-", "/")}`;
const CHANGED = zipOf({ "terraform-provider-pets": "changed" });

type Routes = Record<string, Route>;
const amend = (routes: Routes, path: string, change: object) => {
  routes[path] = { ...(routes[path] as object), ...change };
};

const fromPrivate = (url: string) =>
  fetchProvider(registrySource("private.test/acme/pets", new URL(url)), parseConstraint(""), {
    usesLock: true,
  });

test("the newest release is fetched, and a second run asks the registry nothing", async () => {
  sandbox();
  await using server = await serve(await registryRoutes(pets, key, [otherKey, key]));
  const found = await lookUp("Acme/Pets", { registry: server.url });
  expect(readFileSync(found.binary, "utf8")).toBe(`1.10.0 ${HERE}`);
  expect(found).toMatchObject({
    pin: { address: "registry.opentofu.org/acme/pets" },
    warnings: [],
  });
  server.requests.length = 0;
  expect(await lookUp("acme/pets@~> 1.2", { registry: server.url })).toEqual(found);
  expect(server.requests).toEqual([]);
});

test("another project takes the zip from the cache", async () => {
  sandbox();
  await using server = await serve(await registryRoutes(pets, key));
  const found = await fromPrivate(server.url);
  rmSync("corbel.lock.json");
  expect(await fromPrivate(server.url)).toEqual(found);
  expect(server.requests.filter(({ path }) => path.endsWith(".zip"))).toHaveLength(1);
});

test.each<[string, (routes: Routes) => unknown, string]>([
  ["a changed zip", (routes) => (routes[`${FILES}/${FILENAME}`] = CHANGED), "wrong-hash"],
  [
    "a changed zip, with its hash in the registry's answer",
    (routes) => {
      routes[`${FILES}/${FILENAME}`] = CHANGED;
      amend(routes, DOCUMENT, { shasum: sha256(CHANGED) });
    },
    "wrong-hash",
  ],
  [
    "a changed zip, with changed checksums",
    (routes) => {
      routes[`${FILES}/${FILENAME}`] = CHANGED;
      routes[`${FILES}/SUMS`] = `${sha256(CHANGED)}  ${FILENAME}\n`;
      amend(routes, DOCUMENT, { shasum: sha256(CHANGED) });
    },
    "bad-signature",
  ],
  [
    "another key's signature",
    async (routes) => {
      routes[`${FILES}/SUMS.sig`] = await signature(String(routes[`${FILES}/SUMS`]), otherKey);
    },
    "bad-signature: .* not made with a key that the registry lists",
  ],
  ["an empty signature", (routes) => (routes[`${FILES}/SUMS.sig`] = ""), "bad-signature"],
  ["no signature", (routes) => delete routes[`${FILES}/SUMS.sig`], "request-failed: .*404"],
  ["no key", (routes) => amend(routes, DOCUMENT, { signing_keys: null }), "bad-signature"],
  [
    "a revoked key",
    async (routes) => {
      const ascii_armor = (await key.revoke()).toPublic().armor();
      amend(routes, DOCUMENT, { signing_keys: { gpg_public_keys: [{ ascii_armor }] } });
    },
    "bad-signature: .*revoked",
  ],
  ["an unlisted file", (routes) => amend(routes, DOCUMENT, { filename: "a" }), "bad-answer"],
  ["another platform", (routes) => amend(routes, DOCUMENT, { os: "plan9" }), "bad-answer"],
  ["an old protocol", (routes) => amend(routes, DOCUMENT, { protocols: ["4"] }), "bad-answer"],
  ["no URL", (routes) => amend(routes, DOCUMENT, { download_url: null }), "bad-answer"],
  ["a login page", (routes) => (routes[DOCUMENT] = "<html>"), "bad-answer: .*not JSON"],
])("%s is refused, and nothing is pinned or unpacked", async (_name, change, message) => {
  const { cache } = sandbox();
  await using server = await serve(await registryRoutes(pets, key));
  await change(server.routes);
  expect(await failure(fromPrivate(server.url))).toMatch(new RegExp(`^fetch/${message}`));
  expect([existsSync("corbel.lock.json"), existsSync(join(cache, "providers"))]).not.toContain(
    true,
  );
});

const expired = await newKey({ date: LONG_AGO, keyExpirationTime: 3600 });
const { privateKey: renewed } = await reformatKey({
  privateKey: expired,
  userIDs: [{ name: "Test key" }],
  format: "object",
});

test.each([
  ["no key on OpenTofu's registry", [], ["fetch/unsigned"]],
  ["a key that has since expired", [expired], ["fetch/expired-key"]],
  ["a key that has since been renewed", [renewed], []],
])("%s is accepted", async (_name, listed, codes) => {
  sandbox();
  await using server = await serve(await registryRoutes(pets, expired, listed));
  const platforms = ["windows-arm64"];
  const { warnings } = await lookUp("acme/pets", { registry: server.url, platforms });
  expect(warnings.map(({ code }) => code)).toEqual(codes);
});

test("a token goes with the registry's own requests, and never with a file", async () => {
  sandbox();
  await using server = await serve(await registryRoutes(pets, key));
  vi.stubEnv(`TF_TOKEN_${server.host.replaceAll(".", "_")}`, "hush");
  await fromPrivate(server.url);
  expect(server.requests.map(({ path, authorization }) => [path, authorization])).toEqual([
    ["/.well-known/terraform.json", "Bearer hush"],
    ["/v1/acme/pets/versions", "Bearer hush"],
    [DOCUMENT, "Bearer hush"],
    [`${FILES}/SUMS`, undefined],
    [`${FILES}/SUMS.sig`, undefined],
    [`${FILES}/${FILENAME}`, undefined],
  ]);
});

test.each<[string, (url: string) => Route, boolean]>([
  ["names", (url) => ({ "providers.v1": `${url}/v1` }), true],
  ["redirects to", (url) => status(302, { location: `${url}/.well-known/terraform.json` }), false],
])(
  "the token goes to a host that the registry names, and no other: it %s one",
  async (_name, discovery, isSent) => {
    sandbox();
    await using other = await serve(await registryRoutes(pets, key));
    await using server = await serve({ "/.well-known/terraform.json": discovery(other.url) });
    vi.stubEnv(`TF_TOKEN_${server.host}`, "hush");
    await fromPrivate(server.url);
    expect(other.requests.some(({ authorization }) => authorization)).toBe(isSent);
  },
);

test("a refused token is named by its variable, and is not shown", async () => {
  sandbox();
  await using server = await serve({ "/.well-known/terraform.json": status(401) });
  const variable = `TF_TOKEN_${server.host.replaceAll(".", "_")}`;
  expect(await failure(fromPrivate(server.url))).toContain(`If it needs a token, set ${variable}`);
  for (const token of ["hush", "hush\nhush"]) {
    vi.stubEnv(variable, token);
    expect(await failure(fromPrivate(server.url))).not.toContain("hush");
  }
});

test.each([
  ["acme/cats", "There is no provider acme/cats in registry.opentofu.org."],
  ["acme/pets@>= 2", "only 2.0.0-rc.1, 1.10.0, 1.2.0. A pre-release must be named exactly."],
  ["acme/pets@^1.2", '"^1.2" is not a version constraint'],
  ["acme/terraform-provider-pets", "such as acme/pets"],
  ["pets", "give its namespace too"],
])("%s is explained", async (wanted, message) => {
  sandbox();
  await using server = await serve(await registryRoutes(pets, key));
  expect(await failure(lookUp(wanted, { registry: server.url }))).toContain(message);
});

test("a registry's notice is passed on, and a host with no registry is named", async () => {
  sandbox();
  await using server = await serve();
  expect(await failure(fromPrivate(server.url))).toContain(`${server.host} is not a registry`);
  Object.assign(server.routes, await registryRoutes(pets, key));
  amend(server.routes, "/v1/acme/pets/versions", { warnings: ["It has moved."] });
  expect((await fromPrivate(server.url)).warnings[0]?.message).toContain("It has moved.");
});

test("a platform that is not published is a warning under all, and an error by name", async () => {
  sandbox();
  await using server = await serve(await registryRoutes(pets, key));
  const fetch = (platforms: string[] | "all") =>
    lookUp("acme/pets", { registry: server.url, platforms });
  expect(await failure(fetch(["windows-amd64"]))).toContain("has no binary for windows-amd64");
  expect(await failure(fetch(["windows_arm64"]))).toContain("is none of the platforms");
  const { others, warnings } = await fetch("all");
  expect([...others].map(([platform, file]) => [platform, readFileSync(file, "utf8")])).toEqual([
    ["windows-arm64", "1.10.0 windows-arm64"],
  ]);
  expect(warnings).toMatchObject([{ message: expect.stringMatching(/, windows-amd64\.$/) }]);
});
