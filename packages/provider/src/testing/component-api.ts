import type { Fields, Infer } from "@corbel/input-types";
import type { Properties } from "@corbel/values";
import type { Method } from "../authoring/api/component.ts";
import type { Awaitable } from "../authoring/api/context.ts";
import type { Given, Shown } from "./given.ts";

/** A resource that a component registered. */
export interface Child {
  readonly type: string;
  readonly name: string;
  /** As the engine would get them, with `secret(…)` and `unknown()` in their places. */
  readonly inputs: Properties;
  /** The URNs that it waits for. */
  readonly dependencies: readonly string[];
}

/** The deployment in which a test constructs a component, and the mocks for what it uses. */
export interface ConstructOptions {
  /** By default, `test`. */
  readonly name?: string;
  readonly preview?: boolean;
  /** What `pulumi.Config` reads, by `namespace:key`. The project is `test`. */
  readonly stackConfig?: Readonly<Record<string, string>>;
  /** URNs by input, as an engine lists them beside the values. */
  readonly dependencies?: Readonly<Record<string, readonly string[]>>;
  /**
   * Gives a child's outputs. Where it gives none, this provider's own resources really run, and
   * other packages' repeat their inputs.
   */
  mockResource?(child: Child): Awaitable<object | undefined>;
  /** Gives the result of a function that the component invokes. */
  mockFunction?(call: {
    readonly token: string;
    readonly inputs: Readonly<Record<string, unknown>>;
  }): Awaitable<object | undefined>;
}

/** A component that a test has constructed: its outputs, its children and its methods. */
export interface TestComponent<Outputs> extends Shown<Outputs> {
  readonly children: readonly Child[];
  call<In extends Fields = Fields, Out extends Fields = Fields>(
    method: Method<In, Out> | string,
    inputs: Given<In>,
  ): Promise<Shown<Infer<Out>>>;
  /** Deletes the children that really ran. */
  destroy(): Promise<void>;
}
