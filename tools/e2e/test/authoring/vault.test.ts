import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin, startMonitor } from "@corbel-tools/plugin-client";
import * as pulumi from "@pulumi/pulumi";
import { beforeAll, expect, test } from "vitest";
import { corbel, createStack, loadSdk, scratchFolder, writeFiles } from "../../src/index.ts";

let one, two;

async function build(version: number) {
  const folder = scratchFolder();
  const source = JSON.stringify(join(import.meta.dirname, "vault.ts"));
  writeFiles(folder, {
    "index.ts": `import { vault } from ${source}; export default vault(${version});`,
  });
  const out = join(folder, "out");
  await corbel(["build", join(folder, "index.ts"), "--out", out, "--language", "nodejs"]);
  return { out, sdk: loadSdk<any>(out) };
}

beforeAll(async () => {
  [one, two] = [await build(1), await build(2)];
});

async function openStack() {
  const lockers = scratchFolder();
  const opened = await createStack([one.out], { env: { VAULT_TEST_TOKEN: "hunter-token" } });
  await opened.stack.setAllConfig({
    "vault:folder": { value: lockers },
    "app:owner": { value: "me" },
  });
  return { ...opened, lockers };
}

test("a resource lives a whole life, and no secret is ever readable", async () => {
  const { stack, stateFile, usePlugins, lockers } = await openStack();
  let printed = "";
  let steps: string[] = [];
  const watching = {
    onOutput: (text) => (printed += text),
    onEvent(event) {
      printed += JSON.stringify(event);
      const step = event.resOutputsEvent?.metadata;
      if (step?.type === "vault:index:Locker") steps.push(step.op);
    },
    diff: true,
    debug: true,
  };
  async function run(operation: "up" | "refresh" | "destroy", program?: () => unknown) {
    steps = [];
    try {
      await stack[operation]({ ...watching, program: async () => void program?.() });
    } finally {
      expect(stateFile()).not.toContain("hunter");
    }
    return steps.sort();
  }
  const onDisk = () =>
    Object.fromEntries(
      readdirSync(lockers).map((id) => [
        id,
        JSON.parse(readFileSync(join(lockers, id), "utf8")).size,
      ]),
    );
  const labels = () => ({ open: "yes", shut: pulumi.secret("hunter-label") });
  const main = (args) =>
    new one.sdk.Locker("main", { pin: "hunter-pin", labels: labels(), ...args });

  expect(await run("up", () => main({}))).toEqual(["create"]);
  const [named] = Object.keys(onDisk());
  expect(named).toMatch(/^main-[\da-f]{7}$/);
  expect(await run("up", () => main({ size: 2 }))).toEqual(["update"]);
  expect(onDisk()).toEqual({ [named!]: 2 });

  const fixed = () => main({ size: 2, name: "fixed" });
  expect(await run("up", fixed)).toEqual(["create-replacement", "delete-replaced", "replace"]);
  expect(onDisk()).toEqual({ fixed: 2 });

  writeFileSync(join(lockers, "fixed"), '{"size":9}');
  await run("refresh");
  expect(await run("up", fixed)).toEqual(["update"]);
  expect(onDisk()).toEqual({ fixed: 2 });

  writeFileSync(join(lockers, "found"), '{"size":5}');
  const importing = () => [
    fixed(),
    new one.sdk.Locker("found", { name: "found", size: 5 }, { import: "found" }),
  ];
  expect(await run("up", importing)).toEqual(["import", "same"]);

  const jamming = () => [importing(), new one.sdk.Locker("jammed", { name: "jammed", jam: true })];
  await expect(run("up", jamming)).rejects.toThrow("jammed by [secret]");
  expect(onDisk()).toEqual({ fixed: 2, found: 5, jammed: 1 });

  // Version 2 cleans up the half-made locker and the imported one, and migrates the other.
  usePlugins([two.out]);
  const migrated = () =>
    new two.sdk.Locker("main", { name: "fixed", size: 2, code: "hunter-pin", labels: labels() });
  expect(await run("up", migrated)).toEqual(["delete", "delete", "update"]);
  expect(onDisk()).toEqual({ fixed: 2 });
  const { outputs } = (await stack.exportStack()).deployment.resources.find(
    ({ id }) => id === "fixed",
  );
  expect(outputs).toMatchObject({
    __corbel: { format: 1, version: 1 },
    code: { plaintext: '"hunter-pin"' },
  });
  expect(outputs).not.toHaveProperty("pin");
  expect(await run("up", migrated)).toEqual(["same"]);

  expect(await run("destroy")).toEqual(["delete"]);
  expect(onDisk()).toEqual({});
  expect(printed).toContain("signing in with [secret]");
  // Under --debug, @pulumi/pulumi in the user's program prints the engine's replies whole.
  const ours = printed
    .split(/\n|(?=\{"sequence")/)
    .filter((line) => !line.includes("RegisterResource RPC finished"));
  expect(ours.filter((line) => line.includes("hunter"))).toEqual([]);
});

test("with no update, a half-made resource is replaced, and a new secret is only stored again", async () => {
  const { stack, stateFile, lockers } = await openStack();
  const up = async (note: () => unknown) => {
    const program = async () => void new one.sdk.Seal("seal", { note: note() });
    return (await stack.up({ program })).summary.resourceChanges;
  };
  writeFileSync(join(lockers, "jam"), "");
  await expect(up(() => "hunter-note")).rejects.toThrow("jammed");
  rmSync(join(lockers, "jam"));
  expect(await up(() => "hunter-note")).toEqual({ replace: 1, same: 1 });
  expect(await up(() => pulumi.secret("hunter-note"))).toEqual({ update: 1, same: 1 });
  expect(stateFile()).not.toContain("hunter");
});

test("a component takes a reference and an explicit provider, and has a method", async () => {
  const { stack, stateFile, lockers } = await openStack();
  const elsewhere = scratchFolder();
  const program = async () => {
    const provider = new one.sdk.Provider("other", { folder: elsewhere, limits: { size: 3 } });
    const like = new one.sdk.Locker("model", { size: 4 });
    const room = new one.sdk.Room("room", { like }, { provider });
    const limit = one.sdk.getLimitOutput({ provider }).size;
    return { key: room.key, text: room.greet({ greeting: "Hello" }).text, limit };
  };
  await stack.preview({ program });
  expect([...readdirSync(lockers), ...readdirSync(elsewhere)]).toEqual([]);
  const { outputs } = await stack.up({ program });
  const [child] = readdirSync(elsewhere);
  expect(readFileSync(join(elsewhere, child!), "utf8")).toBe('{"size":4}');
  expect(outputs).toEqual({
    key: { secret: true, value: `hunter-key-${child}` },
    text: { secret: false, value: "Hello, me" },
    limit: { secret: false, value: 3 },
  });
  expect(stateFile()).not.toContain("hunter");
});

test("200 concurrent Constructs each see their own config, and one that throws fails alone", async () => {
  const monitor = await startMonitor();
  const plugin = await launchPlugin(join(one.out, "bin/pulumi-resource-vault"), {
    args: [monitor.address],
  });
  try {
    await plugin.call("configure", { args: { folder: "unused", token: "t" }, acceptSecrets: true });
    const owners = Array.from({ length: 201 }, (_, index) => `owner-${index}`);
    const [failed, ...results]: any[] = await Promise.allSettled(
      owners.map((owner, index) =>
        plugin.call("construct", {
          type: "vault:index:Room",
          name: owner,
          project: "p",
          stack: owner,
          monitorEndpoint: monitor.address,
          config: index === 0 ? {} : { "app:owner": owner },
        }),
      ),
    );
    expect(failed.reason.details).toContain("app:owner");
    expect(results.map(({ value }) => value.state.owner)).toEqual(owners.slice(1));
    const children = monitor.registered.filter(({ type }) => type === "vault:index:Locker");
    expect(children.filter(({ name, object }) => object.labels.owner === name)).toHaveLength(200);
  } finally {
    await plugin.stop();
    monitor.close();
  }
});
