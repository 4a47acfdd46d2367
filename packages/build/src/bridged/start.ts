import { type ProviderSchemas, startProvider } from "@corbel/tf-client";
import type { Coverage } from "@corbel/tf-docs";
import type { BuiltPlugin } from "../options.ts";
import { currentPlatform } from "../plugin/manifest.ts";
import { importEmitters } from "../sdks/load.ts";
import { findProvider } from "./find-provider.ts";
import type { BridgeOptions } from "./options.ts";

/** What `bridgeProvider` wrote. */
export interface BridgedPlugin extends BuiltPlugin {
  /** The path of the Terraform provider that was chosen. A downloaded one is in the cache. */
  readonly binary: string;
  /** Its entry in `corbel.lock.json`, if it has one. */
  readonly pin: { readonly address: string; readonly version: string } | undefined;
  /** The platforms that the folder can be packed for, with this machine's first. */
  readonly platforms: readonly string[];
  /** With the `docs` option: what the pages described, and what in them matched nothing. */
  readonly docsCoverage?: Coverage | undefined;
}

/** Finds and starts a Terraform provider, and builds its folder. */
export async function bridge(provider: string, options: BridgeOptions): Promise<BridgedPlugin> {
  const languages = await importEmitters(options.languages);
  const found = await findProvider(provider, options);
  const { binary, pin, others } = found;
  // A large provider takes seconds over its schemas, so everything else loads meanwhile.
  const reading = readSchemas(binary);
  // A failure is reported where the schemas are needed, unless the overrides fail first.
  reading.catch(() => {});
  const { buildBridge } = await import("./build.ts");
  const built = await buildBridge(found, reading, { ...options, languages });
  return { ...built, binary, pin, platforms: [currentPlatform(), ...others.keys()] };
}

/** Starts a provider for its schemas alone. It is never configured. */
export async function readSchemas(binary: string): Promise<ProviderSchemas> {
  // With fewer garbage collections, AWS answers in a quarter less time and a tenth more memory.
  const provider = await startProvider(binary, { env: { GOGC: "400", ...process.env } });
  try {
    return await provider.schemas();
  } finally {
    await provider.close();
  }
}
