import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { repositoryRoot, terraformProvider, toolchain } from "@corbel-tools/toolchain";
import { beforeAll, expect, test } from "vitest";
import { corbel, createStack, loadSdk, run, scratchFolder, writeFiles } from "../../src/index.ts";
import { startPostgres } from "./servers.ts";
import { each, perform } from "./support.ts";

const NAMES = ["random", "tls", "postgresql"] as const;
const official = (name: string) => join(toolchain.corpus, "providers", `${name}.json`);

let project: string;
beforeAll(async () => {
  project = scratchFolder();
  for (const name of NAMES) {
    const [binary, config] = [terraformProvider(name), join(project, `${name}.yaml`)];
    await corbel(["overrides", binary, "--match", official(name), "--out", config]);
    const out = join(project, name);
    await corbel(["bridge", binary, "--config", config, "--out", out, "--language", "nodejs"]);
  }
});

test.each(NAMES)("a short file leaves no breaking change from the official %s", async (name) => {
  const report = await corbel(["diff", official(name), join(project, name, "schema.json")]);
  expect(report).toContain("No breaking changes.");
  expect(readFileSync(join(project, `${name}.yaml`), "utf8").split("\n").length).toBeLessThan(30);
});

const program = (from: (name: string) => string) => `
import * as random from ${JSON.stringify(from("random"))};
import * as tls from ${JSON.stringify(from("tls"))};

export async function deploy() {
  const args: random.RandomPasswordArgs = { length: 20, special: false, minUpper: 2 };
  const password = new random.RandomPassword("password", args);
  const pet = new random.RandomPet("pet", { length: 2, keepers: { a_b: "c" } });
  const id = new random.RandomId("id", { byteLength: 4 });
  const number = new random.RandomInteger("number", { min: 24, max: 48 });
  const shuffle = new random.RandomShuffle("shuffle", { inputs: ["a", "b"], resultCount: 1 });
  const provider = new tls.Provider("provider", { proxy: { fromEnv: false } });
  const key = new tls.PrivateKey("key", { algorithm: "ECDSA", ecdsaCurve: "P256" }, { provider });
  const subject: tls.types.input.SelfSignedCertSubject = { commonName: pet.id, streetAddresses: ["1 Main St"] };
  const terms = { validityPeriodHours: number.result, allowedUses: ["cert_signing"] };
  const { privateKeyPem } = key;
  const ca = new tls.SelfSignedCert("ca", { ...terms, privateKeyPem, subject, isCaCertificate: true });
  const request = new tls.CertRequest("request", { privateKeyPem, subject: { commonName: "leaf" } });
  const cert = new tls.LocallySignedCert("cert", {
    ...terms,
    certRequestPem: request.certRequestPem,
    caPrivateKeyPem: privateKeyPem,
    caCertPem: ca.certPem,
  });
  const read = tls.getCertificateOutput({ content: cert.certPem });
  return {
    password: password.result,
    pet: ca.subject.apply((one) => one?.commonName),
    hex: id.hex,
    picked: shuffle.results.apply((all) => all.length),
    cert: cert.certPem,
    version: read.certificates[0].version.apply((version) => version + 0),
    algorithm: tls.getPublicKeyOutput({ privateKeyPem }).algorithm,
  };
}
`;

test("a program for @pulumi/random and @pulumi/tls needs only its imports changed", async () => {
  writeFiles(project, {
    "theirs.ts": program((name) => join(toolchain.publishedSdks, "node_modules/@pulumi", name)),
    "ours.ts": program((name) => `./${name}/sdk/nodejs`),
    "package.json": "{}",
  });
  const options = "--ignoreConfig --strict --skipLibCheck --module node16 --target es2022";
  const tsc = join(repositoryRoot, "node_modules/.bin/tsc");
  await run(tsc, [...options.split(" "), "theirs.ts", "ours.ts"], { cwd: project });
  const { deploy } = createRequire(import.meta.url)(join(project, "ours.js"));
  const { stack } = await createStack([join(project, "random"), join(project, "tls")]);

  const { steps, outputs } = await perform(stack, "up", deploy);
  expect(steps).toMatchObject(each("create", "password pet id number shuffle key ca request cert"));
  expect(outputs).toMatchObject({
    password: expect.stringMatching(/^[A-Za-z0-9]{20}$/),
    hex: expect.stringMatching(/^[0-9a-f]{8}$/),
    picked: 1,
    version: 3,
    algorithm: "ECDSA",
  });
  expect(new X509Certificate(outputs.cert).issuer).toContain(`CN=${outputs.pet}`);
  expect((await perform(stack, "preview", deploy)).steps).toEqual({});
});

test("postgresql serves a deprecated token, and leaves it without a replacement", async () => {
  const { host, port, sql } = await startPostgres("pw");
  const sdk = loadSdk<any>(join(project, "postgresql"));
  const { stack } = await createStack([join(project, "postgresql")]);
  const deploy = (type: string) => async () => {
    const settings = { host, port, username: "postgres", password: "pw", sslmode: "disable" };
    const provider = new sdk.Provider("server", settings);
    const role = new sdk.Role("role", { connectionLimit: 3 }, { provider });
    const grant = { database: "postgres", owner: "postgres", objectType: "table" };
    new sdk[type]("grant", { ...grant, role: role.name, privileges: ["SELECT"] }, { provider });
    return { id: role.id, name: role.name };
  };
  const { outputs } = await perform(stack, "up", deploy("DefaultPrivileg"));
  expect(outputs.id).toBe(outputs.name);
  expect(sql("select count(*) from pg_default_acl")).toBe("1");
  expect((await perform(stack, "preview", deploy("DefaultPrivileges"))).steps).toEqual({});
});
