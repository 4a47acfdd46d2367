import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeTree } from "@corbel/codegen";
import { expect, test } from "vitest";
import { bundle } from "../src/bundle/bundle.ts";
import { packPlugin } from "../src/index.ts";
import { folderWith } from "./support.ts";

test("what TypeScript lets an author import also works in the bundle", async () => {
  const folder = folderWith({
    "node_modules/sdk/index.js": `exports.__esModule = true; exports.Pet = "pet";`,
    "node_modules/@pulumi/pulumi/runtime/index.js": `exports.inFolder = "folder";`,
    "node_modules/@pulumi/pulumi/output.js": `exports.inFile = "file";`,
    "modern.js": `export const named = "esm"; export default "default";`,
    "page.txt": "text",
    "data.json": `{"key":"json"}`,
  });
  const entry = `
    import { inFolder } from "@pulumi/pulumi/runtime";
    import { inFile } from "@pulumi/pulumi/output";
    import page from "./page.txt";
    import data from "./data.json";
    const [sdk, modern] = [await import("sdk"), await import("./modern.js")];
    const optional = await import("absent").catch(() => "absent");
    console.log(sdk.Pet, sdk.default.Pet, modern.named, modern.default, optional);
    console.log(inFolder, inFile, page, data.key);`;
  writeTree(folder, (await bundle({ entry, resolveFrom: folder })).files);
  expect(execFileSync(process.execPath, [join(folder, "main.mjs")], { encoding: "utf8" })).toBe(
    "pet pet esm default absent\nfolder file text json\n",
  );
});

test("pack names the archive as the engine does, and refuses to make a useless one", async () => {
  const folder = folderWith({
    "bin/corbel-plugin.json": `{"format":1,"name":"a","version":"v1.2.0"}`,
    "bin/main.mjs": "",
    "bin/pulumi-resource-a": "",
  });
  const { localArchive, version } = await packPlugin(folder);
  const archive = readdirSync(folder).find((file) => file.startsWith("pulumi-resource-a-v1.2.0-"));
  expect([localArchive, version]).toEqual([join(folder, archive!), "1.2.0"]);

  await expect(packPlugin(folder, { out: join(folder, "bin") })).rejects.toThrow(
    "cannot be inside",
  );
  rmSync(join(folder, "bin/main.mjs"));
  await expect(packPlugin(folder, {})).rejects.toThrow("main.mjs is missing");
});
