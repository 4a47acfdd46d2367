import { statSync } from "node:fs";
import type { FoundProvider } from "../fetch/fetch-provider.ts";
import type { LookUpOptions } from "../fetch/options.ts";
import { currentPlatform } from "../plugin/manifest.ts";
import { UsageError } from "../usage-error.ts";

/** The provider's files, from its path or from its name. */
export async function findProvider(wanted: string, options: LookUpOptions): Promise<FoundProvider> {
  if (!statSync(wanted, { throwIfNoEntry: false })?.isFile()) {
    return (await import("../fetch/look-up.ts")).lookUp(wanted, options);
  }
  if (wanted.endsWith(".zip")) throw new UsageError(`${wanted} is an archive. Unpack it first.`);
  const { platforms = [] } = options;
  if (platforms === "all" || platforms.some((platform) => platform !== currentPlatform())) {
    throw new UsageError(
      `${wanted} is one platform's binary. For others, give the provider's address in its place.`,
    );
  }
  return { binary: wanted, others: new Map(), warnings: [] };
}
