import { type ProviderSchemas, startProvider } from "@corbel/tf-client";
import type { BridgeOptions } from "../bridge/build.ts";
import { findProvider } from "../bridge/find-provider.ts";

export async function bridge(provider: string, options: BridgeOptions): Promise<void> {
  const binary = findProvider(provider, options.mirror);
  // A large provider takes seconds over its schemas, so everything else loads meanwhile.
  const reading = readSchemas(binary);
  // A failure is reported where the schemas are needed, unless the overrides fail first.
  reading.catch(() => {});
  const { buildBridge } = await import("../bridge/build.ts");
  await buildBridge(binary, reading, options);
}

async function readSchemas(binary: string): Promise<ProviderSchemas> {
  // With fewer garbage collections, AWS answers in a quarter less time and a tenth more memory.
  const provider = await startProvider(binary, { env: { GOGC: "400", ...process.env } });
  try {
    return await provider.schemas();
  } finally {
    await provider.close();
  }
}
