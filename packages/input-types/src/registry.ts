import { t } from "./builders.ts";
import type { Descriptor, Shape } from "./descriptor.ts";

/** From input interfaces to their concrete types. It never changes: adding gives a new registry. */
export interface Registry {
  lookup(name: string): Descriptor | undefined;
  /**
   * Adds one interface. Its name must say what the type is, as in Go: `RuleInput` or `RulePtrInput`
   * for the object `Rule`, and `RuleArrayMapInput` for a map of arrays of it.
   * @throws TypeError if the interface is already registered, or the type is secret or does not fit it.
   */
  register(name: `${string}Input`, type: Descriptor): Registry;
  /**
   * Adds every object and enum in these types, each under its name followed by `Input`.
   * @throws TypeError if two different ones have the same name.
   */
  including(types: Iterable<Descriptor>): Registry;
}

/** A registry of the built-in interfaces: primitives, assets and any, up to three levels deep. */
export function createRegistry(): Registry {
  return registryOf(new Map());
}

/** The shape behind a descriptor, or `undefined` for an interface that is not registered. */
export function resolveShape(
  { shape }: Descriptor,
  registry: Registry,
): Exclude<Shape, { kind: "ref" }> | undefined {
  if (shape.kind !== "ref") return shape;
  const concrete = registry.lookup(shape.name);
  return concrete && resolveShape(concrete, registry);
}

function registryOf(entries: ReadonlyMap<string, Descriptor>): Registry {
  const lookup = (name: string): Descriptor | undefined => entries.get(name) ?? builtIn(name);
  return {
    lookup,
    register(name, type) {
      const earlier = lookup(name);
      if (earlier) throw alreadyRegistered(name, earlier, type);
      if (!fits(name, type)) {
        throw new TypeError(`The type ${nameOf(type)} does not fit the interface ${name}.`);
      }
      if (type.traits.secret) {
        throw new TypeError(`An interface cannot be secret: use t.ref("${name}").secret().`);
      }
      return registryOf(new Map(entries).set(name, type));
    },
    including(types) {
      const all = new Map(entries);
      const seen = new Set<Shape>();
      const visit = (type: Descriptor): void => {
        const { shape } = type;
        if (seen.has(shape)) return;
        seen.add(shape);
        if (shape.kind === "object" || shape.kind === "enum") {
          const name = `${shape.name}Input`;
          const earlier = all.get(name);
          if (earlier?.shape === shape) return;
          if (earlier) throw alreadyRegistered(name, earlier, type);
          all.set(name, type);
        }
        childrenOf(shape).forEach(visit);
      };
      for (const type of types) visit(type);
      return registryOf(all);
    },
  };
}

function alreadyRegistered(name: string, earlier: Descriptor, type: Descriptor): TypeError {
  return new TypeError(
    `The interface ${name} is already registered, as ${nameOf(earlier)}, and cannot be ${nameOf(type)} too. Define each named type once, and reuse it.`,
  );
}

/** The types directly inside a shape. */
function childrenOf(shape: Shape): readonly Descriptor[] {
  if (shape.kind === "object") return Object.values(shape.fields);
  if (shape.kind === "union") return shape.members;
  return shape.kind === "array" || shape.kind === "map" ? [shape.element] : [];
}

/** Whether any type in this one, at any depth, passes the test. */
export function reaches(
  type: Descriptor,
  test: (type: Descriptor) => boolean | undefined,
  registry: Registry,
): boolean {
  const reachable = new Set([type]);
  for (const each of reachable) {
    if (test(each)) return true;
    for (const child of childrenOf(resolveShape(each, registry) ?? each.shape))
      reachable.add(child);
  }
  return false;
}

const BASES = {
  String: t.string,
  Bool: t.boolean,
  Int: t.integer,
  Float64: t.number,
  Asset: t.asset,
  AssetOrArchive: t.asset,
  Archive: t.archive,
  "": t.any,
};

const BUILT_IN = new RegExp(`^(${Object.keys(BASES).join("|")})((?:Array|Map){0,3}|Ptr)Input$`);

function builtIn(name: string): Descriptor | undefined {
  const [, base, levels] = BUILT_IN.exec(name) ?? [];
  if (levels === undefined) return undefined;
  let type: Descriptor = BASES[base as keyof typeof BASES]();
  for (const level of levels.match(/Array|Map/g) ?? []) {
    type = level === "Array" ? t.array(type) : t.map(type);
  }
  return type;
}

function fits(name: string, type: Descriptor): boolean {
  // A union has no name, and an alias of an interface could form a loop.
  if (type.shape.kind === "union" || type.shape.kind === "ref") return false;
  const concrete = nameOf(type);
  const stems = [concrete, concrete.slice(concrete.lastIndexOf(":") + 1)];
  return stems.some((stem) => name === `${stem}Input` || name === `${stem}PtrInput`);
}

const SIMPLE_NAMES = {
  string: "String",
  boolean: "Bool",
  integer: "Int",
  number: "Float64",
  asset: "Asset",
  archive: "Archive",
  any: "Any",
  json: "Json",
  literal: "Literal",
  union: "Union",
};

/** The name that Go would give a concrete type. */
function nameOf({ shape }: Descriptor): string {
  switch (shape.kind) {
    case "array":
      return `${nameOf(shape.element)}Array`;
    case "map":
      return `${nameOf(shape.element)}Map`;
    case "object":
    case "enum":
      return shape.name;
    case "ref":
      return shape.name.replace(/(Ptr)?Input$/, "");
    case "resource":
      return shape.token;
    default:
      return SIMPLE_NAMES[shape.kind];
  }
}
