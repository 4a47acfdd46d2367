import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { reportFailure } from "../src/failure.ts";
import { createProgram } from "../src/program.ts";

const root = mkdtempSync(join(tmpdir(), "corbel schemas "));
afterAll(() => rmSync(root, { recursive: true }));

function save(path: string, content: object | string): string {
  const file = join(root, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content, null, 2));
  return file;
}

async function corbel(...args: string[]) {
  const lines: string[] = [];
  for (const method of ["log", "error"] as const) {
    vi.spyOn(console, method).mockImplementation((text) => lines.push(text));
  }
  const status = await createProgram()
    .parseAsync(args, { from: "user" })
    .then(() => process.exitCode ?? 0, reportFailure);
  process.exitCode = undefined;
  vi.restoreAllMocks();
  return { status, output: lines.join("\n") };
}

const using = (a: object, rest: object = {}) => ({
  name: "p",
  resources: { "p:index:R": { inputProperties: { a } } },
  ...rest,
});
const dangling = using({ type: "string", $ref: "#/types/p:index:ARN" });

test("check reports in each format, syntax errors too", async () => {
  const file = save("dangling.json", dangling);
  const text = await corbel("check", file);
  expect(text.status).toBe(1);
  expect(text.output).toContain(`${file}:8:11: error schema/dangling-reference`);
  expect(text.output).toMatch(/8 \| +"\$ref": .*\n +\| +\^+\n[\s\S]*: 1 error$/);
  expect((await corbel("check", file, "--format", "github")).output).toMatch(
    /^::error file=.*,line=8,col=11,/,
  );
  expect(await corbel("check", file, "--allow-dangling", "--format", "json")).toEqual({
    status: 0,
    output: "[]",
  });
  const broken = await corbel("check", save("broken.json", '{"name": "p",}'), "--format", "json");
  expect([broken.status, JSON.parse(broken.output)[0].code]).toEqual([1, "file/syntax"]);
});

test("a file that cannot be read gives status 2", async () => {
  const [missing, good] = [join(root, "missing.json"), save("good.json", { name: "p" })];
  for (const args of [
    ["check", missing],
    ["check", root],
    ["check", good, "--schemas", missing],
    ["fix", missing],
    ["diff", good, missing],
  ]) {
    expect((await corbel(...args)).status).toBe(2);
  }
});

test("a bad --version is wrong usage, and no fault of the schema", async () => {
  const args = ["gen", save("good.json", { name: "p" }), "--out", join(root, "sdk")];
  expect(await corbel(...args, "--version", "1.2")).toEqual({
    status: 2,
    output: 'error: --version takes a version such as 1.2.3, not "1.2".',
  });
});

test("a finding that all the SDKs share is reported once", async () => {
  const next = (at: number) => ({ $ref: `#/types/p:index:T${at + 1}` });
  const types = Array.from({ length: 20 }, (_, at) => {
    const last = { a: { type: "string", replaceOnChanges: true } };
    const properties = at === 19 ? last : { a: next(at), b: next(at) };
    return [`p:index:T${at}`, { type: "object", properties }];
  });
  const resources = { "p:index:R": { properties: { a: next(0) } } };
  const file = save("wide.json", { name: "p", resources, types: Object.fromEntries(types) });
  expect(JSON.parse((await corbel("check", file, "--format", "json")).output)).toMatchObject([
    { code: "codegen/too-many-replace-paths" },
  ]);
});

test("--schemas matches by name, then by version", async () => {
  const q = (version?: string) => ({
    name: "q",
    version,
    resources: { [`q:index:V${version?.[0]}`]: {} },
  });
  const one = save("deps/q/v1/schema.json", q("1.0.0"));
  save("deps/copy.json", q("1.0.0"));
  save("deps/two.yaml", q("2.0.0"));
  save("deps/package.json", { name: "q", version: "2.0.0" });
  save("deps/notes.json", "q, and not JSON");
  const codes = async (version: string, name: string, ...schemas: string[]) => {
    const file = save(
      "user.json",
      using({ $ref: `/q/v${version}/schema.json#/resources/q:index:${name}` }),
    );
    const { output } = await corbel(
      "check",
      file,
      "--format",
      "json",
      ...schemas.flatMap((path) => ["--schemas", path]),
    );
    return JSON.parse(output).flatMap(({ code }: any) =>
      /^(schema|cli|file)\//.test(code) ? code : [],
    );
  };
  const deps = join(root, "deps");
  expect(await codes("1.0.0", "V1", deps, one)).toEqual([]);
  expect(await codes("2.0.0", "V2", deps)).toEqual([]);
  expect(await codes("2.0.0", "V1", deps)).toEqual(["schema/unknown-member"]);
  expect(await codes("3.0.0", "V1", deps)).toEqual(["cli/ambiguous-package"]);
  expect(await codes("3.0.0", "V1", one)).toEqual([]);
  expect(await codes("1.0.0", "V1")).toEqual(["schema/absent-package"]);
  expect(await codes("1.0.0", "V1", dirname(save("bad/q.json", "{,")))).toEqual(["file/syntax"]);
});

