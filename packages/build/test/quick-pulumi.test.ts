import { execFileSync } from "node:child_process";
import {
  chmodSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { writeTree } from "@corbel/codegen";
import { expect, test } from "vitest";
import { copyWithTrimmedPulumi } from "../src/plugin/trim-pulumi.ts";
import { folderWith } from "./support.ts";

/** Shaped like the real SDK, which the end-to-end tests run. Each module notes when and where it ran. */
const SDK = {
  "@pulumi/pulumi/index.js": `
    const __importStar = (module) => module;
    function __export(from) { Object.assign(exports, from); }
    __export(require("./config"));
    const automation = __importStar(require("./automation"));
    exports.automation = automation;
    const provider = __importStar(require("./provider"));
    exports.provider = provider;
    exports.usedAtOnce = String(provider.name);`,
  "@pulumi/pulumi/config.js":
    'exports.Config = require("first"); exports.found = require("finder"); require("./proto/engine_grpc_pb");',
  "@pulumi/pulumi/proto/engine_grpc_pb.js": 'exports.EngineClient = "client";',
  "@pulumi/pulumi/automation/index.js": 'exports.first = require("first");',
  "@pulumi/pulumi/provider/index.js": 'exports.name = "provider";',
  "first/index.js": 'exports.second = require("./second.js");',
  "first/second.js": 'exports.first = require("./index.js");',
  "finder/index.js": 'module.exports = require.resolve("./index.js");',
};

async function shipSdk() {
  const note =
    'const where = new Error().stack.split("\\n")[1]; (globalThis.ran ??= []).push([__filename, where]);';
  const installed = folderWith({
    "node_modules/@pulumi/pulumi/package.json": '{"dependencies":{"first":"*","finder":"*"}}',
    ...Object.fromEntries(
      Object.entries(SDK).map(([path, code]) => [
        `node_modules/${path}`,
        `"use strict";${note}${code}`,
      ]),
    ),
  });
  const sdk = realpathSync(join(installed, "node_modules/@pulumi/pulumi"));
  const plugin = realpathSync(folderWith({}));
  writeTree(plugin, await copyWithTrimmedPulumi(new Map([["@pulumi/pulumi", sdk]])));
  const cache = folderWith({});
  /** Runs a module that sets `result`. Gives it, and the SDK's modules in the order that they ran. */
  const run = (code, { cacheDir = cache, flags = [] as string[] } = {}) => {
    writeFileSync(
      join(plugin, "main.mjs"),
      `import { createRequire } from "node:module"; const require = createRequire(import.meta.url);
      let result; ${code}; console.log(JSON.stringify({ result, ran }));`,
    );
    const env = { CORBEL_CACHE_DIR: cacheDir };
    const { result, ran } = JSON.parse(
      String(execFileSync(process.execPath, [...flags, "main.mjs"], { cwd: plugin, env })),
    );
    const name = ([file]) => file.slice(join(plugin, "node_modules/").length);
    const joined = ran.filter(([, where]) => where.includes("corbel-joined.js"));
    return { result, ran: ran.map(name), joined: joined.map(name) };
  };
  const entries = () => readdirSync(join(cache, "code")).map((name) => join(cache, "code", name));
  return { plugin, run, entries };
}

test("a deferred part loads on first use, and the others come from the joined script", async () => {
  const { plugin, run } = await shipSdk();
  const { result, ran, joined } = run('result = require("@pulumi/pulumi").found');
  expect(result).toBe(join(plugin, "node_modules/finder/index.js"));
  expect(joined).toEqual([
    "@pulumi/pulumi/index.js",
    "@pulumi/pulumi/config.js",
    "first/index.js",
    "first/second.js",
    "@pulumi/pulumi/proto/engine_grpc_pb.js",
  ]);
  expect(ran).not.toContain("@pulumi/pulumi/automation/index.js");
  // The index uses this one itself, which is a form that is left alone.
  expect(ran).toContain("@pulumi/pulumi/provider/index.js");
  const replaced = run(
    'const p = require("@pulumi/pulumi"); p.automation = 1; result = p.automation',
  );
  expect(replaced.result).toBe(1);
});

test.each([
  ["require", 'const { Config, automation } = require("@pulumi/pulumi")'],
  ["import", 'import { Config, automation } from "@pulumi/pulumi"'],
  [
    "a dependency",
    'require("first/second.js"); const { Config, automation } = require("@pulumi/pulumi")',
  ],
  [
    "a deep import",
    'import { Config } from "@pulumi/pulumi/config.js"; const { automation } = await import("@pulumi/pulumi")',
  ],
])("each module runs once, when Node comes in through %s", async (_, opening) => {
  const { run } = await shipSdk();
  const { result, ran } = run(`${opening};
    const copies = [automation.first, Config.second.first, require("first"), (await import("first")).default];
    result = copies.map((copy) => copy === Config)`);
  expect(result).toEqual([true, true, true, true]);
  expect(ran.sort()).toEqual(Object.keys(SDK).sort());
});

test("a generated module's exports can be imported by name", async () => {
  const { run } = await shipSdk();
  const code = 'import { EngineClient } from "@pulumi/pulumi/proto/engine_grpc_pb.js"';
  expect(run(`${code}; result = EngineClient`).result).toBe("client");
});

test("compiled code is reused, unless it is damaged, others can write it, or V8 differs", async () => {
  const { run, entries } = await shipSdk();
  const works = (options?) =>
    expect(run('result = require("@pulumi/pulumi").usedAtOnce', options).result).toBe("provider");
  works();
  const [entry] = entries() as [string];
  const isRewritten = () => {
    const before = statSync(entry).ino;
    works();
    return statSync(entry).ino !== before;
  };
  expect(isRewritten()).toBe(false);

  writeFileSync(entry, readFileSync(entry).fill(0xff, statSync(entry).size - 40));
  expect(isRewritten()).toBe(true);
  chmodSync(entry, 0o666);
  expect(isRewritten()).toBe(true);

  works({ flags: ["--no-opt"] });
  expect(entries()).toHaveLength(2);
  // No folder can be made inside a file, whoever runs the test.
  works({ cacheDir: entry });
});
