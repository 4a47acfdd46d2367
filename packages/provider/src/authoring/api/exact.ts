// TypeScript lets a function return more members than its type declares, and Corbel refuses those
// at run time. So each handler's own return type is inferred too, and searched for them.
import type { Fields } from "@corbel/input-types";

/**
 * The paths of the members of `Given` that neither `F` nor `Others` declares, or declares with another
 * type. It looks at the fields only for a key that it must, since the compiler could decide nothing
 * in an author's helper where they are a type parameter.
 */
type Undeclared<Given, F, Others = unknown, Depth extends unknown[] = []> = Given extends Opaque
  ? never
  : Given extends object
    ? {
        [Key in NamedKeys<Given>]: [NonNullable<Given[Key]>] extends [never]
          ? never
          : Key extends keyof F
            ? `${Key}${Within<Given[Key], F[Key], [...Depth, 0]>}`
            : Key extends keyof Others
              ? `${Key}${Within<Given[Key], Others[Key], [...Depth, 0]>}`
              : Key;
      }[NamedKeys<Given>]
    : never;

/** Outputs and promises, whose members are not those of the value in them. */
type Opaque = { apply: unknown } | PromiseLike<unknown>;

type NamedKeys<T> = string extends keyof T ? never : keyof T & string;

/**
 * The rest of each path at which a value departs from its type. The search ends ten levels down,
 * within the compiler's own limit. A `t.lazy` counts double, since its paths multiply.
 */
type Within<Given, Type, Depth extends unknown[]> = "10" extends keyof Depth
  ? never
  : Type extends { readonly shape: infer Shape }
    ? [Shape] extends [{ readonly "~lazy": () => infer Defined }]
      ? Within<Given, Defined, [...Depth, 0, 0]>
      : [Shape] extends [{ readonly kind: "literal"; readonly value: infer Value }]
        ? Value extends Given
          ? never
          : Misfit<Given, Value>
        : WithinShape<Given, Shape, Depth>
    : never;

type WithinShape<Given, Shape, Depth extends unknown[]> = Given extends Opaque | null | undefined
  ? never
  : [Shape] extends [{ readonly fields: infer F extends Fields }]
    ? Misfit<Given, object> | `.${Undeclared<Given, F, unknown, Depth>}`
    : [Shape] extends [{ readonly kind: "array"; readonly element: infer Element }]
      ? Given extends readonly (infer Item)[]
        ? `[*]${Within<Item, Element, [...Depth, 0]>}`
        : Misfit<Given, unknown[]>
      : [Shape] extends [{ readonly kind: "map"; readonly element: infer Element }]
        ? Given extends object
          ? `[*]${Within<Given[keyof Given], Element, [...Depth, 0]>}`
          : Misfit<Given, object>
        : [Shape] extends [{ readonly kind: "union"; readonly members: readonly (infer Member)[] }]
          ? InEvery<Member extends unknown ? [Within<Given, Member, [...Depth, 0]>] : never>
          : Misfit<Given, ScalarOf<Shape>>;

/** A value has a union's type unless each member finds fault with it. */
type InEvery<Faults extends [unknown]> = true extends (Faults extends [never] ? true : false)
  ? never
  : Faults[0] & string;

/** A value whose own type is too wide to tell, such as `unknown`, passes. */
type Misfit<Given, Expected> = Given extends Expected | Opaque | null | undefined
  ? never
  : [Expected] extends [Given]
    ? never
    : " has another type";

/** An enum is taken for its base type, to which the compiler widens the values in a helper. */
type ScalarOf<Shape> = [Shape] extends [{ readonly kind: "string" }]
  ? string
  : [Shape] extends [{ readonly kind: "integer" | "number" }]
    ? number
    : [Shape] extends [{ readonly kind: "boolean" }]
      ? boolean
      : [Shape] extends [{ readonly members: readonly { readonly value: infer Value }[] }]
        ? Value extends string
          ? string
          : Value extends number
            ? number
            : boolean
        : unknown;

/** The undeclared members of a whole result. A handler that has the `Declared` type has none. */
export type UndeclaredResult<Handler, Declared, F> = Declared extends Handler
  ? never
  : Undeclared<ResultOf<Handler>, F>;

/** What a handler returns, once awaited. */
type ResultOf<Handler> = Handler extends (request: never) => infer Result ? Awaited<Result> : never;

/** The undeclared members of what a handler returns under `Key`. */
export type UndeclaredIn<Handler, Key extends string, F, Others = unknown> =
  ResultOf<Handler> extends infer Each
    ? Each extends { readonly [K in Key]?: infer Given }
      ? `${Key}.${Undeclared<Given, F, Others>}`
      : never
    : never;

/** Lets the compiler infer a handler's own type, and then refuses it if there are any `Paths`. */
export type Returning<Name extends string, Handler, Paths> = {
  readonly [K in Name]?: Handler;
} & ([Paths] extends [never]
  ? unknown
  : { readonly [K in Name]: { "returns a member that is not declared": Paths } });
