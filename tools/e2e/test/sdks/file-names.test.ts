import { join } from "node:path";
import { writeTree } from "@corbel/codegen";
import { goEmitter } from "@corbel/codegen-go";
import { nodejsEmitter } from "@corbel/codegen-nodejs";
import { pythonEmitter } from "@corbel/codegen-python";
import { describe, expect, it } from "vitest";
import { scratchFolder, writeFiles } from "../../src/index.ts";
import { mypy, writeSdk } from "../python/support.ts";
import { bind } from "../schema/subjects.ts";

const members = (...names: string[]) => ({
  name: "acme",
  resources: Object.fromEntries(names.map((name) => [`acme:${name}`, {}])),
  functions: Object.fromEntries(names.map((name) => [`acme:f/${name}`, {}])),
  types: Object.fromEntries(
    names.map((name) => [`acme:t/${name}`, { type: "string", enum: [{ value: "a" }] }]),
  ),
});

describe.each([nodejsEmitter, pythonEmitter, goEmitter])("the $language SDK", (emitter) => {
  const write = (schema: object) => writeTree(scratchFolder(), emitter.emit(bind(schema)));

  it("has no file that Windows keeps for a device", () => {
    const schema = members("a:Prn", "a:NUL", "a:Nul_", "com1:Con", "COM2/lpt9:A", "aux.k8s.io:B");
    const parts = [...emitter.emit(bind(schema))].flatMap(({ path }) => path.split("/"));
    expect(parts.filter((part) => /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(part))).toEqual([]);
    expect(() => write(schema)).not.toThrow();
  });

  it.each([250, 251, 252, 253, 261, 1000])("is written with names of %i characters", (length) => {
    const name = `a:${"L".padEnd(length - 1, "o")}`;
    expect(() =>
      write(members(`${name}a`, `${name}b`, `a:${"Ab".repeat(length / 2)}`)),
    ).not.toThrow();
  });

  it.each([255, 256])(
    "is written with a module or package of %i, or check says why not",
    (length) => {
      const name = "m".repeat(length);
      for (const schema of [members(`${name}:A`), { name }]) {
        const codes = emitter.check(bind(schema)).map(({ code }) => code);
        if (codes.length === 0) expect(() => write(schema)).not.toThrow();
        else expect(new Set(codes)).toEqual(new Set(["codegen/folder-name-too-long"]));
      }
    },
  );
});

it("leaves those names to mypy as well", async () => {
  const folder = scratchFolder();
  writeFiles(folder, {
    "program.py": `import pulumi_acme as acme

acme.com1.Prn("a")
acme.com1.Prn(1)  # type: ignore
`,
  });
  const sdk = writeSdk(bind(members("com1:Prn")));
  const args = ["--warn-unused-ignores", join(folder, "program.py")];
  await expect(mypy(args, [sdk])).resolves.toContain("Success");
});
