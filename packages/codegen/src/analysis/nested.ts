import { type Diagnostic, DiagnosticError, isDiagnosticError } from "@corbel/diagnostics";
import type { ObjectType, Package, Property, Resource, Type } from "@corbel/schema";
import { report } from "../catalogue.ts";
import { oncePerPackage } from "../emitter.ts";
import { sdkResources } from "./members.ts";
import { usesOf } from "./uses.ts";

/** Whether a property has a `default`, or an environment variable that can supply one. */
export function hasDefault(property: Property): boolean {
  return property.default !== undefined || property.environment.length > 0;
}

/** A caller need not give a required property that the SDK fills in. */
export function mustBeGiven(property: Property): boolean {
  return property.required && property.const === undefined && !hasDefault(property);
}

/**
 * The objects, external ones too, with a default of their own or in an object that they hold
 * directly. Arrays, maps and unions are not entered.
 */
export const objectsWithDefaults: (pkg: Package) => ReadonlySet<ObjectType> = oncePerPackage(
  (pkg) => objectsLeadingTo(pkg, hasDefault, (type) => type),
);

const objectsWithVariables = oncePerPackage((pkg) =>
  objectsLeadingTo(pkg, ({ environment }) => environment.length > 0, leavesOf),
);

/**
 * Whether a property is secret, and an SDK may fill it in or put a variable's text inside it. No
 * caller can wrap such a value, so the SDK must, however deep the property is.
 */
export function takesSecretDefault(pkg: Package, property: Property): boolean {
  if (!property.secret) return false;
  const readsVariables = (held: Type): boolean =>
    held.kind === "object" && objectsWithVariables(pkg).has(held);
  return hasDefault(property) || leavesOf(property.type).some(readsVariables);
}

/** What a type can hold in the end, through arrays, maps and unions. */
function leavesOf(type: Type): Type[] {
  const held = innermost(type);
  return held.kind === "union" ? held.members.flatMap((member) => leavesOf(member.type)) : [held];
}

const objectsThatReplace = oncePerPackage((pkg) =>
  objectsLeadingTo(pkg, (property) => property.replaceOnChanges, innermost),
);

/** Shared and recursive types can make the paths grow exponentially. */
const STEP_LIMIT = 20_000;
const DEPTH_LIMIT = 200;

/**
 * The `replaceOnChanges` option that a resource's outputs call for, as property paths.
 * @throws DiagnosticError when there are far more paths than any real resource has.
 */
export function replaceOnChangesPaths(pkg: Package, resource: Resource): string[] {
  const worthEntering = objectsThatReplace(pkg);
  const paths: string[] = [];
  const entered = new Set<ObjectType>();
  let steps = 0;
  const walk = (prefix: string, properties: readonly Property[]): void => {
    if (++steps > STEP_LIMIT || entered.size > DEPTH_LIMIT) {
      throw new DiagnosticError(report("too-many-replace-paths", resource.path));
    }
    for (const { name, type, replaceOnChanges } of properties) {
      const held = innermost(type);
      if (replaceOnChanges) {
        paths.push(prefix + step(prefix, name) + (wildcards(type)[0] ?? ""));
      } else if (held.kind === "object" && worthEntering.has(held) && !entered.has(held)) {
        entered.add(held);
        walk(prefix + step(prefix, name) + wildcards(type).join(""), held.properties);
        entered.delete(held);
      }
    }
  };
  walk("", resource.outputs);
  return paths;
}

/** What `replaceOnChangesPaths` would throw for any of the package's resources. */
export function checkReplaceOnChanges(pkg: Package): Diagnostic[] {
  // Only paths through objects can multiply.
  if (objectsThatReplace(pkg).size === 0) return [];
  return sdkResources(pkg).flatMap((resource) => {
    try {
      replaceOnChangesPaths(pkg, resource);
      return [];
    } catch (error) {
      if (!isDiagnosticError(error)) throw error;
      return error.diagnostics;
    }
  });
}

function step(prefix: string, name: string): string {
  if (name === "" || /[.[\]"]/.test(name)) return `["${name.replaceAll('"', '\\"')}"]`;
  return prefix === "" ? name : `.${name}`;
}

function wildcards(type: Type): string[] {
  if (type.kind !== "array" && type.kind !== "map") return [];
  return [type.kind === "array" ? "[*]" : ".*", ...wildcards(type.element.type)];
}

/** What nested arrays and maps hold in the end. */
export function innermost(type: Type): Type {
  return type.kind === "array" || type.kind === "map" ? innermost(type.element.type) : type;
}

/** The objects with a wanted property, and all that hold one of those, as `enter` sees it. */
export function objectsLeadingTo(
  pkg: Package,
  isWanted: (property: Property) => boolean,
  enter: (type: Type) => Type | readonly Type[],
): Set<ObjectType> {
  // Most packages have no such property at all, and then nothing needs to be followed.
  const hasWanted = (type: Type): boolean =>
    type.kind === "object" && type.properties.some(isWanted);
  if (pkg.externals.length === 0 && !pkg.types.some(hasWanted)) return new Set();

  const holders = new Map<ObjectType, ObjectType[]>();
  const meet = (type: Type, holder?: ObjectType): void => {
    const entered = enter(type);
    for (const held of "kind" in entered ? [entered] : entered) {
      if (held.kind !== "object") continue;
      if (!holders.has(held)) holders.set(held, []);
      if (holder) holders.get(held)?.push(holder);
    }
  };
  for (const type of pkg.types) meet(type);
  for (const member of [...sdkResources(pkg), ...pkg.functions]) {
    for (const { type } of usesOf(member)) meet(type);
  }

  const found = new Set<ObjectType>();
  for (const object of holders.keys()) {
    if (hasWanted(object)) found.add(object);
    for (const { type } of object.properties) meet(type, object);
  }
  for (const object of found) for (const holder of holders.get(object) ?? []) found.add(holder);
  return found;
}
