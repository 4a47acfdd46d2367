import type { LookUpOptions } from "../fetch/options.ts";
import type { OutputOptions } from "../options.ts";

/** How `bridgeProvider` finds and maps a Terraform provider. */
export interface BridgeOptions extends OutputOptions, LookUpOptions {
  /** A file of overrides: YAML, JSON or a TypeScript module. */
  readonly config?: string | undefined;
  /** The provider's documentation, to take descriptions from: its `docs`, `website/docs` or repository. */
  readonly docs?: string | undefined;
}
