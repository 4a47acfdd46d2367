import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { beforeAll, expect, it } from "vitest";
import { attempt, corbel, corbelBin, run, scratchFolder, writeFiles } from "../../src/index.ts";
import { tsc } from "./support.ts";

/** The samples of docs/overlays.md, each of which has its file's name on the line before it. */
const page = readFileSync(join(repositoryRoot, "docs/overlays.md"), "utf8");
const samples = Object.fromEntries(
  [...page.matchAll(/^`(\S+)`:\n\n```\w+\n(.*?)^```$/gms)].map(([, path, text]) => [path!, text!]),
);
const cwd = scratchFolder();
const gen = ["gen", "schema.yaml", "--out", "sdk", "--language", "nodejs"];

const MISTAKES = `
import { Bucket, type BucketArgs } from "@acme/cloud/storage";
import type { ARN } from "@acme/cloud";
// @ts-expect-error The hand-written type is narrower than a string.
export const arn: ARN = "nonsense";
// @ts-expect-error It is not a member of the enum.
export const tier: BucketArgs["tier"] = "gold";
// @ts-expect-error The arguments are required.
export const bucket = new Bucket("b");
`;

beforeAll(async () => {
  writeFiles(cwd, { ...samples, "package.json": "{}", "mistakes.ts": MISTAKES });
  await corbel([...gen, "--overlays", "overlays"], { cwd });
  const tarball = await run("npm", ["pack", "./sdk/nodejs", "--silent", "--offline"], { cwd });
  mkdirSync(join(cwd, "node_modules/@acme/cloud"), { recursive: true });
  const into = ["-C", "node_modules/@acme/cloud", "--strip-components=1"];
  await run("tar", ["-xzf", tarball.trim(), ...into], { cwd });
});

it("gives a packed SDK that compiles strictly and runs, from CommonJS and from ESM", async () => {
  const program = `${samples["index.ts"]}\nconsole.log(cloud.storage.Bucket === Bucket, policy);`;
  const mocks = `require("@pulumi/pulumi").runtime.setMocks({ newResource: () => ({ id: "", state: {} }) });`;
  writeFiles(cwd, { "common.cts": program, "module.mts": program, "mocks.cjs": mocks });
  const options = "--ignoreConfig --strict --module nodenext --types node --outDir built".split(
    " ",
  );
  await run(process.execPath, [tsc, ...options, "common.cts", "module.mts", "mistakes.ts"], {
    cwd,
  });
  for (const file of ["built/common.cjs", "built/module.mjs"]) {
    const output = await run(process.execPath, ["--require", "./mocks.cjs", file], { cwd });
    expect(output).toBe("true arn:acme:policy/read-only\n");
  }
});

it("keeps the earlier output when an overlay is broken, and says where", async () => {
  const files = () => readdirSync(join(cwd, "sdk"), { recursive: true }).sort();
  const before = files();
  const genWith = async (overlay: Record<string, string>) => {
    const overlays = scratchFolder();
    writeFiles(overlays, overlay);
    return attempt(process.execPath, [corbelBin, ...gen, "--overlays", overlays], { cwd });
  };
  expect(await genWith({ "nodejs/bad.ts": "\nexport const = 1;" })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/bad\.ts:2:14: error/),
  });
  expect(await genWith({ "nodejs/storage/bucket.ts": "" })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Two files .*storage\/bucket\.js/),
  });
  expect(await genWith({ "arn.ts": "" })).toMatchObject({ status: 2 });
  expect(files()).toEqual(before);
});

it("removes what is no longer generated, and not a user's file", async () => {
  writeFileSync(join(cwd, "sdk/nodejs/NOTES.md"), "mine");
  await corbel(gen, { cwd });
  const names = readdirSync(join(cwd, "sdk/nodejs"));
  expect(names).toEqual(expect.arrayContaining(["NOTES.md", "fallback-types.d.ts"]));
  expect(names).not.toContain("arn.ts");
});
