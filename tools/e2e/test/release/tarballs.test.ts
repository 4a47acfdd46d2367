import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packages, reachable } from "@corbel-tools/release";
import { terraformProvider, toolchain } from "@corbel-tools/toolchain";
import { beforeAll, describe, expect, test } from "vitest";
import { attempt, run, scratchFolder, writeFiles } from "../../src/index.ts";
import { expectWorkingCli } from "./installed-cli.ts";
import { devTool, pnpm, projectWith } from "./support.ts";

const byName = new Map(packages.map((pkg) => [pkg.name, pkg]));
const libraries = packages.filter(({ name }) => name !== "cli");
const LIGHT = ["grpc", "schema", "values", "marshal", "cty", "tf-values"];

const folder = scratchFolder({ isolated: true });
const tarball = (name) => join(folder, `corbel-${name}-${byName.get(name)!.version}.tgz`);
const install = (name) =>
  projectWith([...reachable(name, (each) => byName.get(each)!.siblings)].map(tarball));

beforeAll(async () => {
  await pnpm(["--filter", "./packages/*", "pack", "--pack-destination", folder]);
});

describe.each(libraries)("$name", ({ name, folder: source }) => {
  test("installs alone, and its README's example runs by import and by require, on both Nodes", async () => {
    const project = await install(name);
    const installed = join(project, "node_modules");
    if (LIGHT.includes(name))
      expect(readdirSync(installed).filter((id) => /^@(grpc|pulumi)$/.test(id))).toEqual([]);
    expect(existsSync(join(installed, "@corbel", name, "LICENSE"))).toBe(true);

    const example = /```js\n(.*?)```/s.exec(readFileSync(join(source, "README.md"), "utf8"))![1]!;
    const required = example.replace(
      /^import (\{[^}]*\}|\w+) from (".*");/gm,
      (_line, names, id) => `const ${names.replaceAll(" as ", ": ")} = require(${id});`,
    );
    expect(required).toContain(`require("@corbel/${name}`);
    writeFiles(project, {
      "example.mjs": example,
      "example.cjs": `(async () => {\n${required}})();\n`,
    });
    for (const node of [process.execPath, toolchain.node24]) {
      for (const file of ["example.mjs", "example.cjs"]) {
        const result = await attempt(node, [file, terraformProvider("random")], { cwd: project });
        expect({ node, file, ...result }).toMatchObject({ status: 0, stderr: "" });
      }
    }
  });

  test("its types are right for every kind of importer", async () => {
    const result = await attempt(devTool("attw"), [
      tarball(name),
      "--profile",
      "esm-only",
      "--no-definitely-typed",
    ]);
    expect(result.status, result.stdout + result.stderr).toBe(0);
  });
});

test.each(packages)("publint finds nothing in $name", async ({ name }) => {
  expect(await run(devTool("publint"), ["run", tarball(name), "--strict"])).toContain("All good");
});

test("the CLI works when installed from tarballs", async () => {
  await expectWorkingCli(await install("cli"));
});
