import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { goProgram, toolchain } from "@corbel-tools/toolchain";
import { beforeAll, expect, test } from "vitest";
import { corbel, createStack, loadSdk, scratchFolder } from "../../src/index.ts";
import { startPostgres } from "./servers.ts";
import { type Bridged, bridged, perform, resourcesIn } from "./support.ts";
import { providerForUpstream, upstreamSchema } from "./upstream.ts";

let random: Bridged;
let tls: Bridged;

beforeAll(async () => {
  [random, tls] = await Promise.all([bridged("random"), bridged("tls")]);
});

function deployRandom(sdk: any) {
  const password = new sdk.Password("password", { length: 20, minUpper: 2 });
  const text = new sdk.String("text", { length: 8, special: false, keepers: { a_b: "c" } });
  const id = new sdk.Id("id", { byteLength: 8 });
  const shuffle = new sdk.Shuffle("shuffle", { inputs: ["a", "b", "c"] });
  const integer = new sdk.Integer("integer", { min: 1, max: 1e9 });
  return {
    password: password.result,
    text: text.result,
    id: id.hex,
    shuffle: shuffle.results,
    integer: integer.result,
    pet: new sdk.Pet("pet", {}).id,
    uuid: new sdk.Uuid("uuid", {}).result,
  };
}

function deployTls(sdk: any, subject: object, options?: object) {
  const key = new sdk.PrivateKey("key", { algorithm: "ED25519" }, options);
  const { privateKeyPem } = key;
  const settings = {
    privateKeyPem,
    validityPeriodHours: 48,
    allowedUses: ["server_auth"],
    ...subject,
  };
  return { key: privateKeyPem, cert: new sdk.SelfSignedCert("cert", settings, options).certPem };
}

const SUBJECT = { commonName: "example.test", streetAddresses: ["1 Main St"] };

/** The steps other than those of default providers, which are named for their version. */
const ownSteps = (steps: Record<string, string>) =>
  Object.fromEntries(Object.entries(steps).filter(([name]) => !name.startsWith("default")));

test("upgrading random from 3.1.0 replaces nothing", async () => {
  const old = await bridged("random", { binary: toolchain.oldRandomProvider });
  const { stack, usePlugins } = await createStack([old.folder]);
  const before = await perform(stack, "up", async () => deployRandom(old.sdk));

  usePlugins([random.folder]);
  const after = await perform(stack, "up", async () => deployRandom(random.sdk));
  expect(ownSteps(after.steps)).toEqual({});
  expect(after.outputs).toEqual(before.outputs);
});

test("turning maxItemsOne on and off for a certificate's subject replaces nothing", async () => {
  const overrides =
    "resources: { tls_self_signed_cert: { fields: { subject: { maxItemsOne: true } } } }";
  const flat = await bridged("tls", { overrides });
  const asList = async () => deployTls(tls.sdk, { subjects: [SUBJECT] });
  const { stack, stateFile, usePlugins } = await createStack([tls.folder]);
  const before = await perform(stack, "up", asList);

  usePlugins([flat.folder]);
  const on = await perform(stack, "up", async () => deployTls(flat.sdk, { subject: SUBJECT }));
  expect([on.steps, on.outputs]).toEqual([{ cert: "update" }, before.outputs]);
  expect(resourcesIn(stateFile()).cert.outputs.subject).toEqual(SUBJECT);

  usePlugins([tls.folder]);
  const off = await perform(stack, "up", asList);
  expect([off.steps, off.outputs]).toEqual([{ cert: "update" }, before.outputs]);
  expect(resourcesIn(stateFile()).cert.outputs.subjects).toEqual([SUBJECT]);
});

test("a stack that upstream's dynamic bridge wrote is adopted, providers included", async () => {
  const [{ host, port, sql }, postgresql] = await Promise.all([
    startPostgres("pw"),
    bridged("postgresql"),
  ]);
  const upstream = scratchFolder();
  mkdirSync(join(upstream, "bin"));
  symlinkSync(goProgram("dynamic"), join(upstream, "bin/pulumi-resource-terraform-provider"));
  const theirs = await Promise.all(
    (["random", "tls", "postgresql"] as const).map(async (name) => {
      const schema = await upstreamSchema(providerForUpstream(name));
      const file = join(upstream, `${name}.json`);
      writeFileSync(file, JSON.stringify(schema));
      await corbel(["gen", file, "--language", "nodejs", "--out", join(upstream, name, "sdk")]);
      return loadSdk<any>(join(upstream, name));
    }),
  );
  const deploy =
    ([randomSdk, tlsSdk, postgresSdk]: any[]) =>
    async () => {
      const provider = new tlsSdk.Provider("explicit", { proxies: [{ fromEnv: false }] });
      const server = new postgresSdk.Provider("server", {
        host,
        port,
        username: "postgres",
        password: "pw",
        sslmode: "disable",
      });
      const role = new postgresSdk.Role(
        "role",
        { password: "role-pw", searchPaths: ["b", "a"] },
        { provider: server },
      );
      return {
        role: role.name,
        ...deployRandom(randomSdk),
        ...deployTls(tlsSdk, { subjects: [SUBJECT] }, { provider }),
      };
    };
  const { stack, stateFile, usePlugins } = await createStack([upstream]);
  const before = await perform(stack, "up", deploy(theirs));
  expect(stateFile()).toContain("__pulumi_raw_state_delta");
  expect(stateFile()).toContain("terraform-provider");

  usePlugins([random.folder, tls.folder, postgresql.folder, upstream]);
  const after = await perform(stack, "up", deploy([random.sdk, tls.sdk, postgresql.sdk]));
  // A provider's `version` was the dynamic bridge's, and only an update makes the engine swap plugins.
  expect(ownSteps(after.steps)).toEqual({ explicit: "update", server: "update" });
  expect(after.outputs).toEqual(before.outputs);

  usePlugins([random.folder, tls.folder, postgresql.folder]);
  expect((await perform(stack, "refresh")).steps).toEqual({});
  await perform(stack, "destroy");
  expect(resourcesIn(stateFile())).toEqual({});
  expect(sql("select count(*) from pg_roles where rolname like 'role-%'")).toBe("0");
});
