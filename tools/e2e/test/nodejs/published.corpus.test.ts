import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toolchain } from "@corbel-tools/toolchain";
import { beforeAll, describe, expect, it } from "vitest";
import { corbel, run, scratchFolder } from "../../src/index.ts";
import { exportedNames, missingNames } from "./support.ts";

describe.each(["random", "tls"])("our SDK and the published @pulumi/%s", (name) => {
  const schema = join(toolchain.corpus, `providers/${name}.json`);
  const theirs = join(toolchain.publishedSdks, "node_modules/@pulumi", name);
  const out = scratchFolder();
  const ours = join(out, "nodejs");

  beforeAll(async () => {
    const { version } = JSON.parse(readFileSync(join(theirs, "package.json"), "utf8"));
    await corbel(["gen", schema, "--language", "nodejs", "--version", version, "--out", out]);
  });

  it("export the same names", () => {
    const expected = exportedNames(join(theirs, "index.d.ts"));
    expect(expected.size).toBeGreaterThan(100);
    expect(missingNames(exportedNames(join(ours, "index.d.ts")), expected)).toEqual([]);
  });

  it("send the engine the same inputs and options, and have the same outputs", async () => {
    const program = join(import.meta.dirname, "register-everything.cjs");
    const sent = async (sdk: string) =>
      JSON.parse(await run(process.execPath, [program, sdk, schema]));
    const expected = await sent(theirs);
    expect(expected.length).toBeGreaterThan(25);
    expect(await sent(ours)).toEqual(expected);
  });
});
