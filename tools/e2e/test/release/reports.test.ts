import { repositoryRoot } from "@corbel-tools/toolchain";
import { expect, test } from "vitest";
import { attempt } from "../../src/index.ts";
import { devTool } from "./support.ts";

const cwd = repositoryRoot;

test("the API reports and the page of codes are current", async () => {
  const args = ["--conditions=@corbel/source", "tools/release/src/main.ts", "--check"];
  expect(await attempt(devTool("tsx"), args, { cwd })).toMatchObject({ status: 0, stderr: "" });
});

test("knip finds nothing unused", async () => {
  expect(await attempt(devTool("knip"), [], { cwd })).toMatchObject({ status: 0, stdout: "" });
});
