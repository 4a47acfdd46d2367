import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin, message, protoModule, startQuietEngine } from "@corbel-tools/plugin-client";
import { goProgram, offlineEnvironment, terraformProvider } from "@corbel-tools/toolchain";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../../src/index.ts";

/**
 * A script that starts a provider, under a name without the version, which upstream would take as
 * part of the package's. Upstream never ends its providers, so those started here end with the test.
 */
export function providerForUpstream(name: Parameters<typeof terraformProvider>[0]): string {
  const script = join(scratchFolder(), `terraform-provider-${name}`);
  const started = `${script}.pids`;
  writeFileSync(started, "");
  symlinkSync(terraformProvider(name), `${script}.real`);
  writeFileSync(script, '#!/bin/sh\necho $$ >> "$0.pids"\nexec "$0.real"\n', { mode: 0o755 });
  onTestFinished(() => {
    // One that has ended may have left its number to a process that is not ours.
    for (const pid of readFileSync(started, "utf8").match(/\d+/g) ?? []) {
      if (commandOf(pid) === `${script}.real`) process.kill(Number(pid));
    }
  });
  return script;
}

function commandOf(pid: string): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0")[0];
  } catch {
    return undefined;
  }
}

/** The schema that upstream's dynamic bridge makes of a local provider. */
export async function upstreamSchema(provider: string): Promise<any> {
  const engine = await startQuietEngine();
  const plugin = await launchPlugin(goProgram("dynamic"), {
    args: [engine.address],
    env: offlineEnvironment,
  });
  try {
    const { ParametersArgs } = protoModule<any>("provider_pb").ParameterizeRequest;
    const { name, version } = await plugin.call("parameterize", {
      args: message(ParametersArgs, { args: [provider] }),
    });
    const { schema } = await plugin.call<any>("getSchema", {
      subpackageName: name,
      subpackageVersion: version,
    });
    return JSON.parse(schema);
  } finally {
    await plugin.stop();
    engine.close();
  }
}
