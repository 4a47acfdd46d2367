import { startProvider } from "@corbel/tf-client";
import type { Overrides } from "./overrides/types.ts";
import { loadPlugin } from "./plugin-data.ts";

/** Makes this process the Pulumi plugin whose data `corbel bridge` wrote to `folder`. */
export async function serveBridge(folder: string, overrides: Overrides): Promise<void> {
  const plugin = loadPlugin(folder, overrides);
  const cached = { capabilities: plugin.capabilities, config: plugin.config.schema };
  // A large provider takes longer to start than all the rest, so it goes first.
  const starting = startProvider(plugin.binary, { cached });
  // Each call that needs the provider reports this failure.
  starting.catch(() => {});
  const { runPlugin } = await import("@corbel/provider/host");
  await runPlugin(async () => {
    const { bridgeProvider } = await import("./runtime/provider.ts");
    return bridgeProvider(plugin, starting, process.env);
  });
}
