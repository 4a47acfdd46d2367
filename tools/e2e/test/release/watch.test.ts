import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  corbelBin,
  createStack,
  loadSdk,
  run,
  scratchFolder,
  writeFiles,
} from "../../src/index.ts";

test("after a broken save and a good one, a program sees the new SDK and deploys the new plugin, at the stamped version", async () => {
  const cwd = scratchFolder();
  cpSync(join(repositoryRoot, "examples/static-page/src"), join(cwd, "src"), { recursive: true });
  writeFiles(cwd, { "package.json": '{"type":"module"}', "program/package.json": "{}" });
  const args = [
    "build",
    "src/index.ts",
    "--out",
    "out",
    "--language",
    "nodejs",
    "--watch",
    "--version",
    "2.0.0",
  ];
  const child = spawn(process.execPath, [corbelBin, ...args], { cwd });
  const closed = once(child, "close");
  onTestFinished(() => void child.kill());
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const prints = (text) => vi.waitFor(() => expect(output).toMatch(text), { timeout: 300_000 });

  await prints("Watching for changes");
  // This link is what `npm install ../out/sdk/nodejs` makes.
  mkdirSync(join(cwd, "program/node_modules"));
  symlinkSync("../../out/sdk/nodejs", join(cwd, "program/node_modules/sdk"));
  const source = readFileSync(join(cwd, "src/index.ts"), "utf8");
  writeFiles(cwd, { "src/index.ts": `${source}}` });
  await prints(/src\/index.ts:\d+:1: error.*out is unchanged/s);
  writeFiles(cwd, { "src/index.ts": source.replace('"StaticPage"', '"Leaflet"') });
  await prints(/\] Built static-page 2\.0\.0: .*Leaflet/);
  child.kill("SIGINT");
  expect(await closed).toEqual([0, null]);
  expect(
    await run(process.execPath, ["-p", 'require("sdk").Leaflet.name'], {
      cwd: join(cwd, "program"),
    }),
  ).toBe("Leaflet\n");

  const out = join(cwd, "out");
  const { stack, stateFile } = await createStack([out], {
    env: { STATIC_PAGE_ROOT: scratchFolder() },
  });
  const { outputs } = await stack.up({
    program: async () => ({
      url: new (loadSdk<any>(out).Leaflet)("page", { indexContent: "Hi" }).url,
    }),
  });
  expect(readFileSync(new URL(outputs.url!.value), "utf8")).toBe("Hi");
  // The component's child would otherwise ask for a provider of the definition's version.
  expect(new Set(stateFile().match(/default_\d\w+/g))).toEqual(new Set(["default_2_0_0"]));
});
