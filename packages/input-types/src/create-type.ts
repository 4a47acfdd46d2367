import type { Descriptor, Flag, Shape, Traits, Type } from "./descriptor.ts";

type Modifiers<S extends Shape, Flags extends Flag> = Omit<Type<S, Flags>, keyof Descriptor>;

/** A descriptor with the methods that `t` gives it. */
export function createType<S extends Shape, Flags extends Flag = never>(
  shape: S,
  traits: Traits = {},
): Type<S, Flags> {
  if (traits.plain && traits.secret) {
    throw new TypeError(
      "A type cannot be both plain() and secret(): only an Output holds a secret.",
    );
  }
  return {
    shape,
    traits,
    ...modifiers<S, Flags>((more) => createType(shape, joined(traits, more))),
  };
}

/** A descriptor that calls `define` once, when its shape or traits are first read. */
export function createLazyType<S extends Shape>(define: () => unknown): Type<S> {
  let defined: Descriptor | undefined;
  function resolve(): Descriptor {
    defined ??= define() as Descriptor | undefined;
    if (!defined?.shape) throw new TypeError("The function given to t.lazy must return a type.");
    return defined;
  }
  return {
    get shape() {
      return resolve().shape as S;
    },
    get traits() {
      return resolve().traits;
    },
    ...modifiers<S, never>((more) =>
      createLazyType(() => createType(resolve().shape, joined(resolve().traits, more))),
    ),
  };
}

function joined(traits: Traits, more: Traits): Traits {
  const validators = more.validators && [...(traits.validators ?? []), ...more.validators];
  return { ...traits, ...more, ...(validators && { validators }) };
}

function modifiers<S extends Shape, Flags extends Flag>(
  add: (more: Traits) => Type<S>,
): Modifiers<S, Flags> {
  return {
    optional: () => add({ optional: true }),
    plain: () => add({ plain: true }),
    secret: () => add({ secret: true }),
    default: (value: unknown) => add({ default: value }),
    env: (...env) => add({ env }),
    replaceOnChanges: () => add({ replaceOnChanges: true }),
    computed: () => add({ computed: true, optional: true }),
    writeOnly: () => add({ writeOnly: true }),
    equals: (equals) => add({ equals }),
    validate: (rule) => add({ validators: [rule] }),
    describe: (description) => add({ description }),
    deprecated: (deprecationMessage) => add({ deprecationMessage }),
  };
}
