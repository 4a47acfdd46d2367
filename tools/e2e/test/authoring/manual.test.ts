import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { beforeAll, expect, test } from "vitest";
import { corbel, run, scratchFolder, writeFiles } from "../../src/index.ts";

const folder = scratchFolder();
const tool = (name: string) => join(repositoryRoot, "node_modules/.bin", name);

/** The service that the page's provider manages. */
const API = `
export interface Bucket { id: string; name: string; sizeGb: number; url: string; key: string }
export function connect(region: string, _token: string) {
  const buckets = new Map<string, Bucket>();
  return {
    async create(name: string, sizeGb: number) {
      const bucket = { id: name, name, sizeGb, url: region + "/" + name, key: "opens it" };
      buckets.set(name, bucket);
      return bucket;
    },
    async waitUntilReady(_id: string, _signal: AbortSignal) {},
    get: async (id: string) => buckets.get(id),
    async resize(id: string, sizeGb: number) { buckets.get(id)!.sizeGb = sizeGb; },
    remove: async (id: string) => buckets.delete(id),
  };
}`;

const NOTE = {
  inputProperties: { text: { type: "string" } },
  properties: { length: { type: "integer" } },
};

beforeAll(() => {
  const page = readFileSync(join(repositoryRoot, "docs/write-a-provider.md"), "utf8");
  const samples = [...page.matchAll(/```ts\n\/\/ (\S+)\n(.*?)```/gs)].map(([, path, code]) => [
    path,
    code,
  ]);
  expect(samples).toHaveLength(page.split("```ts").length - 1);
  writeFiles(folder, {
    ...Object.fromEntries(samples),
    "src/api.ts": API,
    "src/schema.json": JSON.stringify({ name: "legacy", resources: { "legacy:index:Note": NOTE } }),
    // With declarations, an exported definition must have a type that its author can name.
    "tsconfig.json": JSON.stringify({
      extends: join(repositoryRoot, "tools/config/tsconfig.base.json"),
      compilerOptions: { resolveJsonModule: true, declaration: true },
    }),
  });
});

test("the samples compile against the published types", () => run(tool("tsc"), ["-p", folder]));

test("the sample tests pass", async () => {
  const args = ["--test", "--test-reporter=tap", "test/acme.test.ts"];
  expect(await run(tool("tsx"), args, { cwd: folder })).toContain("# pass 3");
});

test.each([
  ["index", "acme 1.0.0"],
  ["legacy", "legacy 2.0.0"],
])("src/%s.ts builds", async (module, built) => {
  const args = ["build", `src/${module}.ts`, "--out", `out-${module}`, "--language", "python"];
  expect(await corbel(args, { cwd: folder })).toContain(`Built ${built}`);
});
