import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { beforeAll, expect, test } from "vitest";
import { run, scratchFolder, writeFiles } from "../../src/index.ts";
import { expectWorkingCli } from "./installed-cli.ts";
import { copyOfRepository, INSTALL, projectWith } from "./support.ts";

let installed: string;

beforeAll(async () => {
  // The checkout has just been built from the same files, and a second build would take minutes.
  process.env.TURBO_CACHE_DIR = join(repositoryRoot, ".turbo/cache");
  installed = await projectWith([`git+${pathToFileURL(await copyOfRepository())}`]);
});

test("a new project passes its tests, and builds the README's provider", async () => {
  const cwd = scratchFolder({ isolated: true });
  const npm = (...args) => run("npm", args, { cwd });
  await run(join(installed, "node_modules/.bin/corbel"), ["new", cwd]);
  await npm(...INSTALL);
  await npm("test");

  const readme = readFileSync(join(repositoryRoot, "README.md"), "utf8");
  writeFiles(cwd, { "src/index.ts": /```ts\n(.*?)```/s.exec(readme)![1]! });
  rmSync(join(cwd, "test"), { recursive: true });
  await npm("run", "typecheck");
  expect(await npm("run", "build")).toContain("Built files 1.0.0: files:index:File");
});

test("the CLI works when installed from a git URL", () => expectWorkingCli(installed));
