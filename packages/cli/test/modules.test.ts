// Users' modules are loaded by Node itself, so these tests run the built command.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const SCHEMA = `name: shop
language: { text: { greeting: Hello } }
resources:
  shop:index:Shelf:
    inputProperties:
      password: { type: string }
`;

function project(files: Record<string, string>) {
  const cwd = mkdtempSync(join(tmpdir(), "corbel é%# "));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [path, text] of Object.entries({ "schema.yaml": SCHEMA, ...files })) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const bin = join(import.meta.dirname, "../bin/corbel.js");
  return {
    corbel(line: string, env = {}) {
      const args = [bin, ...line.split(" ")];
      const { status, stdout, stderr } = spawnSync(process.execPath, args, {
        cwd,
        env: { ...process.env, ...env },
        encoding: "utf8",
      });
      return { status, output: stdout + stderr };
    },
    read: (path: string) => readFileSync(join(cwd, path), "utf8"),
    has: (path: string) => existsSync(join(cwd, path)),
  };
}

/** A file that a page of the manual shows, under its name. */
const sample = (page: string, name: string) =>
  readFileSync(join(import.meta.dirname, "../../../docs", page), "utf8")
    .split(`\`${name}\`:\n\n\`\`\`js\n`)[1]!
    .split("```")[0]!;

test("the manual's emitter writes its file, and gives its names to reference pages", () => {
  const { corbel, read } = project({ "tokens.mjs": sample("emitters.md", "tokens.mjs") });
  expect(corbel("gen schema.yaml --out sdk --language ./tokens.mjs").status).toBe(0);
  expect(read("sdk/shell/tokens.sh")).toBe("SHELF='shop:index:Shelf'\n");
  expect(corbel("docs schema.yaml --out pages --language ./tokens.mjs").status).toBe(0);
  const page = /\((\S*shelf\S*\.md)\)/i.exec(read("pages/index.md"))![1];
  expect(read(`pages/${page}`)).toContain("SHELF");
});

const emitter = (language: string, contents = "pkg.name") =>
  `{ language: "${language}", emit: (pkg, { overlays }) => [{ path: "a.txt", contents: ${contents} }, ...overlays] }`;

test("gen takes emitters in each kind of module, beside a built-in language", () => {
  const { corbel, read, has } = project({
    "text.mjs": `\ufeffexport default ${emitter("text", "pkg.language.text.greeting")};\r\n`,
    "old.cjs": `exports.__esModule = true; require("node:fs"); exports.default = ${emitter("old")};`,
    "typed/index.ts": `import { header } from "./lib/header.js"; import { word } from "words";
      export default ${emitter("typed", "header + word")} satisfies object;`,
    "typed/lib/header.ts": `import { readFileSync } from "node:fs";
      export const header: string = readFileSync(new URL("header.txt", import.meta.url), "utf8");`,
    "typed/lib/header.txt": "From a file, ",
    "node_modules/words/package.json": '{ "type": "module", "exports": { "import": "./a.js" } }',
    "node_modules/words/a.js": `export const word = "a package"; export default ${emitter("words")};`,
    "common.cts": `const { readFileSync } = require("node:fs"); const { tail } = require("./tail.cjs");
      const head: string = readFileSync(__dirname + "/typed/lib/header.txt", "utf8");
      module.exports = ${emitter("common", "head + tail")};`,
    "tail.cjs": 'exports.tail = "required";',
    "data.ts": `import data from "./data.json"; export default ${emitter("data", "data.word")};`,
    "data.json": '\ufeff{ "word": "Parsed" }',
    "overlays/text/own.txt": "By hand",
  });
  const list = "go,./text.mjs,old.cjs,./typed/index.ts,words,common.cts,data.ts";
  const { status, output } = corbel(
    `gen schema.yaml --out o --overlays overlays --language ${list}`,
  );
  expect(output).toMatch(
    /^Wrote \d+ files to o.go, o.text, o.old, o.typed, o.words, o.common, o.data\n$/,
  );
  expect([status, has("o/go/go.mod")]).toEqual([0, true]);
  const written = ["text/a", "text/own", "old/a", "typed/a", "words/a", "common/a", "data/a"];
  expect(written.map((path) => read(`o/${path}.txt`))).toEqual([
    "Hello",
    "By hand",
    "shop",
    "From a file, a package",
    "shop",
    "From a file, required",
    "Parsed",
  ]);
});

