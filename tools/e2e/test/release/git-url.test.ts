import { pathToFileURL } from "node:url";
import { test } from "vitest";
import { expectWorkingCli } from "./installed-cli.ts";
import { copyOfRepository, projectWith } from "./support.ts";

test("the CLI works when installed from a git URL", async () => {
  await expectWorkingCli(await projectWith([`git+${pathToFileURL(await copyOfRepository())}`]));
});
