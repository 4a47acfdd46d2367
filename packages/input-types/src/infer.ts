import type { Archive, Asset, ResourceReference } from "@corbel/values";
import type {
  ArrayShape,
  Descriptor,
  EnumShape,
  Fields,
  LiteralShape,
  MapShape,
  ObjectShape,
  RefShape,
  ResourceShape,
  Scalar,
  Shape,
  UnionShape,
} from "./descriptor.ts";

/**
 * The static types that a runtime has for what is not plain data. Extend it, and write each in
 * terms of `this["of"]`.
 * @example
 * interface Lazy extends PlainRuntime { readonly output: Promise<this["of"]> }
 */
export interface Runtime {
  /** The value that an Output holds, or the type given to `t.resource`. */
  readonly of: unknown;
  readonly output: unknown;
  readonly asset: unknown;
  readonly archive: unknown;
  readonly resource: unknown;
}

/** Assets, archives and references as `@corbel/values` has them. */
export interface PlainRuntime extends Runtime {
  readonly asset: Asset;
  readonly archive: Archive;
  readonly resource: ResourceReference;
}

interface NoOutputs extends PlainRuntime {
  readonly output: never;
}

/** The known value of a descriptor or of fields, with its defaults filled in. */
export type Infer<X extends Descriptor | Fields, R extends Runtime = PlainRuntime> = Static<
  X,
  R,
  "known"
>;

/** What `copyTo` gives: as `Infer`, but every level that is not plain may be an Output. */
export type InferArgs<X extends Descriptor | Fields, R extends Runtime> = Static<X, R, "args">;

/** What a caller may give: as `InferArgs`, but fields with defaults may be left out. */
export type InferInput<X extends Descriptor | Fields, R extends Runtime = NoOutputs> = Static<
  X,
  R,
  "input"
>;

/** What a service may report: as `Infer`, but any field of any object may be left out. */
export type InferPartial<X extends Descriptor | Fields> = Static<X, PlainRuntime, "partial">;

type Mode = "known" | "args" | "input" | "partial";

type Static<X, R extends Runtime, M extends Mode> = X extends Descriptor
  ? OfType<X, R, M>
  : OfFields<X, R, M>;

type Apply<R extends Runtime, Key extends keyof Runtime, Of> = (R & { readonly of: Of })[Key];

type Lazy<Defined> = { readonly "~lazy": () => Defined };

type FlagsOf<D> =
  | (D extends { readonly "~flags"?: infer Flags } ? Flags : never)
  | (D extends { readonly shape: Lazy<infer Defined> } ? FlagsOf<Defined> : never);

type Has<D, Flag> = [Extract<FlagsOf<D>, Flag>] extends [never] ? false : true;

/** `Absent` is `undefined` in an optional field, where an Output too may turn out to hold nothing. */
type OfType<D, R extends Runtime, M extends Mode, Absent = never> = D extends {
  readonly shape: infer S;
}
  ? Shape extends S
    ? unknown
    :
        | OfShape<S, R, M>
        | Absent
        | (M extends "known" | "partial"
            ? never
            : Has<D, "plain"> extends true
              ? never
              : Apply<R, "output", OfShape<S, R, M extends "input" ? M : "known"> | Absent>)
  : never;

interface Simple<R extends Runtime> {
  string: string;
  boolean: boolean;
  integer: number;
  number: number;
  any: unknown;
  json: unknown;
  asset: R["asset"] | R["archive"];
  archive: R["archive"];
}

type OfShape<S, R extends Runtime, M extends Mode> = [S] extends [Lazy<infer Defined>]
  ? OfMember<Defined, R, M>
  : OfKind<S, R, M>;

type OfKind<S, R extends Runtime, M extends Mode> = S extends {
  readonly kind: infer Kind extends keyof Simple<R>;
}
  ? Simple<R>[Kind]
  : S extends LiteralShape<infer Value> | EnumShape<infer Value>
    ? Value
    : S extends ArrayShape<infer Element>
      ? OfType<Element, R, M>[]
      : S extends MapShape<infer Element>
        ? { [key: string]: OfType<Element, R, M> }
        : S extends ObjectShape<infer Members>
          ? OfFields<Members, R, M>
          : S extends UnionShape<infer Member>
            ? OfMember<Member, R, M>
            : S extends ResourceShape<infer Instance>
              ? Apply<R, "resource", Instance>
              : S extends RefShape<infer Value>
                ? M extends "known" | "partial"
                  ? Value
                  : Beneath<Value, R>
                : never;

/** The union itself says whether its level may be an Output. */
type OfMember<D, R extends Runtime, M extends Mode> = D extends { readonly shape: infer S }
  ? OfShape<S, R, M>
  : never;

/** A type that is known only by name may hold an Output at every level. */
type Beneath<T, R extends Runtime> = T extends Scalar | null | undefined
  ? T
  : T extends readonly (infer Element)[]
    ? (Beneath<Element, R> | Apply<R, "output", Element>)[]
    : T extends object
      ? { [K in keyof T]: Beneath<T[K], R> | Apply<R, "output", T[K]> }
      : T;

type IsOptional<D, M extends Mode> = M extends "input"
  ? Has<D, "optional" | "default" | "env">
  : M extends "partial"
    ? true
    : Has<D, "default"> extends true
      ? false
      : Has<D, "optional">;

type OfFields<F, R extends Runtime, M extends Mode> = Flat<
  {
    -readonly [K in keyof F as IsOptional<F[K], M> extends true ? never : K]: OfType<F[K], R, M>;
  } & {
    -readonly [K in keyof F as IsOptional<F[K], M> extends true ? K : never]?: OfType<
      F[K],
      R,
      M,
      undefined
    >;
  }
>;

type Flat<T> = { [K in keyof T]: T[K] } & {};
