import { readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { packages } from "@corbel-tools/release";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { expect, test } from "vitest";
import { run, writeFiles } from "../../src/index.ts";
import { copyOfRepository, devTool } from "./support.ts";

async function bumpedBy(name, bump) {
  const copy = await copyOfRepository();
  symlinkSync(join(repositoryRoot, "node_modules"), join(copy, "node_modules"));
  // This fails on a pending changeset that cannot be read.
  await run(devTool("changeset"), ["status"], { cwd: copy });
  for (const file of readdirSync(join(copy, ".changeset"))) {
    if (file.endsWith(".md")) rmSync(join(copy, ".changeset", file));
  }
  writeFiles(copy, { ".changeset/only.md": `---\n"@corbel/${name}": ${bump}\n---\n\nA change.\n` });
  await run(devTool("changeset"), ["version"], { cwd: copy });
  const versionOf = (pkg) =>
    JSON.parse(readFileSync(join(copy, "packages", pkg, "package.json"), "utf8")).version;
  return packages.filter((pkg) => versionOf(pkg.name) !== pkg.version).map((pkg) => pkg.name);
}

test("a patch bumps its own package only", async () => {
  expect(await bumpedBy("values", "patch")).toEqual(["values"]);
});

test("a major release also bumps the packages whose range it leaves", async () => {
  expect(await bumpedBy("codegen-go", "major")).toEqual(["build", "codegen-go", "tf-docs"]);
});
