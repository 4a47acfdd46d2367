import type { Path } from "@corbel/diagnostics";
import type { Fields, Infer } from "@corbel/input-types";
import type { CustomResource, CustomResourceOptions } from "@pulumi/pulumi";
import type { Args, Outputs } from "./component.ts";
import type {
  Awaitable,
  ConfiguredContext,
  Documentation,
  Member,
  Optional,
  Returned,
} from "./context.ts";

/** What is stored: the inputs, and the outputs over them. */
export type StateFields<In extends Fields, Out extends Fields> = string extends keyof In
  ? Fields
  : Omit<In, keyof Out> & Out;

/** One difference between the old inputs and the new. */
export interface Change {
  readonly path: Path;
  readonly kind: "add" | "update" | "delete";
  readonly replace: boolean;
}

export interface CheckFailure {
  /** A property path, such as `rules[0].port`. */
  readonly property: string;
  readonly reason: string;
}

/** Turns the stored inputs and outputs of one version of a resource into those of the next. */
export type Migration = (state: Record<string, unknown>) => Awaitable<Record<string, unknown>>;

type WithOutputs<Out extends Fields> =
  Record<never, never> extends Infer<Out>
    ? { readonly outputs?: Infer<Out> }
    : { readonly outputs: Infer<Out> };

export type Created<Out extends Fields> = { readonly id: string } & WithOutputs<Out>;

export interface Updated<Out extends Fields> {
  /** Those that changed. The others stay, and `undefined` removes one. */
  readonly outputs?: Partial<Infer<Out>>;
}

export type Found<In extends Fields, Out extends Fields> = WithOutputs<Out> & {
  /** The id to store, if the one asked for was another spelling of it. */
  readonly id?: string;
  /** The inputs as they now are. Those left out stay as stored, and `undefined` removes one. */
  readonly inputs?: Partial<Infer<In>>;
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

/** Handlers get known, valid values with no secret wrappers. Only `create` is required. */
export interface ResourceHandlers<
  In extends Fields = Fields,
  Out extends Fields = Fields,
  Shared = ConfiguredContext,
  AutoNamed extends string = string,
> {
  /** A string input that, when left out, is the resource's name with a random suffix. */
  readonly autoName?: AutoNamed | { readonly input: AutoNamed; readonly maxLength?: number };
  /** Outputs that no update changes, so that a preview can show them. */
  readonly stable?: readonly NoInfer<keyof Out & string>[];
  /** For a resource of which the old and the new cannot exist together. */
  readonly deleteBeforeReplace?: boolean;
  /** Oldest first. Only ever add to the end: the state records how many have been applied. */
  readonly migrations?: readonly Migration[];

  /** Rules that the types cannot state. It runs once the inputs are valid and known. */
  check?(
    request: Shared & Named & { readonly inputs: Infer<In> },
  ): Awaitable<readonly CheckFailure[] | undefined>;

  /** Corrects the changes that Corbel found. It runs once the inputs are known. */
  diff?(request: Shared & Changing<In, Out>): Awaitable<readonly Change[]>;

  /** Never runs in a preview. */
  create(
    request: Shared &
      Named & {
        readonly inputs: Infer<In>;
        /** Says that the resource now exists. If `create` then fails, Pulumi still records it. */
        checkpoint(created: Created<Out>): void;
      },
  ): Returned<Created<Out>, Out>;

  /** For refresh, import and `get`. `undefined` says that the resource is gone. */
  read?(
    request: Shared &
      Named & {
        readonly id: string;
        /** Set on a refresh only. */
        readonly state: Infer<StateFields<In, Out>> | undefined;
      },
  ): Returned<Found<In, Out> | undefined, In>;

  /** Without this, every change replaces the resource. */
  update?(
    request: Shared &
      Changing<In, Out> & {
        /** If `update` then fails, Pulumi still records these outputs. */
        checkpoint(updated: Updated<Out>): void;
      },
  ): Returned<Optional<Updated<Out>>, Out>;

  /** Without this, deleting only forgets the resource. */
  delete?(request: Shared & Existing<In, Out>): Awaitable<unknown>;
}

export interface ResourceOptions<
  In extends Fields,
  Out extends Fields,
  Shared,
  AutoNamed extends string,
> extends Documentation,
    ResourceHandlers<In, Out, Shared, AutoNamed> {
  readonly inputs: In;
  /** What the handlers add. Every input is an output already. */
  readonly outputs?: Out;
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
