import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startWithHostApart } from "../src/bundle/host-apart.ts";
import { folderWith, runAlone, save } from "./support.ts";

/** Stands for the host. Its `count` shows whether two importers share one module. */
const HOST = {
  "node_modules/@corbel/provider/package.json":
    '{"type":"module","sideEffects":false,"exports":{".":"./index.js","./host":"./count.js"}}',
  "node_modules/@corbel/provider/index.js":
    'export * from "./count.js"; export const unused = "never imported"; export const t = "t";',
  "node_modules/@corbel/provider/count.js": "let calls = 0; export const count = () => ++calls;",
};

async function start(files: Record<string, string>) {
  const project = folderWith({ ...HOST, ...files });
  const entry = 'import { count } from "@corbel/provider"; count(); await import("./index.ts");';
  const bundler = await startWithHostApart({ entry, resolveFrom: join(project, "src"), project });
  onTestFinished(bundler.close);
  return { project, bundler };
}

const hostIn = ({ files }) => files.find(({ path }) => path === "corbel-host.mjs");

test("the host is bundled again only when other names are imported from it", async () => {
  const { project, bundler } = await start({ "src/index.ts": "console.log(1);" });
  const first = hostIn(await bundler.run());
  expect(first.contents).not.toContain("never imported");
  save(project, { "src/index.ts": "console.log(2);" });
  expect(hostIn(await bundler.run())).toBe(first);
  save(project, { "src/index.ts": 'import { t as u } from "@corbel/provider"; console.log(u);' });
  expect(runAlone(await bundler.run(), project)).toBe("t");
});

test.each([
  'import { count } from "@corbel/provider";',
  'import * as all from "@corbel/provider"; const { count } = all;',
  'const { count } = await import("@corbel/provider");',
  'const { count } = require("@corbel/provider");',
  'import { count } from "@corbel/provider/host";',
  'import { count } from "./all.ts";',
  'export { SomeType } from "@corbel/provider"; import { count } from "@corbel/provider";',
])("the entry shares one host with: %s", async (opening) => {
  const { project, bundler } = await start({
    "src/index.ts": `${opening} console.log(count());`,
    "src/all.ts": 'export * from "@corbel/provider";',
  });
  expect(runAlone(await bundler.run(), project)).toBe("2");
});

test("a library keeps its own copy of the host", async () => {
  const { project, bundler } = await start({
    "src/index.ts": 'import { t } from "library"; console.log(t);',
    "node_modules/library/index.js": 'export { t } from "@corbel/provider";',
    "node_modules/library/node_modules/@corbel/provider/index.js": 'export const t = "older";',
  });
  expect(runAlone(await bundler.run(), project)).toBe("older");
});

test("a name that the host lacks is reported where it is imported", async () => {
  const { project, bundler } = await start({
    "src/index.ts": '\nimport { absent } from "@corbel/provider"; absent();',
  });
  await expect(bundler.run()).rejects.toThrow(/index\.ts:2:10.*"absent"/);
  expect(bundler.sources()).toContainEqual(expect.stringMatching(/index\.ts$/));
  save(project, { "src/index.ts": "" });
  expect(hostIn(await bundler.run())).toBeDefined();
});