test("fix writes through a link, or elsewhere with --out", async () => {
  const [file, link, out] = [
    save("fix.json", dangling),
    join(root, "link.json"),
    join(root, "new/out.json"),
  ];
  symlinkSync(file, link);
  expect((await corbel("fix", link, "--out", out)).output).toContain("p:index:ARN");
  expect((await corbel("check", file)).status).toBe(1);
  await corbel("fix", link);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(readFileSync(file, "utf8")).toBe(readFileSync(out, "utf8"));
  expect((await corbel("check", file)).status).toBe(0);
  expect(await corbel("diff", save("unfixed.json", dangling), file)).toEqual({
    status: 0,
    output: "No changes.",
  });
});

test("diff prints each format, and keeps a schema's text out of the Markdown's way", async () => {
  const before = save("old.json", using({ type: "string" }, { version: "1.0.0" }));
  const deprecationMessage = "Use `b` | <b>@team</b>\n# now";
  const after = save(
    "new.json",
    using({ type: "array", items: { type: "string" }, deprecationMessage }),
  );
  const text = await corbel("diff", before, after);
  expect(text.status).toBe(1);
  expect(text.output).toContain(
    '  p:index:R\n    Input "a" changed from "string" to "array<string>": one value became a list. Breaks: TypeScript, Python, Go, deployed state.',
  );
  expect(
    JSON.parse((await corbel("diff", before, after, "--format", "json")).output),
  ).toMatchObject({
    bump: "major",
    nextVersion: "2.0.0",
    changes: [{ kind: "max-items-one" }, { kind: "deprecated" }],
  });
  const markdown = (await corbel("diff", before, after, "--format", "markdown")).output;
  expect(markdown).toContain("| max-items-one | 1 | 0 |\n| deprecated | 0 | 1 |");
  expect(markdown).toContain(
    "| `p:index:R` | Input `a` is now deprecated: `` Use `b` \\| <b>@team</b>\\n# now ``. |",
  );
});

function blocksIn(page: string, language: string): string[] {
  const text = readFileSync(join(import.meta.dirname, "../../../docs", page), "utf8");
  const block = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms");
  return Array.from(text.matchAll(block), ([, code]) => code!);
}

test("the manual's schema that binds an overlay in two languages is valid", async () => {
  const binding = blocksIn("overlays.md", "yaml").find((code) => code.includes("import:"))!;
  expect((await corbel("check", save("binding.yaml", binding))).output).toMatch(/no problems$/);
});

test("the manual's sessions print what it says", async () => {
  const blocks = (language: string) => blocksIn("schemas.md", language);
  const [schema, next] = blocks("yaml");
  const folder = dirname(save("manual/schema.yaml", schema!));
  save("manual/next.yaml", next!);
  const sessions = blocks("console").flatMap((block) => block.split("$ corbel ").slice(1));
  expect(sessions).toHaveLength(5);
  for (const session of sessions) {
    const [command, ...printed] = session.trim().split("\n");
    const args = command!
      .split(" ")
      .map((word) => (word.endsWith(".yaml") ? join(folder, word) : word));
    const { output } = await corbel(...args);
    expect(output.replaceAll(join(folder, "/"), "")).toBe(printed.join("\n"));
  }
});

test("docs removes the pages that are stale, and no other file", async () => {
  const out = join(root, "pages");
  const schema = (name: string) =>
    save("documented.json", { name: "p", resources: { [`p:m:${name}`]: {} } });
  expect(await corbel("docs", schema("Old"), "--out", out)).toEqual({
    status: 0,
    output: `Wrote 4 files. The first page is ${join(out, "index.md")}`,
  });
  expect(readFileSync(join(out, "m/old.md"), "utf8")).toContain("`m.NewOld`");

  save("pages/m/notes.md", "Mine.");
  await corbel("docs", schema("New"), "--out", out, "--format", "html", "--language", "python");
  expect(readdirSync(join(out, "m"))).toEqual(["index.html", "new.html", "notes.md"]);
  expect(readFileSync(join(out, "m/new.html"), "utf8").match(/Python|Go\b/g)).toEqual([
    "Python",
    "Python",
  ]);
});

test("docs does not take an SDK for stale pages", async () => {
  const file = save("sdk-first.json", { name: "p" });
  await corbel("gen", file, "--out", join(root, "first"), "--language", "go");
  const sdk = join(root, "first/go");
  const before = readdirSync(sdk);
  expect(await corbel("docs", file, "--out", sdk)).toEqual({
    status: 1,
    output: expect.stringContaining("holds a plugin or an SDK"),
  });
  expect(readdirSync(sdk)).toEqual(before);
});

test("gen does not take pages for a stale SDK, and can write beside them", async () => {
  const file = save("pages-first.json", { name: "p" });
  const pages = join(root, "second/go");
  await corbel("docs", file, "--out", pages);
  expect(await corbel("gen", file, "--out", join(root, "second"))).toEqual({
    status: 1,
    output: expect.stringContaining("holds reference pages"),
  });
  expect((await corbel("gen", file, "--out", pages, "--language", "python")).status).toBe(0);
  expect((await corbel("docs", file, "--out", pages)).status).toBe(0);
  expect(readdirSync(pages)).toEqual([
    ".corbel-manifest.json",
    "index.md",
    "provider.md",
    "python",
  ]);
});
