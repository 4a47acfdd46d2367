import { statSync } from "node:fs";
import { extname } from "node:path";
import { packageNameIn } from "../bundle/origins.ts";
import type { OutputOptions, ReferenceOptions } from "../options.ts";
import { isWithin } from "../paths.ts";
import { checkVersion } from "../schema/load.ts";
import { UsageError } from "../usage-error.ts";

/** What `buildProvider` writes. */
export interface BuildOptions extends OutputOptions, ReferenceOptions {
  /** The version of the plugin, the schema and the SDKs, in place of the definition's. */
  readonly version?: string | undefined;
  /** Packages to ship as they are installed, with all that they need, instead of bundling them. */
  readonly external?: readonly string[] | undefined;
  /** Files and folders to ship. The code finds each by the same path from its own module. */
  readonly copy?: readonly string[] | undefined;
}

/** Refuses the arguments that no change to the provider's code could make right. */
export function checkOptions(
  entry: string,
  { out, version, external = [], copy = [] }: BuildOptions,
): void {
  if (!statSync(entry).isFile() || !/^\.[cm]?[jt]sx?$/.test(extname(entry))) {
    throw new UsageError(
      `${entry} is not a TypeScript or JavaScript module, such as src/index.ts.`,
    );
  }
  checkVersion(version);
  for (const name of external) {
    if (packageNameIn(name) === name) continue;
    throw new UsageError(
      `--external takes the name of one package, such as ssh2, not ${JSON.stringify(name)}.`,
    );
  }
  for (const path of copy) {
    if (statSync(path).isDirectory() && isWithin(path, out)) {
      throw new UsageError(`--copy cannot take ${path}, because the output goes there too.`);
    }
  }
}
