import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { pack } from "../src/commands/pack.ts";
import { bundle } from "../src/plugin/bundle.ts";

function folderWith(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), "corbel "));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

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
  for (const { path, contents } of await bundle(entry, folder)) {
    writeFileSync(join(folder, path), contents);
  }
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
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await pack(folder, {});
  const archive = readdirSync(folder).find((file) => file.startsWith("pulumi-resource-a-v1.2.0-"));
  expect(log.mock.lastCall![0]).toContain(`resource a 1.2.0 --file '${join(folder, archive!)}'`);

  await expect(pack(folder, { out: join(folder, "bin") })).rejects.toThrow("cannot be inside");
  rmSync(join(folder, "bin/main.mjs"));
  await expect(pack(folder, {})).rejects.toThrow("main.mjs is missing");
});
