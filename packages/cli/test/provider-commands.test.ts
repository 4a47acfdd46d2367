import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";

const root = mkdtempSync(join(tmpdir(), "corbel providers "));
afterAll(() => rmSync(root, { recursive: true }));

// The built CLI, because both commands take Corbel's built packages with them.
function corbel(...args: string[]) {
  const bin = join(import.meta.dirname, "../bin/corbel.js");
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...args], {
    cwd: root,
    encoding: "utf8",
  });
  expect(stderr).not.toMatch(/^\s+at .*:\d+:\d+/m);
  return { status, output: stdout + stderr };
}

const read = (path: string) => JSON.parse(readFileSync(join(root, path), "utf8"));

test("a new project builds, outside the @pulumi scope, and has all of Corbel that it needs", () => {
  expect(corbel("new", "pulumi-My Café").status).toBe(0);
  const built = corbel(
    "build",
    "pulumi-My Café/src/index.ts",
    "--out",
    "built",
    "--language",
    "nodejs",
  );
  expect(built).toEqual({ status: 0, output: expect.stringContaining("Built my-cafe 0.1.0") });
  expect(read("built/sdk/nodejs/package.json")).toMatchObject({
    name: "@example/my-cafe",
    version: "0.1.0",
  });
  expect(existsSync(join(root, "built/bin/node_modules/@pulumi/pulumi/package.json"))).toBe(false);

  const folders = new Set(["pulumi-My Café"]);
  for (const folder of folders) {
    const { dependencies, devDependencies } = read(`${folder}/package.json`);
    for (const [name, range] of Object.entries<string>({ ...dependencies, ...devDependencies })) {
      expect(range).toMatch(name.startsWith("@corbel/") ? /^file:/ : /^[\^~]?\d/);
      if (range.startsWith("file:")) folders.add(join(folder, range.slice("file:".length)));
    }
  }
  expect(folders).toContain("pulumi-My Café/vendor/corbel/values");
});

test("new refuses a folder that has files, or that gives no name", () => {
  mkdirSync(join(root, "taken/src"), { recursive: true });
  expect(corbel("new", "taken")).toEqual({
    status: 2,
    output: expect.stringContaining("not empty"),
  });
  expect(corbel("new", "123")).toEqual({
    status: 2,
    output: expect.stringContaining("no valid name"),
  });
});

const START =
  'import { definePackage, t } from "@corbel/provider";\nconst pkg = definePackage({ name: "a", version: "1.0.0" });\n';

test.each([
  ["a syntax error", "const = 1;", "index.ts:3:7"],
  ["a throw", "t.enum('Empty', []);", /index\.ts:3:3.*The enum Empty needs/],
  ["an exit", "process.exit(0);", "it ended the process"],
  ["another export", "export default pkg;", "not a provider definition"],
  [
    "a bad definition",
    "export default pkg.provider([{ token: '' }]);",
    /index\.ts:3.*provider\/invalid-member/,
  ],
  [
    "a bad schema",
    "setInterval(() => {}, 1000); export default pkg.provider([pkg.function('no good', { invoke() {} })]);",
    "no good",
  ],
])("build reports %s, and writes nothing", (_name, code, message) => {
  writeFileSync(join(root, "index.ts"), START + code);
  const { status, output } = corbel("build", "index.ts", "--out", "out");
  expect(output).toMatch(message);
  expect([status, existsSync(join(root, "out"))]).toEqual([1, false]);
});

test.each(["absent.ts", "."])("build cannot use %s", (entry) => {
  expect(corbel("build", entry, "--out", "out").status).toBe(2);
});

test("build warns of a resource that the provider does not list, also under another version", () => {
  const code =
    'pkg.resource("Stray", { inputs: {}, create: () => ({ id: "1" }) }); export default pkg.provider([]);';
  writeFileSync(join(root, "index.ts"), START + code);
  const args = ["--out", "warned", "--language", "none", "--version", "2.0.0"];
  expect(corbel("build", "index.ts", ...args)).toEqual({
    status: 0,
    output: expect.stringMatching(/Built a 2\.0\.0.*warning provider\/not-served: .*Stray/s),
  });
});
