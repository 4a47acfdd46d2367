import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { toolchain } from "@corbel-tools/toolchain";
import { expect, it } from "vitest";
import { attempt, corbel, corbelBin, scratchFolder } from "../../src/index.ts";

async function generate(schema: string): Promise<Map<string, string>> {
  const out = scratchFolder();
  await corbel(["gen", schema, "--out", out, "--version", "1.0.0"]);
  const files = readdirSync(out, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(files.map((file) => [relative(out, file), readFileSync(file, "latin1")]));
}

const check = async (schema: string) =>
  (await attempt(process.execPath, [corbelBin, "check", schema])).status;

async function sdksAcrossFix(name: string): Promise<Map<string, string>> {
  const schema = join(toolchain.corpus, name);
  const fixed = join(scratchFolder(), "fixed.json");
  await corbel(["fix", schema, "--out", fixed]);
  expect([await check(schema), await check(fixed)]).toEqual([1, 0]);

  const [before, after] = [await generate(schema), await generate(fixed)];
  const paths = [...new Set([...before.keys(), ...after.keys()])];
  expect(new Set(paths.map((path) => path.split("/")[0]))).toEqual(
    new Set(["nodejs", "python", "go"]),
  );
  expect(paths.filter((path) => before.get(path) !== after.get(path))).toEqual([]);
  return after;
}

it("changes no byte of DigitalOcean's SDKs by declaring its overlays", async () => {
  await sdksAcrossFix("providers/digitalocean-v4.0.0.json");
});

it("changes no byte of the AWS excerpt's SDKs, where an ARN stays a string", async () => {
  const files = [...(await sdksAcrossFix("edge/aws-bridge-regress-611.json"))];
  const text = (extension: string) =>
    files.flatMap(([path, contents]) => (path.endsWith(extension) ? contents : [])).join("\n");
  expect(text(".d.ts")).toContain("policyArn: pulumi.Input<ARN>;");
  expect(text(".py")).toContain("def policy_arn(self) -> pulumi.Input[str]:");
  expect(text(".go")).toMatch(/PolicyArn +\*string /);
});
