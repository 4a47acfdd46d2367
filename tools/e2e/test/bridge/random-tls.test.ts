import { createPrivateKey, X509Certificate } from "node:crypto";
import { cpSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { expect, test } from "vitest";
import { createStack, run, scratchFolder, writeFiles } from "../../src/index.ts";
import { bridged, each, perform, resourcesIn } from "./support.ts";

const PROGRAM = `
import * as random from "./random/sdk/nodejs";
import * as tls from "./tls/sdk/nodejs";

export const deploy = (length: number, earlyRenewalHours: number) => async () => {
  const password = new random.Password("password", { length, special: false });
  const pet = new random.Pet("pet", { keepers: { snake_key: "kept" } });
  const bytes = new random.Bytes("bytes", { length: 16 });
  const key = new tls.PrivateKey("key", { algorithm: "ECDSA", ecdsaCurve: "P256" });
  const cert = new tls.SelfSignedCert("cert", {
    privateKeyPem: key.privateKeyPem,
    subjects: [{ commonName: pet.id }],
    allowedUses: ["digital_signature"],
    validityPeriodHours: 48,
    earlyRenewalHours,
  });
  const imported = new random.Integer("imported", { min: 1, max: 9 }, { import: "7,1,9" });
  return {
    password: password.result,
    bytes: bytes.hex,
    pet: pet.id,
    key: key.privateKeyPem,
    cert: cert.certPem,
    publicKey: tls.getPublicKeyOutput({ privateKeyPem: key.privateKeyPem }).publicKeyPem,
    imported: imported.result,
  };
};
`;

test("a TypeScript program deploys bridged random and tls from folders that were moved", async () => {
  const project = scratchFolder();
  const folders = await Promise.all(
    (["random", "tls"] as const).map(async (name) => {
      const { folder } = await bridged(name);
      const plugin = scratchFolder({ isolated: true });
      renameSync(folder, join(project, name));
      cpSync(join(project, name, "bin"), join(plugin, "bin"), { recursive: true });
      rmSync(join(project, name, "bin"), { recursive: true });
      return plugin;
    }),
  );
  writeFiles(project, { "program.ts": PROGRAM, "package.json": "{}" });
  const tsc = join(repositoryRoot, "node_modules/.bin/tsc");
  const options = "--ignoreConfig --strict --skipLibCheck --module node16 --target es2022";
  await run(tsc, [...options.split(" "), "program.ts"], { cwd: project });
  const { deploy } = createRequire(import.meta.url)(join(project, "program.js"));
  const { stack, stateFile } = await createStack(folders);

  const created = { ...each("create", "password pet bytes key cert"), imported: "import" };
  const preview = await perform(stack, "preview", deploy(24, 1));
  expect(preview.steps).toMatchObject(created);
  const first = await perform(stack, "up", deploy(24, 1));
  expect(first.steps).toMatchObject(created);
  const { password, bytes, pet, key, cert, publicKey, imported } = first.outputs;
  expect(password).toMatch(/^[A-Za-z0-9]{24}$/);
  expect(imported).toBe(7);
  const certificate = new X509Certificate(cert);
  expect(certificate.subject).toBe(`CN=${pet}`);
  expect(certificate.checkPrivateKey(createPrivateKey(key))).toBe(true);
  expect(certificate.publicKey.export({ type: "spki", format: "pem" })).toBe(publicKey);

  const secrets = [password, bytes, key.split("\n")[1], "PRIVATE KEY"];
  const expectNoSecrets = (stdout: string) => {
    for (const text of secrets) expect(stateFile() + stdout).not.toContain(text);
  };
  expectNoSecrets(first.stdout);
  expect(stateFile()).toContain(pet);

  const second = await perform(stack, "up", deploy(24, 1));
  expect([second.steps, second.outputs]).toEqual([{}, first.outputs]);

  const changed = await perform(stack, "up", deploy(30, 2));
  expect(changed.steps).toEqual({ password: "replace", cert: "update" });
  expect(changed.diffs).toMatchObject({ cert: ["earlyRenewalHours"] });
  expect(changed.outputs).toEqual({
    ...first.outputs,
    password: expect.stringMatching(/^\w{30}$/),
  });
  secrets.push(changed.outputs.password);
  expectNoSecrets(changed.stdout);

  const refreshed = await perform(stack, "refresh");
  expect(refreshed.steps).toEqual({});
  expectNoSecrets(refreshed.stdout);

  await perform(stack, "destroy");
  expect(resourcesIn(stateFile())).toEqual({});
});
