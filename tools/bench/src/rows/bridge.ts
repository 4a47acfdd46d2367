// The AWS provider is only read and asked to validate. It is never configured.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin } from "@corbel-tools/plugin-client";
import { offlineEnvironment, toolchain } from "@corbel-tools/toolchain";
import { timeBridge } from "../corbel.ts";
import { timeProcess } from "../measure.ts";
import type { Row } from "../row.ts";

const RESOURCES = 1659;

/** OpenTofu validates a provider's settings only when something uses the provider. */
const CONFIGURATION = `
terraform {
  required_providers {
    aws = { source = "registry.terraform.io/hashicorp/aws" }
  }
}
provider "aws" {
  region                  = "eu-west-1"
  skip_metadata_api_check = "true"
}
data "aws_partition" "current" {}
`;

function tofuProject(folder: string): (...args: string[]) => ReturnType<typeof timeProcess> {
  const cwd = join(folder, "tofu");
  mkdirSync(cwd);
  writeFileSync(join(cwd, "main.tf"), CONFIGURATION);
  const tofu = (...args: string[]) => timeProcess(toolchain.tofu, args, { cwd });
  tofu("init", `-plugin-dir=${toolchain.terraformMirror}`);
  return tofu;
}

function bridgeAws(out: string): ReturnType<typeof timeProcess> {
  rmSync(out, { recursive: true, force: true });
  return timeBridge("aws", out);
}

export const rows: Row[] = [
  {
    id: "bridge-aws",
    work: "`corbel bridge --language none` on AWS",
    peer: "`tofu providers schema -json`",
    goal: { time: 1 },
    runs: 3,
    prepare(folder) {
      const tofu = tofuProject(folder);
      const out = join(folder, "out");
      return {
        ours() {
          const sample = bridgeAws(out);
          const { resources } = JSON.parse(readFileSync(join(out, "schema.json"), "utf8"));
          assert.equal(Object.keys(resources).length, RESOURCES);
          return sample;
        },
        peer() {
          const sample = tofu("providers", "schema", "-json");
          const [aws] = Object.values<{ resource_schemas: object }>(
            JSON.parse(sample.stdout).provider_schemas,
          );
          assert.equal(Object.keys(aws?.resource_schemas ?? {}).length, RESOURCES);
          return sample;
        },
      };
    },
  },
  {
    id: "bridged-aws-start",
    work: "Bridged AWS plugin: start, then a first CheckConfig",
    peer: "`tofu validate`",
    goal: { time: 1 / 2 },
    runs: 3,
    prepare(folder) {
      const tofu = tofuProject(folder);
      bridgeAws(join(folder, "out"));
      return {
        async ours() {
          const start = performance.now();
          const plugin = await launchPlugin(join(folder, "out/bin/pulumi-resource-aws"), {
            env: offlineEnvironment,
          });
          try {
            const news = { region: "eu-west-1", skipMetadataApiCheck: "true" };
            const urn = "urn:pulumi:dev::bench::pulumi:providers:aws::default";
            const reply = await plugin.call("checkConfig", { urn, news });
            const milliseconds = performance.now() - start;
            assert.deepEqual(reply, { inputs: news, failuresList: [] });
            return { milliseconds };
          } finally {
            await plugin.stop();
          }
        },
        peer() {
          const { milliseconds, stdout } = tofu("validate", "-json");
          assert.equal(JSON.parse(stdout).valid, true);
          return { milliseconds };
        },
      };
    },
  },
];
