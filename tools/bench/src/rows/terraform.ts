import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BinaryReader, BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { encodeProperties } from "@corbel/marshal";
import {
  type LaunchedPlugin,
  launchPlugin,
  message,
  protoModule,
  startQuietEngine,
} from "@corbel-tools/plugin-client";
import {
  goProgram,
  offlineEnvironment,
  terraformProvider,
  toolchain,
} from "@corbel-tools/toolchain";
import { Transport } from "../../../../packages/tf-client/src/transport.ts";
import { timeBridge } from "../corbel.ts";
import { peakMemory, timeProcess } from "../measure.ts";
import type { Row, Side } from "../row.ts";

const PETS = 1000;
const AT_A_TIME = 10;
const PET_ID = /^[a-z]+-[a-z]+-[a-z]+$/;

const CONFIGURATION = `
terraform {
  required_providers {
    random = { source = "registry.terraform.io/hashicorp/random" }
  }
}
resource "random_pet" "pet" {
  count  = ${PETS}
  length = 3
}
`;

function bridgeRandom(folder: string): string {
  const out = join(folder, "out");
  timeBridge("random", out);
  return join(out, "bin/pulumi-resource-random");
}

/** The engine's side is kept lean, as the Go engine is, or it would cost as much as the plugin. */
async function createPets(plugin: LaunchedPlugin, count: number): Promise<void> {
  await plugin.call("configure", { args: {}, acceptSecrets: true });
  const transport = new Transport({ host: "127.0.0.1", port: plugin.port });
  /** Sends a URN and properties, and gives the answer's first field. */
  const call = async (
    method: string,
    urn: string,
    field: number,
    properties: Uint8Array,
  ): Promise<Uint8Array> => {
    const request = new BinaryWriter()
      .tag(1, WireType.LengthDelimited)
      .string(urn)
      .tag(field, WireType.LengthDelimited)
      .bytes(properties);
    const reply = new BinaryReader(
      await transport.call(`/pulumirpc.ResourceProvider/${method}`, request.finish()),
    );
    assert.equal(reply.tag()[0], 1);
    return reply.bytes();
  };
  const given = encodeProperties({ length: 3 });
  let next = 0;
  const worker = async (): Promise<void> => {
    while (next < count) {
      const urn = `urn:pulumi:dev::bench::random:index/pet:Pet::pet${next++}`;
      const id = await call("Create", urn, 2, await call("Check", urn, 3, given));
      assert.match(Buffer.from(id).toString(), PET_ID);
    }
  };
  await Promise.all(Array.from({ length: AT_A_TIME }, worker)).finally(() => transport.close());
}

/** From the plugin's start to its last answer. */
function throughPlugin(
  program: string,
  count: number,
  setUp?: (plugin: LaunchedPlugin) => Promise<unknown>,
): Side {
  return async () => {
    const engine = await startQuietEngine();
    const start = performance.now();
    const plugin = await launchPlugin(program, { args: [engine.address], env: offlineEnvironment });
    try {
      await setUp?.(plugin);
      await createPets(plugin, count);
      return { milliseconds: performance.now() - start, peakBytes: peakMemory(plugin.process.pid) };
    } finally {
      await stopWithChildren(plugin);
      engine.close();
    }
  };
}

function throughUpstream(folder: string): Side {
  // Upstream takes the package's name from the file's.
  const link = join(folder, "terraform-provider-random");
  symlinkSync(terraformProvider("random"), link);
  const { ParameterizeRequest } = protoModule("provider_pb");
  const args = message(ParameterizeRequest?.ParametersArgs as never, { args: [link] });
  return throughPlugin(goProgram("dynamic"), PETS, (plugin) =>
    plugin.call("parameterize", { args }),
  );
}

function throughTofu(folder: string): Side {
  const cwd = join(folder, "tofu");
  mkdirSync(cwd);
  writeFileSync(join(cwd, "main.tf"), CONFIGURATION);
  timeProcess(toolchain.tofu, ["init", `-plugin-dir=${toolchain.terraformMirror}`], { cwd });
  const state = join(cwd, "terraform.tfstate");
  return () => {
    rmSync(state, { force: true });
    const sample = timeProcess(
      toolchain.tofu,
      ["apply", "-auto-approve", `-parallelism=${AT_A_TIME}`],
      { cwd },
    );
    const [{ instances }] = JSON.parse(readFileSync(state, "utf8")).resources;
    assert.equal(instances.length, PETS);
    for (const { attributes } of instances) assert.match(attributes.id, PET_ID);
    return sample;
  };
}

const work = "Check and Create 1,000 `random_pet`, 10 at a time";

export const rows: Row[] = [
  {
    id: "pets-tofu",
    work,
    peer: "`tofu apply`",
    goal: { time: 1 / 2.5 },
    runs: 3,
    prepare: (folder) => ({
      ours: throughPlugin(bridgeRandom(folder), PETS),
      peer: throughTofu(folder),
    }),
  },
  {
    id: "pets-upstream",
    work,
    peer: "upstream's dynamic bridge",
    goal: { time: 1 },
    runs: 3,
    prepare: (folder) => ({
      ours: throughPlugin(bridgeRandom(folder), PETS),
      peer: throughUpstream(folder),
    }),
  },
  {
    id: "scale-bridge-calls",
    work: "A bridged plugin serves 50,000 Checks and Creates",
    peer: "5,000",
    goal: { time: 12, memory: 1.2 },
    runs: 1,
    prepare(folder) {
      const program = bridgeRandom(folder);
      return { ours: throughPlugin(program, 25_000), peer: throughPlugin(program, 2_500) };
    },
  },
];

/** Upstream leaves its Terraform provider for the engine to end. */
async function stopWithChildren(plugin: LaunchedPlugin): Promise<void> {
  const children = spawnSync("pgrep", ["-P", String(plugin.process.pid)], { encoding: "utf8" });
  await plugin.stop();
  for (const pid of children.stdout.match(/\d+/g) ?? []) {
    if (existsSync(`/proc/${pid}`)) process.kill(Number(pid), "SIGKILL");
  }
}
