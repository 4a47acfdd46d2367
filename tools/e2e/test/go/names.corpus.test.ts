import { readFileSync } from "node:fs";
import { join } from "node:path";
import { goEmitter } from "@corbel/codegen-go";
import { goProgram, toolchain } from "@corbel-tools/toolchain";
import { expect, test } from "vitest";
import { run, scratchFolder } from "../../src/index.ts";
import { bind } from "../schema/subjects.ts";
import { readApi } from "./api.ts";
import { generate } from "./support.ts";

const version = "1.0.0";
const read = (file: string) => JSON.parse(readFileSync(join(toolchain.corpus, file), "utf8"));

const PROVIDERS = `archive cloudinit command docker docker-build kafka postgresql random std
  synced-folder terraform time tls`.split(/\s+/);

test.for(PROVIDERS)("%s has every name of upstream's Go SDK, with the same type", async (name) => {
  const file = `providers/${name}.json`;
  const out = scratchFolder();
  const flags = ["--language", "go", "--out", out, "--version", version];
  await run(goProgram("upstream-codegen"), ["gen", join(toolchain.corpus, file), ...flags]);
  const pkg = bind({ ...read(file), version });
  const [theirs, ours] = [readApi(join(out, "go")), readApi(generate(pkg).folder)];

  // `ToOutput` serves the generic variant, which is not generated.
  const differing = [...theirs].filter(([key, type]) => ours.get(key) !== type);
  expect(differing.filter(([key]) => !key.endsWith(".ToOutput"))).toEqual([]);
  expect(theirs.size).toBeGreaterThan(50);

  const declared = new Set(
    [...ours.keys()].map((key) => key.replace(/^\. /, "").replace(" ", ".")),
  );
  expect([...goEmitter.publicNames(pkg)].filter((entry) => !declared.has(entry.name))).toEqual([]);
});

test("policyArn, a dangling reference beside a string, is a string in every shape", () => {
  const files = [...goEmitter.emit(bind(read("edge/aws-bridge-regress-611.json")))];
  const code = files.map(({ contents }) => contents).join("");
  expect(new Set(code.match(/(?<=^\tPolicyArn +)\S+/gm))).toEqual(
    new Set([
      "string",
      "*string",
      ...["Input", "PtrInput", "Output"].map((kind) => `pulumi.String${kind}`),
    ]),
  );
});
