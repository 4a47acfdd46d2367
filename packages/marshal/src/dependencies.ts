import { dependenciesOf, mark, type Properties, type Value } from "@corbel/values";

/** The URNs that each top-level property depends on. */
export type DependencyMap = ReadonlyMap<string, readonly string[]>;

/**
 * The map to send beside some properties. Every property has an entry, if only an empty one: the
 * engine takes an empty map for an old client's, and gives each property every dependency.
 * Pass `references: false` for a remote component, where a reference is not a dependency.
 */
export function propertyDependencies(
  properties: Properties,
  options: { readonly references?: boolean } = {},
): Map<string, string[]> {
  return new Map(
    entriesOf(properties).map(([key, value]) => [key, dependenciesOf(value, options)]),
  );
}

/** The parts of a request from which `resolveDependencies` tells what each property depends on. */
export interface DependencyRequest {
  readonly properties: Properties;
  /** As received: `propertyDependencies`, `inputDependencies` or `argDependencies`. */
  readonly propertyDependencies: DependencyMap;
  /** Those of the whole resource, `dependsOn` included. */
  readonly dependencies: readonly string[];
  /** Whether the resource is a remote component, as it is in every Construct request. */
  readonly remote: boolean;
}

/**
 * What each property of a request depends on: its entry, and the output values inside it. Only for
 * an old client's empty map, and never for a remote component, each gets all of `dependencies`.
 */
export function resolveDependencies(request: DependencyRequest): Map<string, string[]> {
  const backFill = request.propertyDependencies.size === 0 && !request.remote;
  const resolved = propertyDependencies(request.properties, { references: false });
  for (const key of new Set([...resolved.keys(), ...request.propertyDependencies.keys()])) {
    const listed = backFill ? request.dependencies : (request.propertyDependencies.get(key) ?? []);
    resolved.set(key, [...new Set([...listed, ...(resolved.get(key) ?? [])])].sort());
  }
  return resolved;
}

/**
 * Marks each property with the listed URNs that nothing inside it carries. Where its output values
 * and references carry them all, the map adds nothing, and the property keeps its shape.
 */
export function applyDependencies(properties: Properties, listed: DependencyMap): Properties {
  return Object.fromEntries(
    entriesOf(properties).map(([key, value]) => {
      const urns = listed.get(key) ?? [];
      const carried = new Set(urns.length > 0 ? dependenciesOf(value) : []);
      return [key, mark(value, { dependencies: urns.filter((urn) => !carried.has(urn)) })];
    }),
  );
}

/** An `undefined` member is not sent, so it is not a property. */
function entriesOf(properties: Properties): [string, Value][] {
  return Object.entries(properties).filter(([, value]) => value !== undefined);
}
