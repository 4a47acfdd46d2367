import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { beforeAll, expect, test } from "vitest";
import { run, scratchFolder, writeFiles } from "../../src/index.ts";
import { expectWorkingCli } from "./installed-cli.ts";
import { copyOfRepository } from "./support.ts";

const readme = readFileSync(join(repositoryRoot, "README.md"), "utf8");
const prefix = scratchFolder({ isolated: true });
const env = {
  PATH: [join(prefix, "bin"), process.env.PATH].join(delimiter),
  npm_config_prefix: prefix,
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
};
const shell = (command, cwd) => run("sh", ["-ec", command], { cwd, env });

beforeAll(async () => {
  await shell(/^npm install .*git\+file.*/m.exec(readme)![0], await copyOfRepository());
});

test("a new project passes its tests, and builds the README's provider", async () => {
  const parent = scratchFolder({ isolated: true });
  const project = join(parent, "my-provider");
  await shell("corbel new my-provider; cd my-provider; npm install; npm test", parent);
  writeFiles(project, { "src/index.ts": /```ts\n(.*?)```/s.exec(readme)![1]! });
  await shell("rm -r test; npm run typecheck", project);
  expect(await shell("npm run build", project)).toContain("Built files 1.0.0: files:index:File");
});

test("the CLI works when installed from a git URL", () =>
  expectWorkingCli(join(prefix, "bin/corbel"), prefix));
