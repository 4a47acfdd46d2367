import type { CtyValue } from "@corbel/cty";
import {
  type Diagnostic,
  DiagnosticError,
  describeDiagnostic,
  isDiagnosticError,
} from "@corbel/diagnostics";
import type { Context } from "@corbel/provider/host";
import type { Provider } from "@corbel/tf-client";
import {
  markSecrets,
  type ObjectMapping,
  toInputs,
  toPulumi,
  toTerraform,
} from "@corbel/tf-values";
import type { Properties } from "@corbel/values";
import type { Assets } from "./assets.ts";
import { withPulumiNames } from "./messages.ts";
import { leavesOf, markCopies } from "./secrets.ts";
import { withoutRecord } from "./stored-state.ts";

/** What lasts for the life of the plugin. */
export interface Bridge {
  readonly terraform: Provider;
  readonly assets: Assets;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The provider's settings, once it is configured. */
  config: Properties;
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
    for (const text of leavesOf(marked).secret) this.bridge.terraform.conceal(text);
    return marked;
  }

  toConfig(inputs: Properties, as: "config" | "state" = "config"): CtyValue {
    return toTerraform(this.mapping, inputs, { as, readAsset: this.bridge.assets.read });
  }

  /** `earlier` is the stored state: an output may still hold a secret that the inputs no longer do. */
  toOutputs(value: CtyValue, inputs: Properties, earlier: Properties = {}): Properties {
    const outputs = toPulumi(this.mapping, value, { like: inputs });
    return markCopies(outputs, inputs, [this.bridge.config, withoutRecord(earlier)]);
  }

  /** The inputs for a state that was read. They are stored too, so they hide what `outputs` hide. */
  toInputs(value: CtyValue, outputs: Properties, oldInputs: Properties | undefined): Properties {
    const inputs = toInputs(this.mapping, value, oldInputs);
    return markCopies(inputs, oldInputs ?? {}, [this.bridge.config, withoutRecord(outputs)]);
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
      // Stopping ends every call. A timeout is for one resource, and the provider was given it.
      if (signal.reason?.name !== "TimeoutError") this.bridge.terraform.stop().catch(() => {});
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
