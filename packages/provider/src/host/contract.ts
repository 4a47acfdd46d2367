import type { Path } from "@corbel/diagnostics";
import type { Autonaming, Properties, Value } from "@corbel/values";
import type { ComponentResourceOptions } from "@pulumi/pulumi";
import type { PartialState } from "./errors.ts";

type Awaitable<T> = T | Promise<T>;

/**
 * What the host serves: the engine's calls, in terms of values. Whatever implements it can rely on
 * the host to keep secrets out of logs and errors, to mark an output secret where the input at its
 * path is or where it holds a copy of a secret, to refuse unknowns outside a preview, and to keep a
 * replacement from deleting the object that it has just made. A call that is left out answers
 * UNIMPLEMENTED, which for `checkConfig`, `diffConfig` and `diff` makes the engine use its default.
 */
export interface Provider {
  readonly version: string;
  /** The package schema as JSON text. Asked for before `configure`, too. */
  schema(): Awaitable<string>;
  parameterize?(
    request: ParameterizeRequest,
    context: Context,
  ): Awaitable<{ name: string; version: string }>;
  /**
   * The providers of another tool that this one stands for, which `pulumi convert` asks about. `key`
   * names the tool, as `terraform` does. The list is empty for a tool that this one does not know.
   */
  mappings?(key: string): readonly ProviderMapping[];

  checkConfig?(request: CheckRequest, context: Context): Awaitable<CheckResult>;
  diffConfig?(request: DiffRequest, context: Context): Awaitable<DiffResult>;
  /** `config` is as the engine sent it: with the engine's own keys, and maybe JSON-encoded values. */
  configure?(config: Properties, context: Context): Awaitable<void>;

  check?(request: CheckRequest, context: Context): Awaitable<CheckResult>;
  diff?(request: DiffRequest, context: Context): Awaitable<DiffResult>;
  create?(request: CreateRequest, context: Context): Awaitable<CreateResult>;
  /** Refresh, import and `get`. `undefined` means that the resource is gone. */
  read?(request: ReadRequest, context: Context): Awaitable<ReadResult | undefined>;
  update?(request: UpdateRequest, context: Context): Awaitable<UpdateResult>;
  delete?(request: DeleteRequest, context: Context): Awaitable<void>;
  /**
   * Whether a type's `read` only repeats the state, or its `delete` only forgets the resource.
   * Where the two records of a replacement may be one object, the host calls `read`, `delete` and
   * perhaps `create` within the Delete, and must know what they prove.
   */
  lacks?(handler: "read" | "delete", type: string): boolean;

  /** The objects of one type that can be imported. The host does the paging, and may stop early. */
  list?(request: ListRequest, context: Context): AsyncIterable<Listed>;

  invoke?(request: InvokeRequest, context: Context): Awaitable<InvokeResult>;
  /** Runs with `@pulumi/pulumi` set up for this call alone. The host waits for the children. */
  construct?(request: ConstructRequest, context: Context): Awaitable<ConstructResult>;
  /** A method, set up as `construct` is. The receiver is the argument `__self__`. */
  call?(request: InvokeRequest, context: Context): Awaitable<InvokeResult>;
  /** Serves methods in place of `call`. It cannot make resources, and needs no `@pulumi/pulumi`. */
  plainCall?(request: InvokeRequest, context: Context): Awaitable<InvokeResult>;

  /**
   * The run is ending, as usual or by an interrupt, and the calls in flight have been aborted. This
   * has three seconds to give back what was held for the run. It may be called more than once.
   */
  endRun?(): Awaitable<void>;
  /** The plugin is about to exit. */
  close?(): Awaitable<void>;
}

/** What the host gives each call of a provider, besides its request. */
export interface Context {
  /**
   * Aborts on the engine's Cancel and on shutdown, which end every call. It also aborts for this
   * call alone: the reason's `name` is then "TimeoutError" for the resource's timeout, and
   * "AbandonedError" when the client has given the call up.
   */
  readonly signal: AbortSignal;
  readonly log: Logger;
  /**
   * Keeps the secrets within `value` out of logs and errors: for this call and a while after or,
   * from `checkConfig` and `configure`, for good. Those that arrived marked are known already.
   */
  conceal(value: Value): void;
  /**
   * Given to `diff` and `update`. Whether the stored state shows in the clear a copy of a secret,
   * which the host would mark in an update. `outputs` is that state with only the marks that its
   * types and its inputs give: those that the program added must not count as new secrets.
   */
  readonly hasExposedCopy?: (outputs: Properties) => boolean;
  /**
   * Given to `create` and `update`, outside a preview. Says that the object exists, and what to
   * record for it if the call does not succeed: whether it throws, or hangs after `signal` aborts.
   * A later checkpoint, or a thrown `PartialStateError`, takes its place, and `undefined` withdraws it.
   */
  readonly checkpoint?: (resource: PartialState | undefined) => void;
}

/** Messages reach the engine, attached to the resource. `status` is shown and then dropped. */
export type Logger = Readonly<Record<LogLevel, (message: string) => void>>;

/** How the engine shows a message. A `status` is shown only while the operation runs. */
export type LogLevel = "debug" | "info" | "status" | "warn" | "error";

/** How the names of another tool's provider become this one's. */
export interface ProviderMapping {
  /** Its name in that tool. */
  readonly provider: string;
  /** In the form that the tool's converter reads. */
  data(): Awaitable<string>;
}

