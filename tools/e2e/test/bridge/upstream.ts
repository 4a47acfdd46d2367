import { symlinkSync } from "node:fs";
import { join } from "node:path";
import {
  launchPlugin,
  message,
  protoModule,
  startedThrough,
  startQuietEngine,
} from "@corbel-tools/plugin-client";
import { goProgram, offlineEnvironment, terraformProvider } from "@corbel-tools/toolchain";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../../src/index.ts";

/**
 * A script that starts a provider, under a name without the version, which upstream would take as
 * part of the package's. Upstream never ends its providers, so those started here end with the test.
 */
export function providerForUpstream(name: Parameters<typeof terraformProvider>[0]): string {
  const script = join(scratchFolder(), `terraform-provider-${name}`);
  // A name of its own tells its processes from those of the same provider in other tests.
  const program = `${script}.real`;
  symlinkSync(terraformProvider(name), program);
  onTestFinished(startedThrough(script, program).stop);
  return script;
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
