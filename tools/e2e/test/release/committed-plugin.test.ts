import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeTree } from "@corbel/codegen";
import { expect, test } from "vitest";
import { pluginFiles } from "../../../../packages/build/src/plugin/files.ts";
import { folderWith } from "../../../../packages/build/test/support.ts";

test("git gives back a committed plugin byte for byte, whatever the repository's settings", () => {
  const cwd = folderWith({ ".gitignore": "node_modules\n", ".gitattributes": "* text eol=crlf\n" });
  const data = [{ path: "terraform/members.jsonl", contents: "{}\n{}\n" }];
  const files = pluginFiles({ name: "a", version: "1.0.0", files: data });
  const read = () => files.map(({ path }) => readFileSync(join(cwd, path), "utf8"));
  const git = (...args) => execFileSync("git", args, { cwd, stdio: "pipe" });
  writeTree(cwd, files);
  const written = read();
  git("init");
  git("add", "bin");
  rmSync(join(cwd, "bin"), { recursive: true });
  git("checkout", "--", "bin");
  expect(read()).toEqual(written);
});