/** Names the resource that a request is about. */
export interface ResourceRequest {
  readonly urn: string;
  /** The resource's own token, without its parents'. */
  readonly type: string;
  readonly name: string;
}

/**
 * Asks a plugin to serve a package: from a command's arguments, or from the value stored in an SDK.
 */
export type ParameterizeRequest =
  | { readonly args: readonly string[] }
  | { readonly name: string; readonly version: string; readonly value: Uint8Array };

/** Asks to validate a resource's inputs and fill in their defaults, before any other call. */
export interface CheckRequest extends ResourceRequest {
  readonly inputs: Properties;
  /** Empty for a new resource, and for a replacement's second check. */
  readonly oldInputs: Properties;
  readonly randomSeed: Uint8Array;
  readonly autonaming?: Required<Autonaming>;
}

/** One invalid input. An empty path blames the whole request. */
export interface Failure {
  readonly path: Path;
  readonly reason: string;
}

/** The inputs with their defaults filled in. Any failure stops the deployment of the resource. */
export interface CheckResult {
  /** These are stored. */
  readonly inputs: Properties;
  readonly failures?: readonly Failure[];
}

/** Asks how a stored resource differs from the checked inputs that the program now gives it. */
export interface DiffRequest extends ResourceRequest {
  readonly id: string;
  readonly state: Properties;
  /** Absent from old engines. */
  readonly oldInputs?: Properties;
  readonly inputs: Properties;
  /** Property paths, as the user wrote them. Those that do not parse are left out. */
  readonly ignoreChanges: readonly string[];
}

/** One property that differs, and whether that forces a replacement. */
export interface Change {
  /**
   * An empty path says that the resource changed, though no property can be named. No
   * `replaceOnChanges` matches it, so it suits an update that only rewrites the state.
   */
  readonly path: Path;
  readonly kind: "add" | "update" | "delete";
  readonly replace?: boolean;
  /** The engine shows the old value from the old inputs, not from the state. */
  readonly againstInputs?: boolean;
}

/** The changes, from which the engine decides to update, replace or leave a resource. */
export interface DiffResult {
  /** Empty when nothing changed. */
  readonly changes: readonly Change[];
  readonly deleteBeforeReplace?: boolean;
  /** With no `changes`: the provider cannot tell, so the engine compares the inputs itself. */
  readonly unknown?: boolean;
}

/** Asks for a new resource. With `preview`, make nothing and predict its state. */
export interface CreateRequest extends ResourceRequest {
  readonly inputs: Properties;
  readonly preview: boolean;
  /** The user's `customTimeouts` for this operation. */
  readonly timeoutSeconds?: number;
}

/** The ID and the state that the engine records for a resource. */
export interface CreateResult {
  /** May be empty in a preview only. */
  readonly id: string;
  readonly state: Properties;
}

/** A refresh, an import or a `get`. `purposeOfRead` tells which. */
export interface ReadRequest extends ResourceRequest {
  readonly id: string;
  /** Empty on import; on `get`, what the user gave. */
  readonly state: Properties;
  /** Empty or absent on import; on `get`, the same as `state`. */
  readonly inputs?: Properties;
  readonly timeoutSeconds?: number;
}

/** A resource as it was found, in a refresh, an import or a `get`. */
export interface ReadResult extends CreateResult {
  /** Left out, the stored inputs stay. An import needs them. */
  readonly inputs?: Properties;
}

/** Asks to bring a resource to its new inputs in place. With `preview`, change nothing. */
export interface UpdateRequest extends DiffRequest, CreateRequest {}

/** The resource's whole state after an update. Its ID cannot change. */
export interface UpdateResult {
  readonly state: Properties;
}

/** Asks to delete a resource, given what is stored for it. */
export interface DeleteRequest extends ResourceRequest {
  readonly id: string;
  readonly state: Properties;
  readonly oldInputs?: Properties;
  readonly timeoutSeconds?: number;
}

/** A search for the objects of one type of resource. */
export interface ListRequest {
  readonly token: string;
  /** Values for the resource's `listInputs`. None is unknown. */
  readonly query: Properties;
  /** No more than this many are wanted. The host stops there in any case. */
  readonly limit?: number;
}

/** One object that a list found. */
export interface Listed {
  /** What an import takes. */
  readonly id: string;
  /** What people call it, if it has a name. */
  readonly name?: string;
}

/** URNs by top-level property, as the engine listed them beside the values. */
export type DependencyLists = Readonly<Record<string, readonly string[]>>;

/** A call of a function or a method, with its arguments. */
export interface InvokeRequest {
  readonly token: string;
  readonly args: Properties;
  /** Empty for a function. */
  readonly dependencies: DependencyLists;
  readonly preview: boolean;
}

/** What a function or a method returned, or the arguments that it refused. */
export interface InvokeResult {
  /** From a method, dependencies on its nodes reach the caller. */
  readonly result: Properties;
  readonly failures?: readonly Failure[];
}

/** Asks to register a component and its children with the engine. */
export interface ConstructRequest {
  readonly type: string;
  readonly name: string;
  readonly inputs: Properties;
  readonly dependencies: DependencyLists;
  readonly preview: boolean;
  /** Every option that the caller gave, ready for `new ComponentResource`. */
  readonly options: ComponentResourceOptions;
}

/** The URN of the component that was registered, and its outputs. */
export interface ConstructResult {
  readonly urn: string;
  /** Dependencies on its nodes reach the caller. */
  readonly state: Properties;
}
