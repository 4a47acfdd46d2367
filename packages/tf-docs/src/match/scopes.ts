import type { ObjectTypeSpec, PackageSpec, PropertySpec, TypeSpec } from "@corbel/schema";
import { camelCase, type Field, type Mapping, type ObjectMapping } from "@corbel/tf-values";

export type Properties = Readonly<Record<string, PropertySpec>>;

/**
 * A member's top level, or one of its blocks. Blocks that share a Pulumi type share their children
 * too, so a schema with millions of paths has only as many scopes as its types have properties.
 */
export interface Scope {
  /** The block's Terraform name, or `""` at the top. */
  readonly key: string;
  readonly mapping: ObjectMapping;
  /** The token of its Pulumi type. The top level and hidden blocks have none. */
  readonly type: string | undefined;
  readonly parents: readonly Scope[];
  readonly children: ReadonlyMap<string, Scope>;
}

/** All the scopes of one member. */
export interface Scopes {
  readonly root: Scope;
  /** Shallowest first, with the root. */
  readonly all: readonly Scope[];
  /** The blocks that have a name. */
  named(key: string): readonly Scope[];
  /** The scopes that have a field. */
  holding(key: string): readonly Scope[];
}

export function scopesOf(mapping: ObjectMapping, top: Properties, schema: PackageSpec): Scopes {
  const all: Scope[] = [];
  const shared = new Map<unknown, { holders: Scope[]; children: Map<string, Scope> }>();
  const queue: (() => void)[] = [];

  function add(place: Omit<Scope, "children">, properties: Properties): Scope {
    const known = shared.get(place.type ?? place.mapping);
    const own = known ?? { holders: [] as Scope[], children: new Map() };
    const scope = { ...place, children: own.children };
    own.holders.push(scope);
    all.push(scope);
    if (known) return scope;
    shared.set(place.type ?? place.mapping, own);
    queue.push(() => {
      for (const { key, name, omitted, mapping: held } of place.mapping.fields) {
        const mapping = objectIn(held);
        if (!mapping) continue;
        const type = omitted ? undefined : typeIn(properties[name]);
        const inner = (schema.types?.[type ?? ""] as ObjectTypeSpec | undefined)?.properties ?? {};
        own.children.set(key, add({ key, mapping, type, parents: own.holders }, inner));
      }
    });
    return scope;
  }

  const root = add({ key: "", mapping, type: undefined, parents: [] }, top);
  // The queue grows as it is read.
  for (const step of queue) step();
  const named = index(all, ({ key }) => [key]);
  const holding = index(all, (scope) => scope.mapping.byKey.keys());
  return {
    root,
    all,
    named: (key) => (key && named.get(key)) || [],
    holding: (key) => holding.get(key) ?? holding.get(camelCase(key)) ?? [],
  };
}

/** A function's parameters are keyed in camelCase. */
export function fieldOf({ mapping }: Scope, key: string): Field | undefined {
  return mapping.byKey.get(key) ?? mapping.byKey.get(camelCase(key));
}

export function descend(scope: Scope, path: readonly string[]): Scope | undefined {
  return path.reduce<Scope | undefined>((at, key) => at?.children.get(key), scope);
}

/** Whether a path to the scope ends with these names. */
export function endsWith(scope: Scope, path: readonly string[]): boolean {
  if (scope.key !== path.at(-1)) return false;
  return path.length === 1 || scope.parents.some((parent) => endsWith(parent, path.slice(0, -1)));
}

/** Nearest first. */
export function ancestorsOf(scope: Scope): Set<Scope> {
  const found = new Set(scope.parents);
  for (const one of found) for (const parent of one.parents) found.add(parent);
  return found;
}

function objectIn(mapping: Mapping): ObjectMapping | undefined {
  if ("element" in mapping) return objectIn(mapping.element);
  return mapping.kind === "object" ? mapping : undefined;
}

function typeIn(spec: TypeSpec | undefined): string | undefined {
  const inner = spec?.items ?? spec?.additionalProperties;
  return inner ? typeIn(inner) : spec?.$ref?.replace("#/types/", "");
}

function index(
  scopes: readonly Scope[],
  keysOf: (scope: Scope) => Iterable<string>,
): Map<string, Scope[]> {
  const found = new Map<string, Scope[]>();
  for (const scope of scopes) {
    for (const key of keysOf(scope)) {
      if (!found.get(key)?.push(scope)) found.set(key, [scope]);
    }
  }
  return found;
}
