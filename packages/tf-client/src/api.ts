import type { CtyValue, Schema } from "@corbel/cty";
import type { Diagnostic, Path } from "@corbel/diagnostics";
import type { Capabilities, FunctionSignature, ProviderSchemas } from "./schemas.ts";
import type { Identity, ResourceState, StoredState } from "./state.ts";

/** How `startProvider` runs the binary. */
export interface StartOptions {
  /** The provider's whole environment. The default is this process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /**
   * From an earlier `schemas()` of the same binary. With this, and a `schema` for each member that
   * is used, the provider is not asked for its schemas unless it needs to be.
   */
  readonly cached?: { readonly capabilities: Capabilities; readonly config: Schema };
}

/** Where a call's warnings go. */
export interface WarningOptions {
  /** Takes the provider's warnings. Errors are thrown, except by validation, which returns both. */
  readonly onWarning?: (warning: Diagnostic) => void;
}

/** Options for using one resource type or data source of a provider. */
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

/** A provider whose process this one started. */
export interface StartedProvider extends Provider {
  /**
   * The provider's temporary folder, private to the user. It is removed when the provider ends and,
   * except on Windows, even when this process is killed.
   */
  readonly folder: string;
  ephemeralResource(name: string, options?: MemberOptions): Promise<EphemeralResource>;
  /** Closes all that are open or being opened. `close` does this first. A failure is a warning. */
  closeEphemeralResources(): Promise<void>;
  /** The search for the objects of one type of resource. */
  listResource(name: string, options?: ListResourceOptions): Promise<ListResource>;
}

/** One type of value that lasts only while it is held open, such as a token. */
export interface EphemeralResource {
  readonly name: string;
  readonly schema: Schema;
  validate(config: CtyValue): Promise<readonly Diagnostic[]>;
  /** It is renewed whenever the provider asks, until it is closed. A failed renewal is a warning. */
  open(config: CtyValue): Promise<OpenEphemeral>;
}

/** An ephemeral resource that has been opened. */
export interface OpenEphemeral {
  /** All of it is kept out of errors and warnings. Do not store it. */
  readonly value: CtyValue;
  close(): Promise<void>;
}

/** `schema` is that of the query. */
export interface ListResourceOptions extends MemberOptions {
  /** That of the resource, from an earlier `schemas()` of the same binary. */
  readonly resourceSchema?: Schema;
}

/** The search for one type of resource. */
export interface ListResource {
  readonly name: string;
  /** That of the query. */
  readonly schema: Schema;
  validate(query: CtyValue): Promise<readonly Diagnostic[]>;
  /** Gives each object as the provider finds it. Leaving the loop ends the search. */
  list(query: CtyValue, options?: ListOptions): AsyncIterable<ListedObject>;
}

/** How far one search goes. */
export interface ListOptions {
  /** The most objects to give. The default is all. */
  readonly limit?: number;
  readonly signal?: AbortSignal;
}

/** One object that a search found. */
export interface ListedObject {
  /** What a resource's `import` takes. */
  readonly identity: Identity;
  readonly displayName: string;
  /** In the resource's type, or null if the provider gave none. */
  readonly value: CtyValue;
}

/**
 * One data source of a running provider. `read` throws the provider's errors; `validate` returns
 * them.
 */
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
  plan(config: CtyValue, prior?: ResourceState, options?: PlanOptions): Promise<Plan>;
  /** A replacement destroys first. If the provider reports a failure, this throws an `ApplyError`. */
  apply(plan: Plan, options?: ApplyOptions): Promise<ResourceState>;
  /** If the provider reports a failure, this throws an `ApplyError`. */
  destroy(state: ResourceState, options?: ApplyOptions): Promise<void>;
  /** Gives `undefined` when the object is gone. */
  read(state: ResourceState): Promise<ResourceState | undefined>;
  /**
   * Gives `undefined` when there is no such object. Where the provider returns related objects too,
   * this takes the only one of this type, or else the one with this ID. An identity can stand in
   * for the ID, in the provider's current form.
   */
  import(id: string | Pick<Identity, "json">): Promise<ResourceState | undefined>;
  store(state: ResourceState): StoredState;
  /**
   * Reads what `store` wrote, with this version of the provider or an earlier one. If another type
   * of resource stored it, name that type in `movedFrom`, and the provider converts the state.
   */
  upgrade(stored: StoredState, options?: { readonly movedFrom?: Origin }): Promise<ResourceState>;
}

/** The type of resource that stored a state. */
export interface Origin {
  /** Its provider's address, such as `registry.terraform.io/hashicorp/random`. */
  readonly provider: string;
  readonly name: string;
}

/** What a caller knows of a change, beyond the configuration and the prior state. */
export interface PlanOptions {
  /**
   * Puts the prior values back into a planned value, at the places whose changes are ignored. It is
   * called only for a legacy provider, which may alter even a prior value that it is configured
   * with, as when it hashes a hash.
   */
  readonly restoreIgnored?: (planned: CtyValue) => CtyValue;
  /**
   * Whether the write-only value at a path is the one last applied. The state cannot tell, so
   * without this it forces a replacement whenever the provider lists it.
   */
  readonly isSameWriteOnly?: (path: Path) => boolean;
}

/** What the provider would do to bring a resource to its configuration. Pass it to `apply`. */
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
  /** The resource is built on Terraform's older SDK, which does not tell null from a zero value. */
  readonly legacy?: boolean;
}

/** Sets the time limit of an apply, and what happens when its result departs from the plan. */
export interface ApplyOptions {
  /** Overrides the resource's own limit. A resource that declares no timeouts has none to set. */
  readonly timeoutSeconds?: number;
  /**
   * Takes each path at which the result differs from the plan, as when the provider has normalised
   * a value. With this the apply succeeds; without it, that is an error, as in Terraform.
   */
  readonly onUnplanned?: (path: Path) => void;
}
