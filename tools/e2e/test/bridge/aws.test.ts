// The AWS provider is never configured here, since it would then contact AWS.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin } from "@corbel-tools/plugin-client";
import { offlineEnvironment, repositoryRoot, toolchain } from "@corbel-tools/toolchain";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { corbel, run, scratchFolder } from "../../src/index.ts";
import { documentedOverrides } from "./support.ts";

const scratch = scratchFolder();
const out = join(scratch, "aws");

beforeAll(async () => {
  writeFileSync(join(scratch, "overrides.yaml"), documentedOverrides("aws_sqs_queue"));
  const options = ["--config", "overrides.yaml", "--language", "nodejs", "--out", out];
  await corbel(["bridge", "aws", "--mirror", toolchain.terraformMirror, ...options], {
    cwd: scratch,
  });
});

test("all of AWS bridges, to a schema that passes check", async () => {
  const { resources, types } = JSON.parse(readFileSync(join(out, "schema.json"), "utf8"));
  expect(Object.keys(resources)).toHaveLength(1659);
  expect(Object.keys(types).length).toBeLessThanOrEqual(10_000);
  expect(resources).toHaveProperty(["aws:s3/bucket:Bucket"]);
  expect(resources["aws:sqs/queue:Queue"].inputProperties.accessPolicy.secret).toBe(true);
  expect(
    JSON.parse(await corbel(["check", join(out, "schema.json"), "--format", "json"])),
  ).not.toContainEqual(expect.objectContaining({ severity: "error" }));
});

test("its TypeScript SDK compiles", async () => {
  writeFileSync(
    join(scratch, "program.cts"),
    `import * as aws from "./aws/sdk/nodejs";
     new aws.s3.Bucket("bucket", { corsRules: [{ allowedMethods: ["GET"], allowedOrigins: ["*"] }] });
     new aws.Provider("provider", { skipMetadataApiCheck: true });
     // @ts-expect-error The override made it a boolean.
     new aws.Provider("other", { skipMetadataApiCheck: "1" });`,
  );
  const declarations = readdirSync(join(out, "sdk/nodejs"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".d.ts"))
    .map((file) => join("aws/sdk/nodejs", file));
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "node16",
    target: "es2022",
    types: ["node"],
  };
  writeFileSync(
    join(scratch, "tsconfig.json"),
    JSON.stringify({ compilerOptions, files: ["program.cts", ...declarations] }),
  );
  expect(await run(join(repositoryRoot, "node_modules/.bin/tsc"), ["-p", scratch])).toBe("");
});

async function checker(environment?: string) {
  const plugin = await launchPlugin(join(out, "bin/pulumi-resource-aws"), {
    env: { ...offlineEnvironment, AWS_SKIP_METADATA_API_CHECK: environment },
  });
  onTestFinished(async () => void (await plugin.stop()));
  return async (news: object) => {
    const urn = "urn:pulumi:test::e2e::pulumi:providers:aws::default";
    const { inputs, failuresList } = await plugin.call<any>("checkConfig", { urn, news });
    return [inputs.skipMetadataApiCheck, failuresList];
  };
}

test("a string setting shown as a boolean is accepted, whether typed or defaulted", async () => {
  const check = await checker();
  expect(await check({ skipMetadataApiCheck: false })).toEqual([false, []]);
  expect(await check({ skipMetadataApiCheck: "true" })).toEqual([true, []]);
  expect(await check({})).toEqual([true, []]);
  // Text that is no boolean reaches the provider, which shows that it really does validate.
  expect(await check({ skipMetadataApiCheck: "maybe" })).toEqual([
    "maybe",
    [expect.objectContaining({ property: "skipMetadataApiCheck" })],
  ]);
});

test.each([
  ["1", true],
  ["false", false],
])("and from the environment, as %s", async (text, value) => {
  expect(await (await checker(text))({})).toEqual([value, []]);
});
