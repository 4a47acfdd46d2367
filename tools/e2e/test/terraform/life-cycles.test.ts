// Retries, imports, aliases and drift of bridged resources, on the real CLI against a service.
import { goProgram, toolchain } from "@corbel-tools/toolchain";
import * as pulumi from "@pulumi/pulumi";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createStack, run, scratchFolder, writeFiles } from "../../src/index.ts";
import { perform, resourcesIn } from "../bridge/support.ts";
import { type Service, startService } from "../histories/service.ts";
import { buildFlavour, declareProvider, tokenOf } from "./programs.ts";

const depot = (flavour: string, version = "1.0.0") =>
  buildFlavour(goProgram("terraform-provider-depot"), `terraform-provider-${flavour}_v${version}`, {
    version,
  });

let service: Service;
let plugins: string[];
beforeAll(async () => {
  [service, ...plugins] = await Promise.all([startService(), depot("framework"), depot("legacy")]);
});
afterAll(() => service.close());

const provider = (flavour: string) => declareProvider(flavour, { endpoint: service.endpoint });
const thingsOf = (owner: string) => [...service.account(owner).things.values()];
const onlyThing = (owner: string) => {
  expect(thingsOf(owner)).toHaveLength(1);
  return thingsOf(owner)[0]!;
};

test("a retried create is recorded as done only when its object is ready", async () => {
  const { stack, stateFile } = await createStack(plugins);
  const fault = { on: "first write", when: "after", how: "error" } as const;
  service.account("once").watch(fault);
  for (const owner of ["always", "counted"])
    service.account(owner).watch({ ...fault, lasting: true });
  const program = async () => {
    const retry = new (pulumi as any).ErrorHook("retry", ({ errors }: any) => errors.length < 3);
    const options = { hooks: { onError: [retry] } };
    const declare = provider("framework");
    for (const owner of ["once", "always"]) {
      declare("Slot", owner, { owner, zone: "a", path: `${owner}-db` }, options);
    }
    declare("Item", "counted", { owner: "counted", zone: "a" }, options);
  };
  await expect(stack.up({ program, continueOnError: true })).rejects.toThrow("The depot failed");
  const outcome = (owner: string) => {
    const [{ id, ready }, stored] = [onlyThing(owner), resourcesIn(stateFile())[owner]];
    expect(stored.id).toBe(id);
    return { ready, failed: "initErrors" in stored };
  };
  const halfMade = { ready: false, failed: true };
  const done = { ready: true, failed: false };
  expect(["once", "always", "counted"].map(outcome)).toEqual([done, halfMade, halfMade]);

  for (const owner of ["always", "counted"]) service.account(owner).watch();
  const { steps } = await perform(stack, "up", program);
  expect(steps).toEqual({ always: "replace", counted: "replace" });
  expect(["always", "counted"].map(outcome)).toEqual([done, done]);
});

test("what `pulumi import` stores passes its check and plans nothing, and `get` takes state", async () => {
  const { stack, stateFile } = await createStack(plugins);
  const flavours = ["framework", "legacy"];
  const fields = { zone: "a", enabled: false, minutes: 2, rules: [{ port: 1 }] };
  await perform(stack, "up", async () => void flavours.map(provider));
  // In a project with no runtime, the command needs no language plugin.
  const folder = scratchFolder();
  writeFiles(folder, { "Pulumi.yaml": "name: e2e\n" });
  for (const owner of flavours) {
    const account = service.account(owner);
    const { id } = account.make({ ...fields, twin: account.make({ zone: "twin" }).id });
    const reference = `it=${resourcesIn(stateFile())[owner].urn}`;
    const flags = ["--provider", reference, "--yes", "--generate-code=false", "--protect=false"];
    const args = [
      "import",
      tokenOf(owner, "Item"),
      `${owner}-item`,
      id,
      "--skip-preview",
      ...flags,
    ];
    await run(toolchain.pulumi, [...args, "--stack", "test"], {
      cwd: folder,
      env: stack.workspace.envVars,
    });
  }
  const stored = resourcesIn(stateFile());
  const { steps, outputs } = await perform(stack, "up", async () => {
    const zones = flavours.map((owner) => {
      const { id, inputs } = stored[`${owner}-item`];
      expect(inputs).toMatchObject({ owner, ...fields });
      expect([inputs.size, inputs.seconds]).toEqual([undefined, undefined]);
      const declare = provider(owner);
      declare("Item", `${owner}-item`, inputs);
      return declare("Item", `${owner}-found`, { owner, zone: undefined }, { id }).zone;
    });
    return { zones };
  });
  expect(steps).toEqual({ "framework-found": "read", "legacy-found": "read" });
  expect(outputs.zones).toEqual(["a", "a"]);
  expect(flavours.flatMap((owner) => service.account(owner).writes)).toEqual([]);
});

