import type { Fields, Infer } from "@corbel/input-types";
import type { Logger } from "../../host/contract.ts";

export type Awaitable<T> = T | Promise<T>;

/** A result that may be left out when it has no required member. */
// biome-ignore lint/suspicious/noConfusingVoidType: a handler without `return` gives void
export type Optional<T> = Record<never, never> extends T ? T | void : T;

/**
 * `Awaitable<T>`, for a `T` that is made from the fields `From`. While the compiler is still
 * inferring those, the first branch stops it from widening an enum's `"pro"` to `string`.
 */
export type Returned<T, From> = [From] extends [never] ? Awaitable<Literals> : Awaitable<T>;

type Literals = "" | 0 | true | readonly Literals[] | { readonly [key: string]: Literals };

/** The fields of a member that declares none. */
export type NoFields = Record<never, never>;

/** What every handler gets. */
export interface Context {
  /** Aborts when the user cancels, or the resource's timeout passes. */
  readonly signal: AbortSignal;
  /** Messages appear in Pulumi's output, with secrets taken out. */
  readonly log: Logger;
}

/** What the handlers of resources and functions get. */
export interface ConfiguredContext<Config extends Fields = Fields, Client = unknown>
  extends Context {
  readonly config: Infer<Config>;
  /** What the package's `configure` returned. */
  readonly client: Client;
}

export interface Documentation {
  /** Markdown, for the SDKs. */
  readonly description?: string;
  readonly deprecationMessage?: string;
}

/** The life of what the handlers share, such as an API client. */
export interface ClientHandlers<Config extends Fields, Client> {
  /** Runs once, before any other handler. They get its result as `client`. */
  configure?(request: Context & { readonly config: Infer<Config> }): Awaitable<Client>;
  /** Runs before the plugin exits. */
  close?(request: { readonly client: Client }): Awaitable<void>;
}

/** A resource, component, method or function, to be listed in `provider([...])`. */
export interface Member {
  readonly token: string;
}
