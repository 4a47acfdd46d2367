import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin, message, protoModule, startMonitor } from "@corbel-tools/plugin-client";
import { toolchain } from "@corbel-tools/toolchain";
import * as pulumi from "@pulumi/pulumi";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createStack } from "../../src/index.ts";
import { buildProbe, sealed } from "./support.ts";

const { ConstructRequest } = protoModule<any>("provider_pb");
const { Alias } = protoModule<any>("alias_pb");
const urn = (name, type = "a:b:C") => `urn:pulumi:s::p::${type}::${name}`;

describe.each([
  ["3.248.0", join(import.meta.dirname, "../..")],
  ["3.279.0", toolchain.newestPulumi],
])("with @pulumi/pulumi %s", (version, project) => {
  let probe, monitor, plugin;

  beforeAll(async () => {
    probe = await buildProbe(project);
    const shipped = readFileSync(
      join(probe.built, "bin/node_modules/@pulumi/pulumi/package.json"),
      "utf8",
    );
    expect(JSON.parse(shipped).version).toBe(version);
    monitor = await startMonitor();
    plugin = await launchPlugin(probe.executable, { args: [monitor.address] });
  });

  afterAll(async () => {
    expect(await plugin.stop()).toBe(0);
    expect(plugin.output()).toBe("printed while loading\n");
    monitor.close();
  });

  const construct = (name, fields = {}) =>
    plugin.call("construct", {
      type: "probe:index:Parent",
      name,
      project: "p",
      stack: name,
      monitorEndpoint: monitor.address,
      ...fields,
    });
  const registration = (name, type) =>
    monitor.registered.find(
      (request) => request.name === name && request.type === `probe:index:${type}`,
    );

  test("200 concurrent Constructs each see their own config, and those that throw fail alone", async () => {
    const acts = { 7: "throw", 90: "throw in apply", 150: "refuse" };
    const results = await Promise.allSettled(
      Array.from({ length: 200 }, (_, index) =>
        construct(`c${index}`, {
          config: { "app:who": `user${index}` },
          inputs: { act: acts[index] ?? null, password: sealed(`hunter${index}`) },
        }),
      ),
    );
    const failures = results.flatMap((result) =>
      result.status === "rejected" ? [result.reason] : [],
    );
    expect(failures.map(({ code, details }) => [code, details])).toEqual([
      [2, "c7 threw"],
      [2, expect.stringContaining("c90 threw late")],
      [3, "Invalid inputs: act."],
    ]);
    results.forEach((result: any, index) => {
      if (index in acts) return;
      const name = `c${index}`;
      expect(result.value.state).toEqual({ who: `user${index}`, childId: name });
      expect(result.value.statedependenciesMap).toEqual([
        ["childId", { urnsList: [urn(name, "probe:index:Child")] }],
        ["who", { urnsList: [] }],
      ]);
      expect(registration(name, "Child").object).toEqual({
        who: `user${index}`,
        late: name,
        password: sealed(`hunter${index}`),
      });
    });
  });

  test("neither pulumi.log nor the SDK's debug messages show a secret", async () => {
    await construct("logging", { inputs: { act: "log", password: sealed("swordfish") } });
    expect(monitor.logs).toContain("using [secret]");
    expect(monitor.logs.join()).toContain("RegisterResource RPC");
    expect(monitor.logs.join()).not.toMatch(/swordfish|resp:/);
  });

  test("every resource option reaches the component", async () => {
    const provider = `${urn("explicit", "pulumi:providers:probe")}::id1`;
    await construct("options", {
      parent: urn("parent"),
      dependencies: [urn("before")],
      providers: { probe: provider },
      protect: true,
      retainOnDelete: true,
      deleteBeforeReplace: true,
      deletedWith: urn("owner"),
      replaceWith: [urn("twin")],
      ignoreChanges: ["a"],
      replaceOnChanges: ["b"],
      additionalSecretOutputs: ["c"],
      customTimeouts: message(ConstructRequest.CustomTimeouts, { create: "1m", delete: "2m" }),
      resourceHooks: message(ConstructRequest.ResourceHooksBinding, {
        afterCreate: ["notify"],
        onError: ["retry"],
      }),
      aliases: [
        message(Alias, { urn: urn("old") }),
        message(Alias, { spec: message(Alias.Spec, { name: "older", noParent: true }) }),
      ],
      replacementTrigger: message(ConstructRequest, { inputs: { v: "v2" } })
        .getInputs()
        .getFieldsMap()
        .get("v"),
    });
    expect(registration("options", "Parent")).toMatchObject({
      parent: urn("parent"),
      dependenciesList: [urn("before"), urn("twin")],
      protect: true,
      retainondelete: true,
      deletebeforereplace: true,
      deletedwith: urn("owner"),
      replaceWithList: [urn("twin")],
      ignorechangesList: ["a"],
      replaceonchangesList: ["b"],
      additionalsecretoutputsList: ["c"],
      customtimeouts: { create: "1m", update: "", pb_delete: "2m" },
      hooks: { afterCreateList: ["notify"], onErrorList: ["retry"] },
      aliasesList: [{ urn: urn("old") }, { spec: { name: "older", noparent: true } }],
      replacementTrigger: { stringValue: "v2" },
    });
    expect(registration("options", "Child")).toMatchObject({ provider, protect: true });
  });

  test("the real engine deploys a component, and no secret is readable", async () => {
    const { stack, stateFile } = await createStack([probe.built]);
    await stack.setConfig("app:who", { value: "ann" });
    const { outputs, stdout, stderr } = await stack.up({
      async program() {
        const args = { password: pulumi.secret("hunter2"), who: undefined };
        return {
          who: (new pulumi.ComponentResource("probe:index:Parent", "real", args, {}, true) as any)
            .who,
        };
      },
    });
    expect(outputs.who?.value).toBe("ann");
    expect(stateFile()).toContain("probe:index:Parent$probe:index:Child::real");
    expect(stateFile() + stdout + stderr).not.toContain("hunter2");
  });
});
