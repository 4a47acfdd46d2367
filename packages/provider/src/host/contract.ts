import type { Path } from "@corbel/diagnostics";
import type { Properties, Value } from "@corbel/values";
import type { ComponentResourceOptions } from "@pulumi/pulumi";

type Awaitable<T> = T | Promise<T>;

/**
 * What the host serves: the engine's calls, in terms of values. Whatever implements it can rely on
 * the host to keep secrets out of logs and errors, to mark an output secret where the input at its
 * path is, and to refuse unknowns outside a preview. A call that is left out answers UNIMPLEMENTED,
 * which for `checkConfig`, `diffConfig` and `diff` makes the engine use its own default.
 */
export interface Provider {
  readonly version: string;
  /** The package schema as JSON text. Asked for before `configure`, too. */
  schema(): Awaitable<string>;
  parameterize?(
    request: ParameterizeRequest,
    context: Context,
  ): Awaitable<{ name: string; version: string }>;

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

  invoke?(request: InvokeRequest, context: Context): Awaitable<InvokeResult>;
  /** Runs with `@pulumi/pulumi` set up for this call alone. The host waits for the children. */
  construct?(request: ConstructRequest, context: Context): Awaitable<ConstructResult>;
  /** A method, set up as `construct` is. The receiver is the argument `__self__`. */
  call?(request: InvokeRequest, context: Context): Awaitable<InvokeResult>;

  /** The plugin is about to exit. */
  close?(): Awaitable<void>;
}

export interface Context {
  /** Aborts on the engine's Cancel, on the resource's timeout and on shutdown. */
  readonly signal: AbortSignal;
  readonly log: Logger;
  /**
   * Keeps the secrets within `value` out of logs and errors: for this call or, from `checkConfig`
   * and `configure`, for good. Those that arrived marked are known already.
   */
  conceal(value: Value): void;
}

/** Messages reach the engine, attached to the resource. `status` is shown and then dropped. */
export type Logger = Readonly<Record<LogLevel, (message: string) => void>>;

export type LogLevel = "debug" | "info" | "status" | "warn" | "error";

export interface ResourceRequest {
  readonly urn: string;
  /** The resource's own token, without its parents'. */
  readonly type: string;
  readonly name: string;
}

export type ParameterizeRequest =
  | { readonly args: readonly string[] }
  | { readonly name: string; readonly version: string; readonly value: Uint8Array };

export interface CheckRequest extends ResourceRequest {
  readonly inputs: Properties;
  /** Empty for a new resource, and for a replacement's second check. */
  readonly oldInputs: Properties;
  readonly randomSeed: Uint8Array;
  readonly autonaming?: {
    readonly mode: "propose" | "enforce" | "disable";
    readonly proposedName: string;
  };
}

/** One invalid input. An empty path blames the whole request. */
export interface Failure {
  readonly path: Path;
  readonly reason: string;
}

export interface CheckResult {
  /** These are stored. */
  readonly inputs: Properties;
  readonly failures?: readonly Failure[];
}

export interface DiffRequest extends ResourceRequest {
  readonly id: string;
  readonly state: Properties;
  /** Absent from old engines. */
  readonly oldInputs?: Properties;
  readonly inputs: Properties;
  /** Property paths, as the user wrote them. */
  readonly ignoreChanges: readonly string[];
}

export interface Change {
  /** An empty path says that the resource changed, though no property can be named. */
  readonly path: Path;
  readonly kind: "add" | "update" | "delete";
  readonly replace?: boolean;
  /** The engine shows the old value from the old inputs, not from the state. */
  readonly againstInputs?: boolean;
}

export interface DiffResult {
  /** Empty when nothing changed. */
  readonly changes: readonly Change[];
  readonly deleteBeforeReplace?: boolean;
}

export interface CreateRequest extends ResourceRequest {
  readonly inputs: Properties;
  readonly preview: boolean;
  /** The user's `customTimeouts` for this operation. */
  readonly timeoutSeconds?: number;
}

export interface CreateResult {
  /** May be empty in a preview only. */
  readonly id: string;
  readonly state: Properties;
}

export interface ReadRequest extends ResourceRequest {
  readonly id: string;
  /** Empty on import; on `get`, what the user gave. */
  readonly state: Properties;
  /** Empty or absent on import and `get`. */
  readonly inputs?: Properties;
  readonly timeoutSeconds?: number;
}

export interface ReadResult extends CreateResult {
  /** Left out, the stored inputs stay. An import needs them. */
  readonly inputs?: Properties;
}

export interface UpdateRequest extends DiffRequest, CreateRequest {}

export interface UpdateResult {
  readonly state: Properties;
}

export interface DeleteRequest extends ResourceRequest {
  readonly id: string;
  readonly state: Properties;
  readonly oldInputs?: Properties;
  readonly timeoutSeconds?: number;
}

/** URNs by top-level property, as the engine listed them beside the values. */
export type DependencyLists = Readonly<Record<string, readonly string[]>>;

export interface InvokeRequest {
  readonly token: string;
  readonly args: Properties;
  /** Empty for a function. */
  readonly dependencies: DependencyLists;
  readonly preview: boolean;
}

export interface InvokeResult {
  /** From a method, dependencies on its nodes reach the caller. */
  readonly result: Properties;
  readonly failures?: readonly Failure[];
}

export interface ConstructRequest {
  readonly type: string;
  readonly name: string;
  readonly inputs: Properties;
  readonly dependencies: DependencyLists;
  readonly preview: boolean;
  /** Every option that the caller gave, ready for `new ComponentResource`. */
  readonly options: ComponentResourceOptions;
}

export interface ConstructResult {
  readonly urn: string;
  /** Dependencies on its nodes reach the caller. */
  readonly state: Properties;
}