test("edits, drift and an alias change only what they should", async () => {
  const { stack, stateFile } = await createStack(plugins);
  const rules = [2, 10, 1].map((port) => ({ port, note: "given" }));
  const program = (edited: boolean) => async () => {
    const [framework, legacy] = [provider("framework"), provider("legacy")];
    const item = (declare: typeof legacy, owner: string, inputs: object, options?: object) =>
      declare("Item", owner, { owner, zone: "a", ...inputs }, options);
    item(framework, "sorted", { rules, size: edited ? 2 : 1 });
    item(framework, "rotated", { key: edited ? "second" : "first" });
    item(framework, "dynamic", { manifest: { replicas: 1, image: "web" } });
    for (const [owner, declare] of Object.entries({
      ignoringNew: framework,
      ignoringOld: legacy,
    })) {
      const unnoted = rules.map(({ port }) => ({ port }));
      item(declare, owner, { rules: unnoted }, { ignoreChanges: ["rules[*].note"] });
    }
    const aliases = [{ type: tokenOf("framework", "Item") }];
    if (edited) framework("Crate", "moved", { owner: "moved", region: "a" }, { aliases });
    else item(framework, "moved", {});
  };
  await perform(stack, "up", program(false));
  const drift = (owner: string, fields: object) =>
    service.account(owner).change(onlyThing(owner).id, fields);
  drift("dynamic", { manifest: { replicas: 3, image: "web" } });
  for (const owner of ["ignoringNew", "ignoringOld"]) {
    drift(owner, { rules: [{ port: 1 }, { port: 2, note: "drift" }, { port: 10 }] });
  }
  const refreshed = await perform(stack, "refresh");
  expect(refreshed.diffs).toEqual({ dynamic: ["live.replicas"] });

  const edited = await perform(stack, "up", program(true));
  expect(edited.steps).toEqual({
    sorted: "update",
    rotated: "replace",
    dynamic: "update",
    moved: "update",
  });
  expect(onlyThing("sorted").rules.map(({ uid }) => uid)).toEqual(["u1", "u2", "u10"]);
  expect(onlyThing("rotated").key).toBe("second");
  expect(service.account("moved").writes).toEqual(["create"]);
  expect(resourcesIn(stateFile()).moved.outputs.region).toBe("a");
  expect((await perform(stack, "up", program(true))).steps).toEqual({});
});

test('a new default or a new secret is an update under replaceOnChanges: ["*"]', async () => {
  const { stack, usePlugins } = await createStack(plugins);
  const program = (version: string, size: unknown) => async () => {
    const declare = declareProvider("framework", { endpoint: service.endpoint }, version);
    declare("Item", "item", { owner: "starred", zone: "a", size }, { replaceOnChanges: ["*"] });
  };
  await perform(stack, "up", program("1.0.0", 4));
  usePlugins([await depot("framework", "2.0.0")]);
  const { steps } = await perform(stack, "up", program("2.0.0", pulumi.secret(4)));
  expect(steps).toEqual({ framework: "update", item: "update" });
  expect(service.account("starred").writes).toEqual(["create"]);
});
