import { execSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { createProject } from "../src/index.ts";
import { writeDeclarations } from "../src/project/declarations.ts";
import { projectFiles } from "../src/project/template.ts";
import { folderWith, save } from "./support.ts";

const packages = join(import.meta.dirname, "../..");

const STRICTEST = {
  strict: true,
  exactOptionalPropertyTypes: true,
  noPropertyAccessFromIndexSignature: true,
  noUncheckedIndexedAccess: true,
  noImplicitReturns: true,
  noImplicitOverride: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  erasableSyntaxOnly: true,
  verbatimModuleSyntax: true,
  skipLibCheck: false,
};

test("a new project compiles against our type files alone, under the strictest flags", async () => {
  const project = join(folderWith(), "pets");
  await createProject(project, { cliFolder: join(packages, "cli") });
  save(project, {
    "node_modules/.keep": "",
    "build.ts": `import { buildProvider } from "@corbel/build";
      export const name: string = (await buildProvider("src/index.ts", { out: "out" })).schema.name;`,
  });
  const link = (target, name) => symlinkSync(target, join(project, "node_modules", name));
  link("../vendor/corbel", "@corbel");
  link(join(packages, "provider/node_modules/@pulumi"), "@pulumi");
  link(join(packages, "tf-client/node_modules/@bufbuild"), "@bufbuild");
  link(join(packages, "tf-docs/node_modules/marked"), "marked");
  link(join(packages, "../node_modules/@types"), "@types");

  const { config } = ts.readConfigFile(join(project, "tsconfig.json"), ts.sys.readFile);
  const { options, fileNames } = ts.parseJsonConfigFileContent(
    config,
    ts.sys,
    project,
    STRICTEST,
    join(project, "tsconfig.json"),
  );
  const program = ts.createProgram([...fileNames, join(project, "build.ts")], options);
  const files = program.getSourceFiles().filter(({ fileName }) => fileName.startsWith(project));
  const sources = files
    .filter((file) => !file.isDeclarationFile)
    .map((file) => relative(project, file.fileName));
  expect(sources).toEqual(["src/index.ts", "test/provider.test.ts", "build.ts"]);
  expect(files.length).toBeGreaterThan(sources.length);
  const errors = files.flatMap((file) => program.getSemanticDiagnostics(file));
  expect(
    errors.map(
      ({ file, messageText }) =>
        `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`,
    ),
  ).toEqual([]);
});

test("a package that was built without type files gets those that its entry points lead to", () => {
  const source = folderWith({
    "tsconfig.json": '{"compilerOptions":{"allowImportingTsExtensions":true,"lib":["es5"]}}',
    "src/index.ts": 'export { size } from "./parts/size.ts";',
    "src/parts/size.ts": 'export const size = "abc".length;',
  });
  symlinkSync(join(packages, "../node_modules"), join(source, "node_modules"));
  const target = folderWith();
  writeDeclarations([{ source, target, entries: ["./src/index.ts"] }]);
  expect(readdirSync(join(target, "dist/parts"))).toEqual(["size.d.ts"]);
  expect(ts.sys.readFile(join(target, "dist/parts/size.d.ts"))).toContain("size: number");
});

test("a new project's workflow runs its own scripts, and checks everything before it publishes", async () => {
  const project = join(folderWith(), "pets");
  await createProject(project, { cliFolder: join(packages, "cli") });
  const read = (path) => readFileSync(join(project, path), "utf8");
  const { steps } = parse(read(".github/workflows/release.yml")).jobs.release;
  const commands = steps.map(({ run = "" }) => run).join("\n");
  const scripts = Array.from(commands.matchAll(/npm run (\w+)/g), ([, name]) => name);
  expect(scripts).toEqual(["typecheck", "build", "pack"]);
  expect(Object.keys(JSON.parse(read("package.json")).scripts)).toEqual(
    expect.arrayContaining(scripts),
  );
  expect(commands).toContain("--platform all");
  expect(steps.flatMap(({ name }) => name ?? [])).toEqual([
    "Check the Go module's path",
    ...["plugin", "TypeScript SDK", "Python SDK", "Go SDK"].map((part) => `Publish the ${part}`),
  ]);
});

test("a new project's npm test runs the tests that its author adds, and not their helpers", () => {
  const printing = (word) => `console.log("ran ${word}");`;
  const cwd = folderWith({
    "test/provider.test.ts": printing("first"),
    "test/queue.test.ts": printing("second"),
    "test/service.ts": printing("helper"),
  });
  const { scripts } = JSON.parse(projectFiles("pets")["package.json"]!);
  const PATH = join(packages, "../node_modules/.bin") + delimiter + process.env.PATH;
  const output = execSync(scripts.test, { cwd, env: { PATH }, encoding: "utf8" });
  expect(output.match(/ran \w+/g)?.sort()).toEqual(["ran first", "ran second"]);
});
