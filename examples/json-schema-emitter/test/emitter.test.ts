import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bindPackage } from "@corbel/schema";
import { assertEmitterLaws } from "@corbel/testkit";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import emitter from "../src/index.ts";

const require = createRequire(import.meta.url);

test("it keeps the laws", () => assertEmitterLaws(emitter, bindPackage));

const SCHEMA = `
name: cloud
types:
  cloud:net/rule:Rule:
    type: object
    properties: { port: { type: integer }, next: { $ref: "#/types/cloud:net/rule:Rule" } }
    required: [port]
resources:
  cloud:net:Gate:
    inputProperties:
      owner: { type: string, $ref: "#/types/cloud:index:ARN" }
      rules: { type: array, items: { $ref: "#/types/cloud:net/rule:Rule" } }
`;

test("given to --language, it writes schemas that a validator can use", (context) => {
  const out = mkdtempSync(join(tmpdir(), "corbel-emitter-"));
  context.onTestFinished(() => rmSync(out, { recursive: true }));
  writeFileSync(join(out, "schema.yaml"), SCHEMA);
  const module = join(import.meta.dirname, "../src/index.ts");
  const corbel = join(require.resolve("@corbel/cli/package.json"), "../bin/corbel.js");
  const args = [corbel, "gen", "schema.yaml", "--out", ".", "--language", module];
  expect(execFileSync(process.execPath, args, { cwd: out, encoding: "utf8" })).toBe(
    "Wrote 2 files to json-schema\n",
  );
  const written = readFileSync(join(out, "json-schema/net.Gate.json"), "utf8");
  const accepts = new Ajv().compile(JSON.parse(written));
  expect(accepts({ owner: "arn:me", rules: [{ port: 1, next: { port: 2 } }] })).toBe(true);
  expect(accepts({ rules: [{ port: 1, next: {} }] })).toBe(false);
  expect(accepts({ owner: 1 })).toBe(false);
});
