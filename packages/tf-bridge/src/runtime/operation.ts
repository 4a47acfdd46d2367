import type { CtyValue } from "@corbel/cty";
import {
  type Diagnostic,
  DiagnosticError,
  describeDiagnostic,
  isDiagnosticError,
} from "@corbel/diagnostics";
import type { Context } from "@corbel/provider/host";
import type { StartedProvider } from "@corbel/tf-client";
import {
  findFractions,
  markSecrets,
  type ObjectMapping,
  toPulumi,
  toTerraform,
} from "@corbel/tf-values";
import type { Properties } from "@corbel/values";
import type { Assets } from "./assets.ts";
import { catalogue } from "./catalogue.ts";
import { leavesOf } from "./leaves.ts";
import { withPulumiNames } from "./messages.ts";
import { withoutRecord } from "./stored-state.ts";

/**
 * Stopping the provider ends every call, so these reasons for an abort must not: a resource's
 * timeout, which the provider was given, and a client that has given up its own call.
 */
const FOR_ONE_CALL = new Set(["TimeoutError", "AbandonedError"]);

/** What lasts for the life of the plugin. */
export interface Bridge {
  readonly terraform: StartedProvider;
  readonly assets: Assets;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The provider's settings, once it is configured. */
  config: Properties;
  /** The same, as the provider was given them. */
  terraformConfig?: CtyValue;
  /** The ID of each object listed since then, by type and identity. Each page lists from the start. */
  readonly listedIds: Map<string, string>;
}

/** One of the engine's calls about one resource, data source or configuration. */
export class Operation {
  readonly bridge: Bridge;
  readonly mapping: ObjectMapping;
  readonly context: Context;

  constructor(bridge: Bridge, mapping: ObjectMapping, context: Context) {
    this.bridge = bridge;
    this.mapping = mapping;
    this.context = context;
  }

  readonly onWarning = (warning: Diagnostic): void => {
    this.context.log.warn(describeDiagnostic(withPulumiNames(warning, this.mapping)));
  };

  /** Marks the schema's secrets, and keeps every secret out of what either side prints. */
  protect(properties: Properties): Properties {
    const marked = markSecrets(this.mapping, withoutRecord(properties));
    this.context.conceal(marked);
    // The client joins the lines of a message, after which the host would not know such a secret.
    for (const text of leavesOf(marked).secret) {
      if (text.includes("\n")) this.bridge.terraform.conceal(text);
    }
    return marked;
  }

  toConfig(inputs: Properties, as: "config" | "earlier" = "config"): CtyValue {
    return toTerraform(this.mapping, inputs, { as, readAsset: this.bridge.assets.read });
  }

  /** With the secrets of the schema and of the inputs. The host marks their copies. */
  toOutputs(value: CtyValue, inputs: Properties): Properties {
    const outputs = toPulumi(this.mapping, value, { like: inputs });
    for (const path of findFractions(this.mapping, outputs)) {
      this.context.log.warn(describeDiagnostic(catalogue("fraction-in-integer", path)));
    }
    return outputs;
  }

  /** Waits for the provider, and gives its errors Pulumi's names. */
  async ask<T>(answer: Promise<T>): Promise<T> {
    try {
      return await answer;
    } catch (error) {
      throw this.renamed(error);
    }
  }

  /** Makes a call that may take long: when the engine cancels, the provider is told to stop. */
  async interruptibly<T>(call: () => Promise<T>): Promise<T> {
    const { signal } = this.context;
    const stop = (): void => {
      if (!FOR_ONE_CALL.has(signal.reason?.name)) this.bridge.terraform.stop().catch(() => {});
    };
    signal.throwIfAborted();
    signal.addEventListener("abort", stop);
    return call().finally(() => signal.removeEventListener("abort", stop));
  }

  renamed(error: unknown): unknown {
    // A crash's message holds the provider's last output, line by line.
    if (!isDiagnosticError(error) || error.diagnostics[0]?.code === "tf-client/crashed")
      return error;
    return new DiagnosticError(
      error.diagnostics.map((found) => withPulumiNames(found, this.mapping)),
    );
  }
}
