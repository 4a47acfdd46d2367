import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { run, scratchFolder, writeFiles } from "../../src/index.ts";

const { packageManager } = JSON.parse(readFileSync(join(repositoryRoot, "package.json"), "utf8"));

export const pnpm = (args, cwd = repositoryRoot) =>
  run("npx", ["-y", packageManager, ...args], { cwd });

export const devTool = (name) => join(repositoryRoot, "node_modules/.bin", name);

export const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];

/** A new project outside the checkout, with these specifiers installed by npm. */
export async function projectWith(specifiers: string[]) {
  const project = scratchFolder({ isolated: true });
  writeFiles(project, { "package.json": '{"private":true}' });
  await run("npm", [...INSTALL, ...specifiers], { cwd: project });
  return project;
}

/** A git repository with one commit: the checkout as it is now, committed or not. */
export async function copyOfRepository() {
  const copy = scratchFolder({ isolated: true });
  const listed = await run(
    "git",
    ["ls-files", "-z", "--cached", "--others", "--exclude-standard"],
    { cwd: repositoryRoot },
  );
  for (const file of listed.split("\0").filter(Boolean)) {
    if (existsSync(join(repositoryRoot, file)))
      cpSync(join(repositoryRoot, file), join(copy, file));
  }
  const git = (...args) =>
    run("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
      cwd: copy,
    });
  await git("init", "-b", "main");
  await git("add", "-A");
  await git("commit", "-m", "Copy");
  return copy;
}
