import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GoModule } from "@corbel-tools/corpus";
import { beforeAll, expect, it } from "vitest";
import { corbel, run, scratchFolder, writeFiles } from "../../src/index.ts";
import { tsc } from "../nodejs/support.ts";
import { mypy } from "../python/support.ts";
import { binaries, docsOf, type Name } from "./support.ts";

const names = (process.env.CORBEL_EXAMPLES?.split(",") ?? [
  "random",
  "tls",
  "postgresql",
]) as Name[];
/** How many examples must be converted, so that converting none does not pass. */
const AT_LEAST = { random: 9, tls: 5, postgresql: 31, github: 125, vault: 240, azurerm: 30 };
const cwd = scratchFolder();
const sdkOf = (name: string, language: string) => join(cwd, name, "sdk", language);
const printed: Record<string, string> = {};

/** Each distinct program in a provider's schema. */
function programs(name: string, fence: string): [string, string][] {
  const found = new Set<string>();
  const pattern = new RegExp(`^( *)(\`{3,})${fence}\n(.*?)^\\1\\2$`, "gms");
  JSON.parse(readFileSync(join(cwd, name, "schema.json"), "utf8"), (key, value) => {
    const text = key === "description" && typeof value === "string" ? value : "";
    for (const [chooser] of text.matchAll(/<!--Start Pulumi.*?<!--End/gs)) {
      for (const [, indent, , code] of chooser.matchAll(pattern)) {
        found.add(code!.replace(new RegExp(`^${indent}`, "gm"), ""));
      }
    }
    return value;
  });
  expect(found.size).toBeGreaterThanOrEqual(0.8 * AT_LEAST[name as Name]);
  return [...found].map((code, index) => [`${name}_example_${index}`, code]);
}

beforeAll(async () => {
  for (const name of names) {
    const docs = join(cwd, `${name}-docs`);
    cpSync(docsOf(name), docs, { recursive: true });
    if (name === "tls") {
      const awkward = readFileSync(join(import.meta.dirname, "awkward-examples.md"), "utf8");
      writeFileSync(join(docs, "docs/resources/private_key.md"), awkward, { flag: "a" });
    }
    const config = name === "azurerm" ? ["--config", onlyThoseInExamples(docs)] : [];
    printed[name] = await corbel(
      ["bridge", binaries[name], "--docs", docs, "--out", name, ...config],
      { cwd },
    );
  }
});

/** The whole of azurerm takes minutes to compile. */
function onlyThoseInExamples(docs: string): string {
  const folder = join(docs, "website/docs/r");
  const text = readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8"));
  const include = new Set(text.join("\n").match(/(?<=^(?:resource|data) ")azurerm_\w+/gm));
  writeFiles(cwd, { "azurerm.json": JSON.stringify({ include: [...include] }) });
  return "azurerm.json";
}

it.each(names)("reports what %s's pages gave, and keeps their reader out of the plugin", (name) => {
  const report = JSON.parse(readFileSync(join(cwd, name, "docs-coverage.json"), "utf8"));
  expect(report.convertedExamples).toBeGreaterThanOrEqual(AT_LEAST[name]);
  expect(printed[name]).toContain(`${report.convertedExamples} converted`);
  const bin = join(cwd, name, "bin");
  const files = readdirSync(bin, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith("js"),
  );
  const code = files.map((file) => readFileSync(join(bin, file), "utf8")).join();
  expect(code).toContain("newer-plugin-data");
  expect(code).not.toMatch(/unreadable-page|blockTokens/);
});

it("gives TypeScript that compiles strictly", async () => {
  const files = names
    .flatMap((name) => programs(name, "typescript"))
    .map(([id, code]) => [`${id}.ts`, code]);
  writeFiles(cwd, Object.fromEntries(files));
  mkdirSync(join(cwd, "node_modules/@pulumi"), { recursive: true });
  for (const name of names)
    symlinkSync(sdkOf(name, "nodejs"), join(cwd, "node_modules/@pulumi", name));
  const options = "--ignoreConfig --strict --module nodenext --skipLibCheck --noEmit".split(" ");
  await run(process.execPath, [tsc, ...options, ...files.map(([file]) => file!)], { cwd });
});

it("gives Python that mypy accepts", async () => {
  const files = names
    .flatMap((name) => programs(name, "python"))
    .map(([id, code]) => [`${id}.py`, code]);
  writeFiles(cwd, Object.fromEntries(files));
  const sdks = names.map((name) => sdkOf(name, "python"));
  await mypy(["--follow-imports=silent", ...files.map(([file]) => join(cwd, file!))], sdks);
});

it("gives Go that go vet accepts", () => {
  const module = new GoModule("doc-examples");
  try {
    for (const name of names) {
      const folder = sdkOf(name, "go");
      const movedTo = module.addSdk({ id: name, folder }).find((path) => path.endsWith(name));
      const [, root] = /^module (.*)/.exec(readFileSync(join(folder, "go.mod"), "utf8"))!;
      const importPath = `${root}/${name}`;
      for (const [id, code] of programs(name, "go")) {
        const moved = code.replace(`"${importPath}"`, `"${movedTo}"`);
        // In one package they are checked in one run.
        module.write(
          `examples/${id}.go`,
          moved.replace("func main()", `func ${id}()`).replace("package main", "package examples"),
        );
      }
    }
    const { ok, output } = module.go("vet", ["./examples"]);
    // With a cold cache, Go also says which modules it fetches.
    expect([ok, output.replace(/^go: downloading .*\n/gm, "")]).toEqual([true, ""]);
  } finally {
    module.remove();
  }
});
