import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin, message, protoModule, startQuietEngine } from "@corbel-tools/plugin-client";
import { goProgram, offlineEnvironment } from "@corbel-tools/toolchain";
import { attempt } from "../../src/process.ts";

/** Upstream takes the whole rest of a local file's name as the package's, so it must have no version. */
export function linkForUpstream(folder: string, name: string, binary: string): string {
  const link = join(folder, `terraform-provider-${name}`);
  symlinkSync(binary, link);
  return link;
}

/** The schema that upstream's dynamic bridge makes of a local provider. */
export async function upstreamSchema(link: string): Promise<any> {
  const engine = await startQuietEngine();
  const plugin = await launchPlugin(goProgram("dynamic"), {
    args: [engine.address],
    env: offlineEnvironment,
  });
  try {
    const { ParametersArgs } = protoModule<any>("provider_pb").ParameterizeRequest;
    const { name, version } = await plugin.call("parameterize", {
      args: message(ParametersArgs, { args: [link] }),
    });
    const { schema } = await plugin.call<any>("getSchema", {
      subpackageName: name,
      subpackageVersion: version,
    });
    return JSON.parse(schema);
  } finally {
    // Upstream leaves the Terraform provider for the engine to end.
    const children = await attempt("pgrep", ["-P", String(plugin.process.pid)]);
    await plugin.stop();
    for (const pid of children.stdout.match(/\d+/g) ?? []) process.kill(Number(pid), "SIGKILL");
    engine.close();
  }
}
