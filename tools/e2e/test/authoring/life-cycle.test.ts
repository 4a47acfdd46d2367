import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toolchain } from "@corbel-tools/toolchain";
import * as pulumi from "@pulumi/pulumi";
import { beforeAll, expect, test } from "vitest";
import { attempt, createStack, loadSdk, scratchFolder } from "../../src/index.ts";
import { perform, resourcesIn } from "../bridge/support.ts";
import { buildShelf, filesIn } from "./support.ts";

/** Blocks the thread, as a large module does, but takes no CPU. */
const SLOW_LOAD = `if (process.env.SHELF_LOAD_MS) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Number(process.env.SHELF_LOAD_MS));
}`;

let built: string[];
let one, two;
beforeAll(async () => {
  built = await Promise.all([buildShelf(1, SLOW_LOAD), buildShelf(2)]);
  [one, two] = built.map((folder) => loadSdk<any>(folder));
});

async function openStack(plugins = built.slice(0, 1), env = {}) {
  const objects = scratchFolder();
  const opened = await createStack(plugins, { env });
  await opened.stack.setConfig("shelf:folder", { value: objects });
  return { ...opened, objects };
}

const failure = (running: Promise<unknown>) => running.then(() => "It succeeded.", String);

test("a create that fails, hangs or is stopped after its checkpoint is recorded as half made", async () => {
  const { stack, stateFile, objects } = await openStack();
  async function program() {
    const retry = new pulumi.ErrorHook("retry", ({ errors }) => errors.length < 3);
    const hooks = { onError: [retry] };
    new one.Doomed("retried", { fate: "fail" }, { hooks });
    new one.Stubborn("updated", {}, { hooks });
    new one.Doomed("rejected", { fate: "reject" });
    for (const fate of ["SIGTERM", "SIGINT"]) {
      // A process of its own, to be stopped.
      const provider = new one.Provider(`for-${fate}`, { folder: objects });
      new one.Doomed(fate, { fate }, { provider });
    }
  }
  expect(await failure(stack.up({ program, continueOnError: true }))).toContain("retrying create");
  const halfMade = (id, reason) => ({ id, initErrors: [expect.stringMatching(reason)] });
  expect(resourcesIn(stateFile())).toMatchObject({
    retried: halfMade("retried", /no update to finish it.*never ready/s),
    updated: halfMade("updated", /still not ready/),
    rejected: halfMade("rejected", /nobody listens/),
    SIGTERM: halfMade("SIGTERM", /shutting down/),
    SIGINT: halfMade("SIGINT", /shutting down/),
  });
  expect(Object.keys(filesIn(objects))).toHaveLength(5);
  await stack.destroy();
  expect(filesIn(objects)).toEqual({});
});

test("an upgrade blocks nothing, replaces nothing, and takes effect under --refresh", async () => {
  const { stack, stateFile, folder, objects, usePlugins } = await openStack([]);
  const install = (version: number) =>
    cpSync(
      join(built[version - 1]!, "bin"),
      join(folder, `home/plugins/resource-shelf-v${version}.0.0`),
      {
        recursive: true,
      },
    );
  install(1);
  install(2);
  const program = (sdk, Crate, ports, settings) => async () => {
    const provider = new sdk.Provider("set", { folder: objects, ...settings });
    const same = new sdk.Provider("same", { folder: objects });
    // The default provider of each version is a process of its own.
    new sdk.Note("note", { file: "note", text: Crate.name });
    new Crate("plain", { file: "plain" }, { provider: same, replaceOnChanges: ["*"] });
    new Crate("typed", { file: "typed", ports }, { provider, ignoreChanges: ["ports[", "ttl"] });
  };
  const limits = { size: 1 };
  const first = program(one, one.Crate, "80", { legacy: "x", limits: { ...limits, legacy: 1 } });
  await stack.up({ program: first });

  // The new plugin, on what the old one stored.
  usePlugins([built[1]!]);
  await stack.previewRefresh();
  usePlugins([]);

  const second = program(two, two.Box, [80], { limits });
  const { summary } = await stack.up({ program: second, refresh: true });
  expect(summary.resourceChanges).toEqual({ same: 1, update: 4, replace: 1 });
  expect(resourcesIn(stateFile()).plain).toMatchObject({
    type: "shelf:index:Box",
    outputs: { tier: "free" },
  });
  expect(filesIn(objects)).toEqual({
    note: '{"text":"Box"}',
    plain: '{"sealed":true}',
    typed: '{"sealed":true,"updatedBy":2}',
  });
  await stack.up({ program: second, expectNoChanges: true });
});

test("pulumi import keeps false and passes its own check, and get reads", async () => {
  const { stack, stateFile, folder, objects } = await openStack();
  writeFileSync(join(objects, "found"), '{"sealed":false,"ttl":0}');
  const flags = "--yes --skip-preview --generate-code=false --protect=false --stack test".split(
    " ",
  );
  // A project that names a runtime would need that language's plugin.
  const project = scratchFolder({ isolated: true });
  writeFileSync(join(project, "Pulumi.yaml"), "name: e2e\n");
  cpSync(join(folder, "Pulumi.test.yaml"), join(project, "Pulumi.test.yaml"));
  const { status, stdout, stderr } = await attempt(
    toolchain.pulumi,
    ["import", "shelf:index:Crate", "found", "found", ...flags],
    { cwd: project, env: stack.workspace.envVars },
  );
  expect([status, stdout + stderr]).toEqual([0, expect.not.stringContaining("failed to validate")]);
  const { __corbel, ...inputs } = resourcesIn(stateFile()).found.inputs;
  expect(inputs).toEqual({ file: "found", sealed: false });

  const getting = (type, id) => async () => {
    new one.Crate("found", inputs, { replaceOnChanges: ["*"] });
    const state = { file: id, sealed: undefined };
    return {
      sealed: (new pulumi.CustomResource(`shelf:index:${type}`, "got", state, { id }) as any)
        .sealed,
    };
  };
  const { steps, outputs } = await perform(stack, "up", getting("Crate", "found"));
  expect([steps.found, outputs]).toEqual([undefined, { sealed: false }]);
  expect(await failure(stack.up({ program: getting("BlindNote", "nothing") }))).toContain(
    "has no read",
  );
});

test("a refused setting is not quoted", async () => {
  const { stack } = await openStack();
  await stack.setConfig("shelf:mode", { value: "hunter-mode", secret: true });
  const program = async () =>
    void new pulumi.CustomResource("shelf:index:Note", "n", { file: "n", text: "" });
  const printed = await failure(stack.preview({ program }));
  expect(printed).toMatch(/mode.*Expected "fast" or "safe", but got "\[secret\]"/);
  expect(printed).not.toContain("hunter");
});

test("a module that blocks for 11 s is served, and a component's invalid input is named", async () => {
  const { stack } = await openStack(undefined, { SHELF_LOAD_MS: "11000" });
  const program = async () => void new one.Rack("rack", { slots: [{ width: "wide" }] });
  expect(await failure(stack.preview({ program }))).toMatch(
    /property slots\[0\]\.width with value .*wide.* has a problem: Expected an integer/,
  );
});
