import type { CtyValue, Schema } from "@corbel/cty";
import type { Diagnostic, Path } from "@corbel/diagnostics";
import type { Capabilities, FunctionSignature, ProviderSchemas } from "./schemas.ts";
import type { ResourceState, StoredState } from "./state.ts";

export interface StartOptions {
  /** The provider's whole environment. The default is this process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /**
   * From an earlier `schemas()` of the same binary. With this, and a `schema` for each member that
   * is used, the provider is not asked for its schemas unless it needs to be.
   */
  readonly cached?: { readonly capabilities: Capabilities; readonly config: Schema };
}

export interface WarningOptions {
  /** Takes the provider's warnings. Errors are thrown, except by validation, which returns both. */
  readonly onWarning?: (warning: Diagnostic) => void;
}

export interface MemberOptions extends WarningOptions {
  /** From an earlier `schemas()` of the same binary. */
  readonly schema?: Schema;
}

/**
 * A running provider. A configuration may be any value that converts to its schema, as with
 * `convertConfig`. Bad input and the provider's errors are thrown as a `DiagnosticError`.
 */
export interface Provider {
  readonly protocol: 5 | 6;
  readonly pid: number;
  schemas(): Promise<ProviderSchemas>;
  validateConfig(config: CtyValue): Promise<readonly Diagnostic[]>;
  /** Call this once, before anything is planned or read. */
  configure(config: CtyValue, options?: WarningOptions): Promise<void>;
  resource(name: string, options?: MemberOptions): Promise<Resource>;
  dataSource(name: string, options?: MemberOptions): Promise<DataSource>;
  /** An error's path starts with the index of the argument at fault. */
  callFunction(
    name: string,
    args: readonly CtyValue[],
    options?: { readonly signature?: FunctionSignature },
  ): Promise<CtyValue>;
  /** Keeps a secret out of errors and warnings. Sensitive attributes need no such call. */
  conceal(secret: string): void;
  /** Asks the provider to wind up its running calls, which then answer as usual. */
  stop(): Promise<void>;
  /** Ends the process. */
  close(): Promise<void>;
}

export interface DataSource {
  readonly name: string;
  readonly schema: Schema;
  validate(config: CtyValue): Promise<readonly Diagnostic[]>;
  read(config: CtyValue): Promise<CtyValue>;
}

/** One type of resource. */
export interface Resource {
  readonly name: string;
  readonly schema: Schema;
  validate(config: CtyValue): Promise<readonly Diagnostic[]>;
  /** Changes nothing. The configuration may hold unknowns, but such a plan cannot be applied. */
  plan(config: CtyValue, prior?: ResourceState): Promise<Plan>;
  /** A replacement destroys first. If the provider reports a failure, this throws an `ApplyError`. */
  apply(plan: Plan, options?: ApplyOptions): Promise<ResourceState>;
  /** If the provider reports a failure, this throws an `ApplyError`. */
  destroy(state: ResourceState, options?: ApplyOptions): Promise<void>;
  /** Gives `undefined` when the object is gone. */
  read(state: ResourceState): Promise<ResourceState | undefined>;
  /** Gives `undefined` when there is no such object. */
  import(id: string): Promise<ResourceState | undefined>;
  store(state: ResourceState): StoredState;
  /** Reads what `store` wrote, with this version of the provider or an earlier one. */
  upgrade(stored: StoredState): Promise<ResourceState>;
}

export interface Plan {
  readonly action: "none" | "create" | "update" | "replace";
  /** In the resource's exact type. */
  readonly config: CtyValue;
  readonly prior?: ResourceState;
  /** The state to come, with unknowns where only the apply can tell. */
  readonly planned: ResourceState;
  /** What was planned against the prior state. It differs from `planned` only in a replacement. */
  readonly inPlace: CtyValue;
  /** The changes that force a replacement. */
  readonly replacePaths: readonly Path[];
}

export interface ApplyOptions {
  /** Overrides the resource's own limit. A resource that declares no timeouts has none to set. */
  readonly timeoutSeconds?: number;
}
