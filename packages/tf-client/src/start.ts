import type { StartedProvider, StartOptions } from "./api.ts";
import { ProviderProcess } from "./process.ts";

/** Starts a provider binary. It runs until `close`, or until this process ends in any way. */
export async function startProvider(
  binary: string,
  options: StartOptions = {},
): Promise<StartedProvider> {
  const running = new ProviderProcess(binary, options.env ?? process.env);
  // The protocol's code loads while the provider starts.
  const [address, { ProviderClient }] = await Promise.all([
    running.address(),
    import("./provider.ts"),
  ]);
  return new ProviderClient(running, address, options.cached);
}
