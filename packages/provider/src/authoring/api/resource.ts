import type { Change, Fields, Infer, InferPartial } from "@corbel/input-types";
import type { CustomResource, CustomResourceOptions } from "@pulumi/pulumi";
import type { Listed } from "../../host/contract.ts";
import type { Args, Outputs } from "./component.ts";
import type {
  Awaitable,
  ConfiguredContext,
  Documentation,
  Member,
  NoFields,
  Optional,
  Returned,
} from "./context.ts";

/** What is stored: the inputs, and the outputs over them. */
export type StateFields<In extends Fields, Out extends Fields> = string extends keyof In
  ? Fields
  : Omit<In, keyof Out> & Out;

export type { Change };

/** An input that a resource's `check` refuses, and why. The user sees both. */
export interface CheckFailure {
  /** A property path, such as `rules[0].port`. */
  readonly property: string;
  readonly reason: string;
}

/** Turns the stored inputs and outputs of one version of a resource into those of the next. */
export type Migration = (state: Record<string, unknown>) => Awaitable<Record<string, unknown>>;

/** Inputs may be given back among the outputs. The first member is for when `In` is a type parameter. */
type AndInputs<Outputs, In extends Fields> = Outputs | (Outputs & InferPartial<In>);

/** `outputs` may be left out when none is required. */
type WithOutputs<Outputs, In extends Fields> =
  Record<never, never> extends Outputs
    ? { readonly outputs?: AndInputs<Outputs, In> }
    : { readonly outputs: AndInputs<Outputs, In> };

/** The inputs that are not also declared as outputs. */
type OnlyInputs<In extends Fields, Out extends Fields> = string extends keyof In
  ? NoFields
  : Omit<In, keyof Out>;

type Readable<Out extends Fields> = {
  [Key in keyof Out as "writeOnly" extends Out[Key]["~flags"] ? never : Key]: Out[Key];
};

/** What `create` returns. Its `outputs` may also hold the `computed()` inputs. */
export type Created<Out extends Fields, In extends Fields = NoFields> = {
  readonly id: string;
} & WithOutputs<Infer<Out>, OnlyInputs<In, Out>>;

/** What `update` returns. */
export interface Updated<Out extends Fields, In extends Fields = NoFields> {
  /** Those that changed. The others stay, and `undefined` removes one. */
  readonly outputs?: AndInputs<Partial<Infer<Out>>, OnlyInputs<In, Out>>;
}

/** A resource that exists, with the outputs that are known so far. */
export interface Checkpoint<Out extends Fields, In extends Fields = NoFields>
  extends Updated<Out, In> {
  readonly id: string;
}

/** What `read` returns for a resource that exists. */
export type Found<In extends Fields, Out extends Fields> = WithOutputs<
  Partial<Infer<Out>> & Infer<Readable<Out>>,
  OnlyInputs<In, Out>
> & {
  /** The id to store, if the one asked for was another spelling of it. */
  readonly id?: string;
  /** The inputs as they are. At any depth, a field left out stays, and `undefined` removes one. */
  readonly inputs?: InferPartial<In>;
};

interface Named {
  /** The resource's name in the user's program. */
  readonly name: string;
  readonly urn: string;
}

interface Existing<In extends Fields, Out extends Fields> extends Named {
  readonly id: string;
  /** The stored inputs and outputs. */
  readonly state: Infer<StateFields<In, Out>>;
  readonly oldInputs: Infer<In>;
}

interface Changing<In extends Fields, Out extends Fields> extends Existing<In, Out> {
  readonly inputs: Infer<In>;
  readonly changes: readonly Change[];
}

/** Declared as a method, so that a resource with typed inputs is still a resource. */
type Decision<Request> = { decide(request: Request): boolean }["decide"];

/** Handlers get known, valid values with no secret wrappers. Only `create` is required. */
export interface ResourceHandlers<
  In extends Fields = Fields,
  Out extends Fields = Fields,
  Shared = ConfiguredContext,
  AutoNamed extends string = string,
  Query extends Fields = Fields,
