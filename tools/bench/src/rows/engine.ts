// Whole commands of the real Pulumi CLI, on a program on disk and a local backend.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { languageHost } from "@corbel-tools/conformance";
import {
  launchPlugin,
  message,
  protoModule,
  type Started,
  startedThrough,
  startQuietEngine,
} from "@corbel-tools/plugin-client";
import {
  goProgram,
  offlineEnvironment,
  terraformProvider,
  toolchain,
} from "@corbel-tools/toolchain";
import { timeBridge, timeCorbel } from "../corbel.ts";
import type { Row, Side } from "../row.ts";

/** Each command's arguments, and the step that it must report for every resource. */
const COMMANDS = {
  preview: { args: ["preview"], step: "create" },
  up: { args: ["up", "--yes", "--skip-preview"], step: "create" },
  refresh: { args: ["refresh", "--yes", "--skip-preview"], step: "same" },
} as const;

type Command = keyof typeof COMMANDS;

/** One way to bridge the random provider. */
interface Bridge {
  /** What the engine looks for on PATH, after `pulumi-resource-`. */
  readonly name: string;
  readonly program: string;
  readonly schemaFile: string;
  /** Its Terraform provider, where the plugin leaves that for the engine to end. */
  readonly provider?: Started;
}

function ourBridge(folder: string): Bridge {
  const out = join(folder, "bridged");
  timeBridge("random", out);
  const program = join(out, "bin/pulumi-resource-random");
  return { name: "random", program, schemaFile: join(out, "schema.json") };
}

/** Its schema holds the provider's local path, so neither it nor the CLI downloads anything. */
async function upstreamBridge(folder: string): Promise<Bridge> {
  // Upstream takes the package's name from the file's.
  const script = join(folder, "terraform-provider-random");
  const provider = startedThrough(script, terraformProvider("random"));
  const program = goProgram("dynamic");
  const engine = await startQuietEngine();
  const plugin = await launchPlugin(program, { args: [engine.address], env: offlineEnvironment });
  try {
    const { ParameterizeRequest } = protoModule("provider_pb");
    const args = message(ParameterizeRequest?.ParametersArgs as never, { args: [script] });
    const { name, version } = await plugin.call("parameterize", { args });
    const { schema } = await plugin.call<{ schema: string }>("getSchema", {
      subpackageName: name,
      subpackageVersion: version,
    });
    const schemaFile = join(folder, "upstream.json");
    writeFileSync(schemaFile, schema);
    return { name: "terraform-provider", program, schemaFile, provider };
  } finally {
    await plugin.stop();
    provider.stop();
    engine.close();
  }
}

/** A project of `count` pets, with the stack `dev`. Gives a function that runs the CLI in it. */
function project(
  root: string,
  bridge: Bridge,
  count: number,
): (...args: string[]) => Promise<string> {
  const [cwd, bin] = [join(root, "program"), join(root, "bin")];
  for (const folder of [cwd, bin, join(root, "backend")]) mkdirSync(folder, { recursive: true });
  // One generator makes both sides' SDKs, so that only the plugins differ.
  timeCorbel("gen", bridge.schemaFile, "--language", "nodejs", "--out", join(root, "sdk"));
  writeFileSync(join(cwd, "Pulumi.yaml"), "name: bench\nruntime: nodejs\n");
  writeFileSync(join(cwd, "package.json"), "{}");
  writeFileSync(
    join(cwd, "index.js"),
    `const { Pet } = require("../sdk/nodejs");
    for (let index = 0; index < ${count}; index++) new Pet("pet" + index, { length: 3 });`,
  );
  const host = languageHost("nodejs").map((word) => `'${word}'`);
  writeFileSync(join(bin, "pulumi-language-nodejs"), `#!/bin/sh\nexec ${host.join(" ")} "$@"\n`, {
    mode: 0o755,
  });
  const env = {
    ...process.env,
    ...offlineEnvironment,
    PATH: [bin, process.env.PATH].join(delimiter),
    PULUMI_BACKEND_URL: pathToFileURL(join(root, "backend")).href,
    PULUMI_HOME: join(root, "home"),
    PULUMI_CONFIG_PASSPHRASE: "bench",
  };
  return async (...args) =>
    (await promisify(execFile)(toolchain.pulumi, ["--non-interactive", ...args], { cwd, env }))
      .stdout;
}

/** Every run starts from the same state: an empty stack or, for a refresh, a deployed one. */
async function side(root: string, bridge: Bridge, command: Command, count: number): Promise<Side> {
  const pulumi = project(root, bridge, count);
  const plugin = startedThrough(join(root, `bin/pulumi-resource-${bridge.name}`), bridge.program);
  const run = (name: Command): Promise<string> =>
    pulumi(...COMMANDS[name].args, "--output=json").finally(() => bridge.provider?.stop());
  await pulumi("stack", "init", "dev");
  if (command === "refresh") await run("up");
  const [backend, saved] = [join(root, "backend"), join(root, "saved")];
  cpSync(backend, saved, { recursive: true });

  return async () => {
    rmSync(backend, { recursive: true });
    cpSync(saved, backend, { recursive: true });
    const start = performance.now();
    const cpuMilliseconds = await plugin.cpuMilliseconds(async () => {
      const { summary } = JSON.parse(await run(command));
      // The stack is a resource too.
      assert.deepEqual(summary, { [COMMANDS[command].step]: count + 1 });
    });
    return { milliseconds: performance.now() - start, cpuMilliseconds };
  };
}

export const rows: Row[] = (["preview", "up", "refresh"] as const).flatMap((command) =>
  [1, 100, 1000].map(
    (count): Row => ({
      // Padded, so that `--only` can tell 1 from 100.
      id: `pulumi-${command}-${String(count).padStart(4, "0")}`,
      work: `\`pulumi ${command}\` of ${count.toLocaleString("en")} \`random_pet\``,
      peer: "upstream's dynamic bridge",
      goal: count === 1000 ? { time: 1, cpu: 1 / 2 } : { time: 1 },
      runs: count === 1000 ? 1 : 5,
      prepare: async (folder) => ({
        ours: await side(join(folder, "ours"), ourBridge(folder), command, count),
        peer: await side(join(folder, "peer"), await upstreamBridge(folder), command, count),
      }),
    }),
  ),
);
