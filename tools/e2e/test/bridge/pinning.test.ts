import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { terraformProvider, toolchain } from "@corbel-tools/toolchain";
import { expect, test } from "vitest";
import {
  attempt,
  corbel,
  corbelBin,
  createStack,
  loadSdk,
  scratchFolder,
} from "../../src/index.ts";
import { bridged, perform, resourcesIn } from "./support.ts";

const SUBJECTS = [{ commonName: "example.test", streetAddresses: ["1 Main St"] }];

/** As tls 3.1.0 needs it: the key's algorithm is an input. */
const deploy = (sdk: any) => async () => {
  const key = new sdk.PrivateKey("key", { algorithm: "ECDSA" });
  const common = { keyAlgorithm: "ECDSA", privateKeyPem: key.privateKeyPem, subjects: SUBJECTS };
  const terms = { validityPeriodHours: 48, allowedUses: ["cert_signing"] };
  const ca = new sdk.SelfSignedCert("ca", { ...common, ...terms, isCaCertificate: true });
  const request = new sdk.CertRequest("request", common);
  const cert = new sdk.LocallySignedCert("cert", {
    ...terms,
    certRequestPem: request.certRequestPem,
    caKeyAlgorithm: "ECDSA",
    caPrivateKeyPem: key.privateKeyPem,
    caCertPem: ca.certPem,
  });
  return { key: key.privateKeyPem, ca: ca.certPem, cert: cert.certPem, id: ca.selfSignedCertId };
};

test("tls goes from 3.1.0 to the newest with pinned overrides, and replaces nothing", async () => {
  const old = await bridged("tls", { binary: toolchain.oldTlsProvider });
  const { stack, stateFile, usePlugins } = await createStack([old.folder]);
  const before = await perform(stack, "up", deploy(old.sdk));

  const scratch = scratchFolder();
  const [config, out] = [join(scratch, "pinned.yaml"), join(scratch, "tls")];
  const [earlier, newest] = [join(old.folder, "schema.json"), terraformProvider("tls")];
  const report = await corbel(["overrides", newest, "--match", earlier, "--out", config]);
  expect(report).toContain("tls_cert_request.key_algorithm: The provider now computes it");
  expect(report).toContain(`Breaking changes from ${earlier}: none.`);
  await corbel(["bridge", newest, "--config", config, "--out", out, "--language", "nodejs"]);

  usePlugins([out]);
  const after = await perform(stack, "up", deploy(loadSdk(out)));
  const steps = Object.entries(after.steps).filter(([name]) => !name.startsWith("default"));
  expect(steps.filter(([, step]) => step !== "update")).toEqual([]);
  expect(after.outputs).toEqual(before.outputs);
  expect(resourcesIn(stateFile()).ca.outputs.subjects).toMatchObject(SUBJECTS);
  expect((await perform(stack, "preview", deploy(loadSdk(out)))).steps).toEqual({});

  const code = readdirSync(join(out, "bin"))
    .filter((file) => file.endsWith(".mjs"))
    .map((file) => readFileSync(join(out, "bin", file), "utf8"))
    .join();
  expect(code).toContain("anyDepth");
  expect(code).not.toContain("It is taken to be");
});

test("bridging over an earlier output says what breaks, and keeps the schema to match", async () => {
  const scratch = scratchFolder();
  const [out, newest] = [join(scratch, "tls"), terraformProvider("tls")];
  const complaints = async (...args: string[]) =>
    (await attempt(process.execPath, [corbelBin, ...args])).stderr;
  const bridge = (binary: string, ...more: string[]) =>
    complaints("bridge", binary, "--out", out, "--language", "none", ...more);
  expect(await bridge(toolchain.oldTlsProvider)).toBe("");
  const earlier = readFileSync(join(out, "schema.json"), "utf8");

  const [match, config] = [join(out, "previous-schema.json"), join(scratch, "pinned.json")];
  const warnings = await bridge(newest);
  expect(warnings).toContain('CertRequest: Input "keyAlgorithm" was removed.');
  expect(warnings).toContain(`--match ${match}`);
  expect(await bridge(newest)).toBe("");
  expect(readFileSync(match, "utf8")).toBe(earlier);

  const derive = (file: string) => complaints("overrides", newest, "--match", match, "--out", file);
  expect(await derive(match)).toContain("would be lost");
  expect(await derive(config)).toBe("");
  expect(await bridge(newest, "--config", config)).toContain(`but none from ${match}`);
  expect(readFileSync(match, "utf8")).toBe(earlier);

  writeFileSync(join(out, "schema.json"), "{");
  expect(await bridge(newest)).toContain("bridge/unreadable-earlier-schema");
});
