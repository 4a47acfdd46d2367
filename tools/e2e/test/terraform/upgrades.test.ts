// What a provider's upgrade, or an odd plan or result, does to a stack on the real CLI.
import { toolchain } from "@corbel-tools/toolchain";
import { beforeAll, expect, test } from "vitest";
import { createStack } from "../../src/index.ts";
import { perform, resourcesIn } from "../bridge/support.ts";
import { buildFlavour, declareProvider } from "./programs.ts";
import { buildPlugin, shapesBinary } from "./support.ts";

let current: string;
beforeAll(async () => {
  current = await buildPlugin(shapesBinary);
});

test("a removed setting and a field of another type block neither a refresh nor an update", async () => {
  const earlier = await buildFlavour(shapesBinary, "terraform-provider-shapes_v0.9.0", {
    version: "0.9.0",
  });
  const { stack, stateFile, usePlugins } = await createStack([earlier]);
  await perform(stack, "up", async () => {
    declareProvider("shapes", { legacyMode: "true" }, "0.9.0")("Gauge", "gauge", { window: "5s" });
  });

  usePlugins([current]);
  const refreshed = await perform(stack, "refresh");
  expect(refreshed.steps).toEqual({});
  expect(refreshed.stdout).toContain("The stack holds the setting legacyMode");
  expect(resourcesIn(stateFile()).gauge.outputs.window).toEqual({ seconds: 5 });
  const upgraded = await perform(stack, "up", async () => {
    declareProvider("shapes", {})("Gauge", "gauge", { window: { seconds: 5 } });
  });
  expect(upgraded.steps).toEqual({ shapes: "update" });
});

test("a normalised result and a plan that keeps a nested attribute are accepted", async () => {
  const { stack, stateFile } = await createStack([current]);
  const program = (alerts: string[]) => async () => {
    const declare = declareProvider("shapes", {});
    declare("Gauge", "gauge", {
      query: '{ "a": 1 }',
      alerts: alerts.map((channel) => ({ channel })),
    });
    // This type has no importer, so only the state that is given can be read.
    const found = declare("Gauge", "found", { query: "given", window: undefined }, { id: "gauge" });
    return { found: found.query };
  };
  const created = await perform(stack, "up", program(["mail"]));
  expect(created.stdout).toContain("query: The provider stored another value than it had planned.");
  expect(created.outputs).toEqual({ found: "given" });
  expect((await perform(stack, "refresh")).steps).toEqual({});
  expect(resourcesIn(stateFile()).gauge).toMatchObject({
    inputs: { query: '{ "a": 1 }' },
    outputs: { query: '{"a":1}' },
  });
  expect((await perform(stack, "up", program(["mail", "pager"]))).steps).toEqual({ found: "read" });
});

test("ignoreChanges on a key that tls 3.1.0 stores hashed replaces nothing", async () => {
  const { stack, stateFile } = await createStack([await buildPlugin(toolchain.oldTlsProvider)]);
  const program = (signer: number) => async () => {
    const declare = declareProvider("tls", {});
    const keys = ["first", "second"].map((name) =>
      declare("PrivateKey", name, { algorithm: "ECDSA", privateKeyPem: undefined }),
    );
    const inputs = {
      keyAlgorithm: "ECDSA",
      privateKeyPem: keys[signer].privateKeyPem,
      subjects: [{ commonName: "example.test" }],
    };
    declare("CertRequest", "request", inputs, { ignoreChanges: ["privateKeyPem"] });
  };
  await perform(stack, "up", program(0));
  const { id } = resourcesIn(stateFile()).request;
  expect((await perform(stack, "refresh")).steps).toEqual({});
  expect((await perform(stack, "up", program(1))).steps).toEqual({});
  const { resources } = (await stack.exportStack()).deployment;
  const request = resources.find((one: any) => one.id === id);
  expect(request.inputs.privateKeyPem.plaintext).toContain("BEGIN EC PRIVATE KEY");
});
