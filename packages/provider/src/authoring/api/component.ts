import type { Fields, Infer, InferArgs, InferInput, Runtime } from "@corbel/input-types";
import type * as pulumi from "@pulumi/pulumi";
import type { Context, Documentation, Member, NoFields, Optional, Returned } from "./context.ts";
import type { Returning, UndeclaredResult } from "./exact.ts";

interface PulumiRuntime extends Runtime {
  readonly asset: pulumi.asset.Asset;
  readonly archive: pulumi.asset.Archive;
  readonly resource: unknown extends this["of"] ? pulumi.Resource : this["of"];
}

interface Receiving extends PulumiRuntime {
  readonly output: pulumi.Output<this["of"]>;
}

interface Giving extends PulumiRuntime {
  readonly output: pulumi.OutputInstance<this["of"]> | Promise<this["of"]>;
}

/** What a component gets: plain values, with Outputs only where a value needs one. */
export type Inputs<F extends Fields> = InferArgs<F, Receiving>;

/** What a constructor takes, and a component returns. */
export type Args<F extends Fields> = InferInput<F, Giving>;

/** The outputs that an instance of a component has: an Output for each field. */
export type Outputs<F extends Fields> = OutputsOf<Infer<F, Receiving>>;

type OutputsOf<T> = { readonly [K in keyof T & string]: pulumi.Output<T[K]> };

/** What the code of components and methods gets. */
export interface ComponentContext<Config extends Fields = Fields, Client = unknown>
  extends Context {
  /** The `@pulumi/pulumi` module. Importing it instead would slow the plugin's start. */
  readonly pulumi: typeof pulumi;
  /** The provider's config, in which a secret is an Output. */
  readonly config: Inputs<Config>;
  /** What the package's `configure` returned. */
  readonly client: Client;
  readonly preview: boolean;
}

/** The code of a component. */
export interface ComponentHandlers<
  In extends Fields = Fields,
  Out extends Fields = Fields,
  Shared = ComponentContext,
> {
  /** Makes the children, each with `{ parent: self }`, and returns the outputs. */
  construct(
    request: Shared & {
      readonly name: string;
      readonly inputs: Inputs<In>;
      readonly self: pulumi.ComponentResource;
      /** The resource options that the caller gave. `self` has them already. */
      readonly options: pulumi.ComponentResourceOptions;
    },
  ): Returned<Optional<Args<Out>>, Out>;
}

/** Defines a component, for a package's `component`: its fields, documentation and code. */
export interface ComponentOptions<In extends Fields, Out extends Fields, Shared>
  extends Documentation,
    ComponentHandlers<In, Out, Shared> {
  readonly inputs?: In;
  readonly outputs?: Out;
  /** The component's earlier names. */
  readonly aliases?: readonly string[];
}

/**
 * The code of a component's method. `call` gets the component as `self`, and returns the result.
 */
export interface MethodHandlers<
  In extends Fields = Fields,
  Result = unknown,
  Shared = ComponentContext,
  Self = pulumi.Resource & Readonly<Record<string, pulumi.Output<unknown>>>,
> {
  call(
    request: Shared & { readonly self: Self; readonly inputs: Inputs<In> },
  ): Returned<Optional<Result>, In>;
}

/** Defines a component's method: its fields, documentation and code. */
export interface MethodOptions<In extends Fields, Out extends Fields, Shared, Self>
  extends Documentation,
    MethodHandlers<In, Args<Out>, Shared, Self> {
  readonly inputs?: In;
  readonly outputs?: Out;
}

/** A method that has been defined. Tests pass it to `call`, which takes its types from it. */
export interface Method<In extends Fields, Out extends Fields> extends Member {
  /** Only for the compiler. */
  readonly "~types"?: { inputs: In; outputs: Out };
}

/** Inside another component, `new` on this makes a child. */
export interface ComponentClass<In extends Fields, Out extends Fields, Shared = unknown>
  extends Member {
  new (
    name: string,
    args: Args<In>,
    options?: pulumi.ComponentResourceOptions,
  ): pulumi.ComponentResource & Outputs<Out>;
  /** Defines a method. List it in `provider([...])` beside the component. */
  method<
    MethodIn extends Fields = NoFields,
    MethodOut extends Fields = NoFields,
    Handler = unknown,
  >(
    name: string,
    options: MethodOptions<MethodIn, MethodOut, Shared, pulumi.ComponentResource & Outputs<Out>> &
      Returning<
        "call",
        Handler,
        UndeclaredResult<
          Handler,
          MethodHandlers<
            MethodIn,
            Args<MethodOut>,
            Shared,
            pulumi.ComponentResource & Outputs<Out>
          >["call"],
          MethodOut
        >
      >,
  ): Method<MethodIn, MethodOut>;
  /** Only for the compiler. */
  readonly "~types"?: { inputs: In; outputs: Out };
}