> {
  /** A string input that, when left out, is the resource's name with a random suffix. */
  readonly autoName?: AutoNamed | { readonly input: AutoNamed; readonly maxLength?: number };
  /** Outputs and `computed()` inputs that no update changes, so that a preview can show them. */
  readonly stable?: readonly NoInfer<(keyof Out | keyof In) & string>[];
  /**
   * For a resource of which the old and the new cannot exist together. A function decides for each
   * replacement, such as by whether the name is among the changes.
   */
  readonly deleteBeforeReplace?:
    | boolean
    | Decision<Pick<Changing<In, Out>, "changes" | "oldInputs">>;
  /** The inputs that the id is made of. Ids are not encrypted, so the check refuses a secret there. */
  readonly idInputs?: readonly NoInfer<keyof In & string>[];
  /**
   * For a service that respells values by rules that you do not know. Have `create` and `update`
   * return the inputs as the service then shows them: while `read` finds those, nothing has drifted.
   */
  readonly respells?: boolean;
  /** Oldest first. Only ever add to the end: the state records how many have been applied. */
  readonly migrations?: readonly Migration[];

  /** Rules that the types cannot state. It runs once the inputs are valid and known. */
  check?(
    request: Shared & Named & { readonly inputs: Infer<In> },
  ): Awaitable<readonly CheckFailure[] | undefined>;

  /**
   * Corrects the changes that Corbel found. An input that a preview cannot know yet has its old value
   * here, and counts as a change whatever this returns.
   */
  diff?(request: Shared & Changing<In, Out>): Awaitable<readonly Change[]>;

  /** Never runs in a preview. */
  create(
    request: Shared &
      Named & {
        readonly inputs: Infer<In>;
        /**
         * Says that the resource now exists. If `create` then fails, Pulumi still records it.
         * `undefined` takes that back, as when the service gives up a task that it had accepted.
         */
        checkpoint(created: Checkpoint<Out, In> | undefined): void;
      },
  ): Returned<Created<Out, In>, Out>;

  /** For refresh, import and `get`. `undefined` says that the resource is gone. */
  read?(
    request: Shared &
      Named & {
        readonly id: string;
        /** Set on a refresh, and on a `get` that is given the whole state. */
        readonly state: Infer<StateFields<In, Out>> | undefined;
        /** The stored inputs. Set on a refresh only. */
        readonly oldInputs?: Infer<In> | undefined;
        /** What the program passed to `get`, beside the id. */
        readonly given?: Partial<Infer<StateFields<In, Out>>> | undefined;
      },
  ): Returned<Found<In, Out> | undefined, In>;

  /** Without this, every change replaces the resource. */
  update?(
    request: Shared &
      Changing<In, Out> & {
        /** An earlier create or update failed after its `checkpoint`, and this one is to finish it. */
        readonly incomplete?: boolean;
        /** If `update` then fails, Pulumi still records these outputs. */
        checkpoint(updated: Updated<Out, In>): void;
      },
  ): Returned<Optional<Updated<Out, In>>, Out>;

  /** Without this, deleting only forgets the resource. */
  delete?(request: Shared & Existing<In, Out>): Awaitable<unknown>;

  /** The objects that could be imported, always in one order. A generator is read only as far as needed. */
  list?(
    request: Shared & { readonly query: Infer<Query> },
  ): Awaitable<Iterable<Listed> | AsyncIterable<Listed>>;
}

/** Defines a resource, for a package's `resource`: its fields, documentation and handlers. */
export interface ResourceOptions<
  In extends Fields,
  Out extends Fields,
  Shared,
  AutoNamed extends string,
  Query extends Fields = Fields,
> extends Documentation,
    ResourceHandlers<In, Out, Shared, AutoNamed, Query> {
  readonly inputs: In;
  /** What the handlers add. Every input is an output already. */
  readonly outputs?: Out;
  /** The fields of the `query` that `list` gets. */
  readonly listInputs?: Query;
  /** The resource's earlier names. */
  readonly aliases?: readonly string[];
}

export type WithOptional<T, Key> = Omit<T, Key & keyof T> & Partial<Pick<T, Key & keyof T>>;

/** Inside a component, `new` on this makes a child. */
export interface ResourceClass<In extends Fields, Out extends Fields, AutoNamed = never>
  extends Member {
  new (
    name: string,
    args: WithOptional<Args<In>, AutoNamed>,
    options?: CustomResourceOptions,
  ): CustomResource & Outputs<StateFields<In, Out>>;
  /** Only for the compiler. */
  readonly "~types"?: { inputs: In; outputs: Out; autoNamed: AutoNamed };
}
