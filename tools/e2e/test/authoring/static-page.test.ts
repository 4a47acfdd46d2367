import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { WIRE_UNKNOWN } from "@corbel/testkit";
import { launchPlugin, message, protoModule, startMonitor } from "@corbel-tools/plugin-client";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { beforeAll, expect, test } from "vitest";
import { corbel, createStack, loadSdk, scratchFolder, writeFiles } from "../../src/index.ts";

const SITE = "static-page:index:Site";
const out = scratchFolder();
const executable = join(out, "bin/pulumi-resource-static-page");
let sdk;

beforeAll(async () => {
  const entry = join(repositoryRoot, "examples/static-page/src/index.ts");
  await corbel(["build", entry, "--out", out, "--language", "nodejs"]);
  sdk = loadSdk(out);
});

async function openStack(program) {
  const root = scratchFolder();
  return { root, ...(await createStack([out], { program, env: { STATIC_PAGE_ROOT: root } })) };
}

test("a page with a plain tier deploys after what it depends on, and is destroyed before it", async () => {
  const program = async () => {
    const first = new sdk.Site("first", { indexContent: "first" });
    const page = new sdk.StaticPage(
      "page",
      { indexContent: "<p>", tier: "pro" },
      { dependsOn: [first] },
    );
    return { url: page.url };
  };
  const { stack, root } = await openStack(program);
  const order: string[] = [];
  function onEvent({ resourcePreEvent, resOutputsEvent }) {
    const step = (resourcePreEvent ?? resOutputsEvent)?.metadata;
    if (step?.type === SITE)
      order.push(`${resourcePreEvent ? "start" : "end"} ${step.urn.split("::").at(-1)}`);
  }

  const url = new URL((await stack.up({ onEvent })).outputs.url!.value);
  expect(order.splice(0)).toEqual(["start first", "end first", "start page", "end page"]);
  expect(readFileSync(url, "utf8")).toBe("<p>");
  expect(readFileSync(new URL("site.json", url), "utf8")).toBe('{"tier":"pro"}');
  await stack.preview({ expectNoChanges: true, refresh: true });

  await stack.destroy({ onEvent });
  expect(order).toEqual(["start page", "end page", "start first", "end first"]);
  expect(readdirSync(root)).toEqual([]);
});

test("only the unknown tag is unknown, and a plain tier's dependency reaches the child", async () => {
  const program = async () => {
    const first = new sdk.Site("first", { indexContent: "first" });
    new sdk.StaticPage("page", { indexContent: "", tags: { foo: "bar", hello: first.url } });
    new sdk.StaticPage("null", { indexContent: "", tags: { a: null, b: first.url } });
    new sdk.StaticPage("tier", { indexContent: "", tier: first.tier });
  };
  const { stack } = await openStack(program);
  const planned = {};
  await stack.preview({
    onEvent({ resourcePreEvent }) {
      const step = resourcePreEvent?.metadata;
      if (step?.type === SITE) planned[step.urn.split("::").at(-1)!] = step.new!.inputs.tags;
    },
  });
  expect(planned).toMatchObject({
    page: { foo: "bar", hello: WIRE_UNKNOWN },
    null: { b: WIRE_UNKNOWN },
  });

  // The pages are constructed here too, though their children are skipped.
  await stack.up({ target: [`urn:pulumi:test::e2e::${SITE}::first`] });
  await stack.up();
  const { resources } = (await stack.exportStack()).deployment;
  const site = (name) =>
    resources.find(({ type, urn }) => type === SITE && urn.endsWith(`::${name}`));
  const first = site("first");
  expect(site("page").inputs.tags).toEqual({ foo: "bar", hello: first.outputs.url });
  expect(site("page").propertyDependencies.tags).toEqual([first.urn]);
  expect(site("null").inputs.tags).toEqual({ a: null, b: first.outputs.url });
  expect(resources.find(({ urn }) => urn.endsWith("StaticPage::page")).outputs).toEqual({
    url: site("page").outputs.url,
  });
  expect(site("tier").dependencies).toEqual([first.urn]);
});

test("a dependency that an older engine lists for the tier goes to the child", async () => {
  const monitor = await startMonitor();
  const plugin = await launchPlugin(executable, { args: [monitor.address] });
  const before = "urn:pulumi:s::p::other:index:Thing::before";
  try {
    await plugin.call("configure", { acceptSecrets: true });
    const { ConstructRequest } = protoModule<any>("provider_pb");
    await plugin.call("construct", {
      type: "static-page:index:StaticPage",
      name: "page",
      project: "p",
      stack: "s",
      dryRun: true,
      monitorEndpoint: monitor.address,
      inputs: { indexContent: "", tier: "pro" },
      inputDependencies: {
        tier: message(ConstructRequest.PropertyDependencies, { urns: [before] }),
      },
    });
    expect(monitor.registered.find(({ type }) => type === SITE)).toMatchObject({
      object: { tier: "pro" },
      dependenciesList: [before],
    });
  } finally {
    await plugin.stop();
    monitor.close();
  }
});

test("until a component runs, the plugin does not load @pulumi/pulumi", async () => {
  const folder = scratchFolder();
  const report =
    'process.on("exit", () => console.log(Object.keys(require.cache).filter((file) => file.includes("@pulumi")).length));';
  writeFiles(folder, { "report.cjs": report });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(folder, "report.cjs"))}` };
  const plugin = await launchPlugin(executable, { env });
  await plugin.call("configure", { acceptSecrets: true });
  await plugin.call("check", { urn: `urn:pulumi:s::p::${SITE}::a`, news: { indexContent: "" } });
  await plugin.stop();
  expect(plugin.output()).toBe("0\n");
});
