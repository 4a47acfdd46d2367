import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { bundleProject, folderWith, runAlone } from "./support.ts";

const FILES = {
  "src/my tools/fail.ts": `import call from "library";\r\ninterface Gone {}\r\nexport function fail(): Gone {\r\n  return call(() => Buffer.from(1 as never));\r\n}`,
  "node_modules/library/index.js": "module.exports = function call(f) {\n  return f();\n};",
  "src/index.ts": `import { fail } from "./my tools/fail.ts";\ntry { fail(); } catch (error) { console.log(error.stack); }`,
};

test("a stack names the author's files and lines, and each library's", async () => {
  const project = folderWith(FILES);
  const stack = runAlone(await bundleProject(project), project);
  expect(stack).toMatch(/^TypeError \[ERR_INVALID_ARG_TYPE\]/);
  expect(stack.match(/(?<=at |\()(src|node_modules\/library)\/.*?:\d+:\d+/g)).toEqual([
    "src/my tools/fail.ts:4:28",
    "node_modules/library/index.js:2:10",
    "src/my tools/fail.ts:4:10",
    "src/index.ts:2:7",
  ]);
});

test("a stack is still given where the maps were left out", async () => {
  const project = folderWith(FILES);
  const bundled = await bundleProject(project);
  const files = bundled.files.filter(({ path }) => !path.endsWith(".map"));
  expect(runAlone({ ...bundled, files }, project)).toMatch(/at fail \(file:.*\.mjs:\d+:\d+\)/);
});

test("no map is read until a stack is, nor for Pulumi's look at who declared a resource", async () => {
  const project = folderWith({
    "node_modules/sdk/index.js": "module.exports = () => new Error().stack;",
    "src/index.ts": `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module"; import where from "sdk";
      let maps = 0; const read = fs.readFileSync;
      fs.readFileSync = (file, ...rest) => { maps += String(file).endsWith(".map"); return read(file, ...rest); };
      syncBuiltinESMExports();
      const error = new Error("unseen"); where();
      console.log(String(maps), error.stack.length > 0 && maps > 0 ? "read" : "");`,
  });
  expect(runAlone(await bundleProject(project, { external: ["sdk"] }), project)).toBe("0 read");
});

test("neither the code nor its maps name a folder of this machine, or hold the source", async () => {
  const outside = folderWith({ "a.cjs": "exports.a = 1; // A private remark." });
  const fixture = join(import.meta.dirname, "../../schema/dist/index.js");
  const project = folderWith({
    "src/index.ts": `import { t } from "@corbel/provider"; import { readDocument } from ${JSON.stringify(fixture)};
      console.log(t, readDocument, await import("./b.cjs"), require("./c.ts"));`,
    "src/b.cjs": `exports.b = require("../../${basename(outside)}/a.cjs");`,
    "src/c.ts": "export const c = Date.now();",
  });
  const text = (await bundleProject(project)).files.map((file: any) => file.contents).join("\n");
  const checkout = dirname(dirname(dirname(import.meta.dirname)));
  for (const unwanted of [checkout, ".pnpm", basename(project), "private remark"]) {
    expect(text.includes(unwanted), unwanted).toBe(false);
  }
  expect(text).toContain('"node_modules/@corbel/schema/dist/');
});