test("build takes an emitter too, and does not take pages for a stale plugin", () => {
  const { corbel, read, has } = project({
    "text.mjs": `export default ${emitter("text")};`,
    "index.ts": `import { definePackage } from "@corbel/provider";
      export default definePackage({ name: "pets", version: "1.0.0" }).provider([]);`,
  });
  expect(corbel("build index.ts --out o --language ./text.mjs").output).toMatch(/SDK: +o.sdk.text/);
  expect(read("o/sdk/text/a.txt")).toBe("pets");

  corbel("docs o/schema.json --out o/docs --language none");
  expect(corbel("build index.ts --out o/docs --language none").output).toContain("other-output");
  expect([has("o/docs/index.md"), has("o/docs/bin")]).toEqual([true, false]);
});

test("bridge refuses a slip in --language before it looks for the provider", () => {
  expect(project({}).corbel("bridge ./absent --out o --language pyhton")).toEqual({
    status: 2,
    output: expect.stringMatching(/^error: "pyhton" is none of .* Did you mean "python"\?\n$/),
  });
});

test("a language's title is not taken for the package of that name", () => {
  const { corbel } = project({ "node_modules/typescript/index.js": "" });
  expect(corbel("gen schema.yaml --out o --language typescript")).toEqual({
    status: 2,
    output: expect.stringContaining('Did you mean "nodejs"?'),
  });
});

const emitting = (body: string) => `export default { language: "x", ${body} };`;

test.each([
  ["e.mjs", "export const emitter = {};", 1, "e.mjs is not an emitter: it has no default export"],
  ["e.mjs", `export default ${emitter("../x")};`, 1, "its language is not a name"],
  ["e.mjs", `export default ${emitter("Go")};`, 2, 'Two emitters have the language "go"'],
  ["e.mjs", emitting("async *emit() {}"), 1, "synchronously"],
  ["e.mjs", emitting('emit: () => [{ path: "a" }]'), 1, "other than { path, contents }"],
  ["e.mjs", emitting('emit: () => [{ path: "../go/a", contents: "" }]'), 1, "codegen/unsafe-path"],
  ["e.ts", "\nexport default {;", 1, "e.ts:2:17: error"],
  ["e.ts", 'type A = 1;\n\nimport e from "absent"; export default e;', 1, "e.ts:3:15: error"],
  ["e.mjs", emitting("emit() { throw { __proto__: null, why: 1 }; }"), 1, "{ why: 1 }"],
  ["e.cjs", "\nmodule.no.such;", 1, "e.cjs:2:11: error build/module-failed"],
  ["e.mjs", "await new Promise(() => {});", 1, "e.mjs failed: it waits for a promise"],
  ["e.yaml", "language: x", 2, "nor a JavaScript or TypeScript module"],
  ["e.mjs", "\nexport default {;", 1, "e.mjs:2:17: error"],
  [
    "e.mjs",
    `\n${emitting("*emit(pkg) { pkg.no.such; }")}`,
    1,
    "e.mjs:2:53: error build/module-failed",
  ],
  ["e.ts", 'type A = 1;\n\nthrow new Error("no" as A);', 1, "e.ts:3:7: error build/module-failed"],
  [
    "e.mjs",
    emitting('emit() {}, check: (pkg) => [{ code: "x/y", message: "No.", ...pkg.resources[0] }]'),
    1,
    "schema.yaml:4:3: error x/y: No.",
  ],
])("%s with %j is refused, and nothing is written", (file, text, status, message) => {
  const { corbel, has } = project({ [file]: text });
  const result = corbel(`gen schema.yaml --out o --language go,${file}`);
  expect(result).toEqual({ status, output: expect.stringContaining(message) });
  expect([result.output.includes("node:internal"), has("o/go")]).toEqual([false, false]);
});

