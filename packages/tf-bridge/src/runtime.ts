import { startProvider } from "@corbel/tf-client";
import type { Overrides } from "./overrides/types.ts";
import { loadPlugin } from "./plugin-data.ts";

/**
 * Makes this process the Pulumi plugin whose data `corbel bridge` wrote to `folder`. The overrides
 * are loaded after the port is printed, so that nothing that their module prints comes before it.
 */
export async function serveBridge(
  folder: string,
  loadOverrides: () => Overrides | Promise<Overrides>,
): Promise<void> {
  const { binary, capabilities, config } = loadPlugin(folder, {});
  const cached = { capabilities, config: config.schema };
  // A large provider takes longer to start than all the rest, so it goes first.
  const starting = startProvider(binary, { cached });
  // Each call that needs the provider reports this failure.
  starting.catch(() => {});
  const { runPlugin } = await import("@corbel/provider/host");
  await runPlugin(async () => {
    const { bridgeProvider } = await import("./runtime/provider.ts");
    return bridgeProvider(loadPlugin(folder, await loadOverrides()), starting, process.env);
  });
}
