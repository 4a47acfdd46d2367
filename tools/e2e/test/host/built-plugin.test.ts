import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { beforeAll, expect, test } from "vitest";
import { corbel, createStack, scratchFolder, writeFiles } from "../../src/index.ts";

const PROVIDER = `
import { definePackage, t } from "@corbel/provider";

const pkg = definePackage({ name: "wordy", version: "1.0.0" });
const Thing = pkg.resource("Thing", {
  inputs: { key: t.string().secret() },
  outputs: { body: t.string() },
  create({ inputs, checkpoint, log }) {
    log.warn("about to fail");
    checkpoint({ id: "half", outputs: { body: "x".repeat(2 ** 20) } });
    throw new Error("漢".repeat(20_000) + " ends with " + inputs.key);
  },
});
export default pkg.provider([Thing]);
`;

let out;
beforeAll(async () => {
  const folder = scratchFolder();
  writeFiles(folder, { "index.ts": PROVIDER });
  out = join(folder, "out");
  await corbel(["build", join(folder, "index.ts"), "--out", out, "--language", "nodejs"]);
});

test("a plugin with no components is under 400 KB, source maps aside", () => {
  const bytes = readdirSync(join(out, "bin"), { recursive: true, encoding: "utf8" })
    .filter((file) => !file.endsWith(".map"))
    .map((file) => statSync(join(out, "bin", file)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(400_000);
});

test("the real engine shows a long error whole, and records the half-made resource", async () => {
  const { stack, stateFile } = await createStack([out]);
  const program = async () => {
    new pulumi.CustomResource("wordy:index:Thing", "thing", { key: pulumi.secret("hunter2") });
  };
  const shown: object[] = [];
  const onEvent = ({ diagnosticEvent }) => diagnosticEvent && shown.push(diagnosticEvent);
  await expect(stack.up({ program, onEvent })).rejects.toThrow("logged separately");

  const thing = JSON.parse(stateFile()).checkpoint.latest.resources.at(-1);
  expect(thing).toMatchObject({ id: "half", initErrors: [expect.stringMatching(/^漢{100,200}…/)] });
  expect(thing.outputs.body).toHaveLength(2 ** 20);
  for (const [severity, text] of [
    ["warning", "about to fail"],
    ["error", `${"漢".repeat(20_000)} ends with [secret]`],
  ]) {
    const message = expect.stringContaining(text!);
    expect(shown).toContainEqual(expect.objectContaining({ urn: thing.urn, severity, message }));
  }
});
