import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pythonEmitter } from "@corbel/codegen-python";
import { goProgram, toolchain } from "@corbel-tools/toolchain";
import { describe, expect, it } from "vitest";
import { run, scratchFolder } from "../../src/index.ts";
import { bind } from "../schema/subjects.ts";
import { here, mypy, python, writeSdk } from "./support.ts";

const inCorpus = (file: string): string => join(toolchain.corpus, file);
const load = (file: string) =>
  bind(JSON.parse(readFileSync(inCorpus(file), "utf8")), { version: "1.0.0" });

it("gives every name of python-names.tsv", () => {
  const pairs = readFileSync(inCorpus("python-names.tsv"), "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split("\t"));
  expect(pairs).toHaveLength(2210);
  const types = pairs.map(([name], index) => [
    `names:index:T${index}`,
    { type: "object", properties: { [name!]: { type: "string" } } },
  ]);
  const pkg = bind({ name: "names", types: Object.fromEntries(types) });
  const names = new Set([...pythonEmitter.publicNames(pkg)].map(({ name }) => name));
  expect(pairs.filter(([, name], index) => !names.has(`T${index}Args.${name}`))).toEqual([]);
});

it("passes mypy on random, tls, command and docker-build", async () => {
  const names = ["random", "tls", "command", "docker-build"];
  const sdks = names.map((name) => writeSdk(load(`providers/${name}.json`)));
  const packages = names.flatMap((name) => ["-p", `pulumi_${name.replace("-", "_")}`]);
  await expect(mypy(["--check-untyped-defs", ...packages], sdks)).resolves.toContain("Success");
});

describe("public names, with the order of positional parameters, match upstream's", () => {
  it.each(
    "archive cloudinit command docker docker-build kafka postgresql random std synced-folder time tls".split(
      " ",
    ),
  )("%s", async (name) => {
    const file = `providers/${name}.json`;
    const out = scratchFolder();
    const args = [
      "gen",
      inCorpus(file),
      "--language",
      "python",
      "--version",
      "1.0.0",
      "--out",
      out,
    ];
    await run(goProgram("upstream-codegen"), args);
    const folders = [join(out, "python"), writeSdk(load(file))];
    const [theirs, ours] = JSON.parse(await python([here("public_names.py"), ...folders], []));
    expect(theirs.length).toBeGreaterThan(50);
    expect(ours).toEqual(theirs);
  });
});
