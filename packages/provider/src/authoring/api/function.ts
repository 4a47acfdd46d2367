import type { Fields, Infer } from "@corbel/input-types";
import type { ConfiguredContext, Documentation, Member, Optional, Returned } from "./context.ts";

/** The code of a function. */
export interface FunctionHandlers<
  In extends Fields = Fields,
  Result = unknown,
  Shared = ConfiguredContext,
> {
  /** Runs in previews too, so it should change nothing. */
  invoke(
    request: Shared & { readonly inputs: Infer<In>; readonly preview: boolean },
  ): Returned<Optional<Result>, In>;
}

/** Defines a function of a package: its fields, documentation and code. */
export interface FunctionOptions<In extends Fields, Out extends Fields, Shared>
  extends Documentation,
    FunctionHandlers<In, Infer<Out>, Shared> {
  readonly inputs?: In;
  readonly outputs?: Out;
}

/** A function that has been defined, to be listed among the provider's members. */
export interface ProviderFunction<In extends Fields, Out extends Fields> extends Member {
  /** Only for the compiler. */
  readonly "~types"?: { inputs: In; outputs: Out };
}