test.each([
  ["publicNames: () => [null]", "publicNames must give"],
  ["referenceNames: () => ({})", "referenceNames must give"],
  ['referenceNames: () => ({ label: "X", of: () => ({ from: "a" }) })', "is not a MemberNames"],
  ['referenceNames: () => ({ label: "X", of: (one) => one.no.such })', "e.mjs:1:106: error"],
])("docs blames the emitter for %s", (member, message) => {
  const { corbel, has } = project({ "e.mjs": emitting(`emit: () => [], ${member}`) });
  const result = corbel("docs schema.yaml --out o --language e.mjs");
  expect(result).toEqual({ status: 1, output: expect.stringContaining(message) });
  expect([result.output.includes("    at "), has("o")]).toEqual([false, false]);
});

test("only an overlay makes gen load a compiler or a parser", () => {
  const { corbel } = project({ "overlays/nodejs/a.ts": "export const a = 1;" });
  const loaded = (flags: string) =>
    new Set(
      corbel(`gen schema.yaml --out o${flags}`, { NODE_DEBUG: "module" }).output.match(
        /(?<=node_modules.)(?:esbuild|@babel|@lezer)\b/g,
      ),
    );
  expect(loaded("")).toEqual(new Set());
  expect(loaded(" --overlays overlays")).toEqual(new Set(["esbuild", "@babel"]));
});

test("an overlay's syntax error is shown in its file", () => {
  const { corbel } = project({ "overlays/nodejs/a.ts": "export const = 1;" });
  expect(corbel("gen schema.yaml --out o --language nodejs --overlays overlays").output).toMatch(
    /^overlays.nodejs.a\.ts:1:14: error nodejs\/overlay-syntax/,
  );
});

const SECRET_PASSWORDS = sample("schemas.md", "rules.mjs");

test("a team's rules are reported as ours are, in each format", () => {
  const { corbel } = project({
    "secret.mjs": SECRET_PASSWORDS,
    "mild.ts": `export default [() => [], async (): Promise<object> =>
      [{ code: "team/name", severity: "warning", message: "Dull.", hint: "Rename it.", path: ["name"] }]];`,
  });
  const both = corbel("check schema.yaml --rules secret.mjs --rules mild.ts --format json");
  expect([both.status, JSON.parse(both.output)]).toMatchObject([
    1,
    [
      { code: "team/name", severity: "warning", hint: "Rename it.", location: { line: 1 } },
      { code: "team/secret", severity: "error", location: { file: "schema.yaml", line: 6 } },
    ],
  ]);
  expect(corbel("check schema.yaml --rules mild.ts --format github")).toEqual({
    status: 0,
    output: expect.stringMatching(/^::warning file=schema\.yaml,line=1,.*Dull\./),
  });
});

test("a rule that fails is an error, and the others are still heard", () => {
  const { corbel } = project({
    "secret.mjs": SECRET_PASSWORDS,
    "rules.mjs": `import secret from "./secret.mjs";
export default [(pkg) => pkg.no.such, () => [{ code: "a/b", message: "c", path: "name" }], secret,
  () => [{ code: "a/d", message: "c", path: [], location: "here" }]];`,
    "none.mjs": "export default {};",
  });
  const { status, output } = corbel("check schema.yaml --rules rules.mjs");
  expect(status).toBe(1);
  expect(output).toMatch(/team\/secret.*rules\.mjs:2:33: error build\/module-failed.*4 errors/s);
  expect(output).toContain("the path of a/b is not a list");
  expect(output).toContain("the location of a/d is not");
  expect(corbel("check schema.yaml --rules none.mjs").output).toContain("build/not-rules");
  expect(corbel("check schema.yaml --rules absent.mjs").status).toBe(2);
});

test("an asynchronous rule that stalls or fails unawaited is an error, and a generator is heard", () => {
  const { corbel } = project({
    "rules.mjs": `export default [() => new Promise(() => {}), () => new Promise(() => {}),
  (pkg) => pkg.resources.forEach(async (one) => one.no.such),
  async function* () { yield { code: "team/late", message: "Late.", path: ["name"] }; }];`,
  });
  const { status, output } = corbel("check schema.yaml --rules rules.mjs");
  expect(status).toBe(1);
  expect(output).toContain("rules.mjs failed: it waits for a promise");
  expect(output).toMatch(/team\/late.*rules\.mjs:2:56: error build\/module-failed.*4 errors/s);
});
