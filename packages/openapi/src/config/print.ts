import { dump } from "js-yaml";
import type { Config } from "./types.ts";

/** A config as YAML, which cannot hold its `hooks`. */
export function printConfig(config: Config): string {
  return dump({ ...config, hooks: undefined }, { lineWidth: -1, noRefs: true, skipInvalid: true });
}
