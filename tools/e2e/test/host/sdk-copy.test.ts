// A plugin's copy of @pulumi/pulumi defers some parts and joins the others. All must work as installed.
import { mkdirSync, readdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { launchPlugin, startMonitor } from "@corbel-tools/plugin-client";
import { repositoryRoot, toolchain } from "@corbel-tools/toolchain";
import * as pulumi from "@pulumi/pulumi";
import { beforeAll, describe, expect, test } from "vitest";
import { corbel, createStack, run, scratchFolder, writeFiles } from "../../src/index.ts";

const EXAMPLE = join(repositoryRoot, "examples/static-page");

const PROVIDER = `
import { definePackage, t } from "@corbel/provider";
const blog = definePackage({ name: "blog", version: "1.0.0" });
const Post = blog.component("Post", {
  inputs: { closure: t.boolean().plain() },
  outputs: { url: t.string(), code: t.string(), shared: t.boolean() },
  construct: async (request) => (await import("./post.ts")).post(request),
});
export default blog.provider([Post]);
`;

const POST = `
import { automation, CustomResource, provider, runtime } from "@pulumi/pulumi";
import { Site } from "./pages/sdk/nodejs/index.js";
export async function post({ name, self, pulumi, inputs }) {
  const site = new Site(name, { indexContent: pulumi.secret("hunter2") }, { parent: self });
  const shared =
    site instanceof CustomResource && CustomResource === pulumi.CustomResource &&
    automation.LocalWorkspace === pulumi.automation.LocalWorkspace && typeof provider.main === "function";
  if (!inputs.closure) return { url: "", code: "", shared };
  const [captured, { utils }] = [{ name }, pulumi];
  const { text } = await runtime.serializeFunction(() => utils.values(captured).join() + " is out");
  return { url: site.url, code: text, shared };
}
`;

const pages = scratchFolder();
beforeAll(() =>
  corbel(["build", join(EXAMPLE, "src/index.ts"), "--out", pages, "--language", "nodejs"]),
);

describe.each([
  ["3.248.0", EXAMPLE],
  ["3.279.0", toolchain.newestPulumi],
])("with @pulumi/pulumi %s", (_version, installedIn) => {
  const project = scratchFolder();
  const built = scratchFolder({ isolated: true });

  beforeAll(async () => {
    writeFiles(project, { "index.ts": PROVIDER, "post.ts": POST });
    mkdirSync(join(project, "node_modules"));
    const scope = "node_modules/@pulumi";
    symlinkSync(realpathSync(join(installedIn, scope)), join(project, scope));
    symlinkSync(pages, join(project, "pages"));
    await corbel(["build", "index.ts", "--out", built, "--language", "none"], { cwd: project });
  });

  test("a component makes a child from another package's SDK, and serializes a closure", async () => {
    const env = { STATIC_PAGE_ROOT: scratchFolder() };
    const { stack, stateFile } = await createStack([built, pages], { env });
    const { outputs } = await stack.up({
      async program() {
        const args = { closure: true, url: undefined, code: undefined, shared: undefined };
        const post: any = new pulumi.ComponentResource("blog:index:Post", "news", args, {}, true);
        return { url: post.url, code: post.code, shared: post.shared };
      },
    });
    expect(outputs.shared!.value).toBe(true);
    expect(outputs.url!.value).toMatch(/^file:.*news/);
    expect(stateFile()).toContain("blog:index:Post$static-page:index:Site::news");
    expect(stateFile()).not.toContain("hunter2");
    // The closure names a module of the SDK by its path, and runs where the SDK is installed.
    expect(outputs.code!.value).toContain('require("@pulumi/pulumi/utils.js")');
    const program = `${outputs.code!.value}\nconsole.log(exports.handler());`;
    writeFiles(project, { "closure.cjs": program });
    expect(await run(process.execPath, ["closure.cjs"], { cwd: project })).toBe("news is out\n");
  });

  test("a closure that captures the whole SDK has the text that the installed SDK gives it", async () => {
    const script = `const pulumi = require("@pulumi/pulumi");
      pulumi.runtime.serializeFunction(() => Object.values(pulumi)).then(({ text }) => console.log(text));`;
    const [shipped, installed] = await Promise.all(
      [join(built, "bin"), project].map((cwd) => {
        writeFiles(cwd, { "whole.cjs": script });
        return run(process.execPath, ["whole.cjs"], { cwd });
      }),
    );
    // pnpm keeps each package in a folder of its own.
    const withoutFolders = (text) => text.replace(/(?<=require\(")[^"]*node_modules\//g, "");
    expect(shipped).toContain('require("@pulumi/pulumi/automation/index.js")');
    expect(shipped).toBe(withoutFolders(installed));
  });

  test("two versions of Node share a cache, and the plugin's folder is not written", async () => {
    const cache = scratchFolder();
    const before = readdirSync(built, { recursive: true });
    const monitor = await startMonitor();
    for (const node of [process.execPath, toolchain.node24, process.execPath, toolchain.node24]) {
      const plugin = await launchPlugin(join(built, "bin/pulumi-resource-blog"), {
        args: [monitor.address],
        env: { PATH: dirname(node), CORBEL_CACHE_DIR: cache },
      });
      try {
        await plugin.call("configure", { acceptSecrets: true });
        const { state } = await plugin.call("construct", {
          type: "blog:index:Post",
          name: "news",
          project: "p",
          stack: "s",
          monitorEndpoint: monitor.address,
          inputs: { closure: false },
        });
        expect(state).toMatchObject({ shared: true });
      } finally {
        expect([await plugin.stop(), plugin.output()]).toEqual([0, ""]);
      }
    }
    monitor.close();
    const versions = await Promise.all(
      [process.execPath, toolchain.node24].map((node) => run(node, ["-v"])),
    );
    expect(readdirSync(join(cache, "code"))).toHaveLength(new Set(versions).size);
    expect(readdirSync(built, { recursive: true })).toEqual(before);
  });
});
