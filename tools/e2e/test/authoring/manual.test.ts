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
export interface Gateway { upstreams: { host: string; port: number }[]; policy: string; zone?: string }
export function connect(region: string, _token: string) {
  const buckets = new Map<string, Bucket>();
  const gateways = new Map<string, Gateway & { zone: string }>();
  const edit = async (id: string, { upstreams, policy, zone = "eu-1" }: Gateway) => {
    const respelled = upstreams.map(({ host, port }) => ({ host: host.toLowerCase(), port })).reverse();
    gateways.set(id, { upstreams: respelled, policy: JSON.stringify(JSON.parse(policy)), zone });
  };
  return {
    gateways: {
      create: (gateway: Gateway) => edit("g-1", gateway).then(() => ({ id: "g-1", zone: "eu-1" })),
      edit,
      isReady: async (id: string) => gateways.has(id),
      get: async (id: string) => gateways.get(id),
      remove: async (id: string) => gateways.delete(id),
      ids: async (_zone?: string) => [...gateways.keys()],
    },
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
  const page = ["write-a-provider", "real-services"]
    .map((name) => readFileSync(join(repositoryRoot, `docs/${name}.md`), "utf8"))
    .join("");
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
  const args = ["--test", "--test-reporter=tap", "test/acme.test.ts", "test/gateway.test.ts"];
  expect(await run(tool("tsx"), args, { cwd: folder })).toContain("# pass 5");
});

test.each([
  ["index", "acme 1.0.0"],
  ["legacy", "legacy 2.0.0"],
])("src/%s.ts builds", async (module, built) => {
  const args = ["build", `src/${module}.ts`, "--out", `out-${module}`, "--language", "python"];
  expect(await corbel(args, { cwd: folder })).toContain(`Built ${built}`);
});
