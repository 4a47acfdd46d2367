import type {
  Definition,
  EnumType,
  ObjectType,
  Package,
  PackageFunction,
  Resource,
  Type,
} from "@corbel/schema";
import { oncePerPackage } from "../emitter.ts";
import { hasOutputForm, resultProperties, sdkResources } from "./members.ts";

/** Visits a type and those written inside it. It stops at a named type, such as an object. */
export function visitType(type: Type, visit: (type: Type) => void): void {
  visit(type);
  if (type.kind === "array" || type.kind === "map") visitType(type.element.type, visit);
  else if (type.kind === "union") for (const member of type.members) visitType(member.type, visit);
}

type Uses = readonly { readonly type: Type }[];
type Named = ObjectType | EnumType;

function ownTypesIn(pkg: Package, uses: Uses): Set<Named> {
  const found = new Set<Named>();
  const note = (type: Type): void => {
    if ((type.kind === "object" || type.kind === "enum") && type.package === pkg) found.add(type);
  };
  for (const { type } of uses) visitType(type, note);
  return found;
}

/** What each object holds directly. Most properties are scalars, which no later walk need meet. */
const heldTypes = oncePerPackage(() => new Map<ObjectType, readonly Named[]>());

/** The package's own objects and enums that the given uses lead to, at any depth. */
export function reachableTypes(pkg: Package, uses: Uses): Set<Named> {
  const known = heldTypes(pkg);
  const found = ownTypesIn(pkg, uses);
  // A set's loop also meets what is added meanwhile, so a long chain needs no recursion.
  for (const named of found) {
    if (named.kind !== "object") continue;
    if (!known.has(named)) known.set(named, [...ownTypesIn(pkg, named.properties)]);
    for (const held of known.get(named) ?? []) found.add(held);
  }
  return found;
}

/** The objects and enums that each kind of place leads to, which decides the shapes they need. */
export interface TypeUses {
  readonly config: ReadonlySet<Named>;
  /** Also the arguments of `get`, and the provider's. */
  readonly resourceInputs: ReadonlySet<Named>;
  readonly resourceOutputs: ReadonlySet<Named>;
  /** The inputs of every function and method. */
  readonly functionInputs: ReadonlySet<Named>;
  /** The inputs of methods, and of functions with an Output form: these take the input shape. */
  readonly outputFormInputs: ReadonlySet<Named>;
  /** The results of every function and method. */
  readonly functionOutputs: ReadonlySet<Named>;
}

/** A resource in `leftOut` uses nothing. A hand-written function's types still count. */
export function findTypeUses(pkg: Package, leftOut?: ReadonlySet<Definition>): TypeUses {
  const all = sdkResources(pkg);
  const resources = all.filter((resource) => !leftOut?.has(resource));
  return resources.length === all.length ? usesOfAll(pkg) : usesWith(pkg, resources);
}

const usesOfAll = oncePerPackage((pkg) => usesWith(pkg, sdkResources(pkg)));

function usesWith(pkg: Package, resources: readonly Resource[]): TypeUses {
  const methods = sdkResources(pkg).flatMap(methodFunctions);
  const functions = [...pkg.functions, ...methods];
  const reach = <T>(members: readonly T[], uses: (member: T) => Uses): Set<Named> =>
    reachableTypes(pkg, members.flatMap(uses));
  return {
    config: reachableTypes(pkg, pkg.config),
    resourceInputs: reach(resources, resourceInputs),
    resourceOutputs: reach(resources, ({ outputs }) => outputs),
    functionInputs: reach(functions, functionInputs),
    outputFormInputs: reach([...pkg.functions.filter(hasOutputForm), ...methods], functionInputs),
    functionOutputs: reach(functions, functionOutputs),
  };
}

/**
 * The overlays with a body that an SDK leaves out: all of them, except a type or resource that
 * generated code refers to and no file supplies. That one is generated from its body instead.
 */
export function leftOutOverlays(
  pkg: Package,
  isSupplied: (member: Named | Resource) => boolean,
): Set<Definition> {
  const leftOut = new Set<Definition>(definitionsOf(pkg).filter(({ isOverlay }) => isOverlay));
  if (leftOut.size === 0) return leftOut;

  const wanted = new Set(overlaysInUse(pkg));
  for (const overlay of wanted) {
    if (leftOut.has(overlay) && !isSupplied(overlay) && leftOut.delete(overlay)) {
      for (const next of overlaysIn(usesOf(overlay))) wanted.add(next);
    }
  }
  return leftOut;
}

/** Those that the config and the generated members name, which are the same in every language. */
const overlaysInUse = oncePerPackage((pkg) => {
  const generated = definitionsOf(pkg).filter(({ isOverlay }) => !isOverlay);
  return overlaysIn([pkg.config, ...generated.map(usesOf)].flat());
});

function overlaysIn(uses: Uses): Set<Named | Resource> {
  const found = new Set<Named | Resource>();
  const note = (type: Type): void => {
    if (type.kind !== "object" && type.kind !== "enum" && type.kind !== "resource") return;
    if (type.isOverlay) found.add(type);
  };
  for (const { type } of uses) visitType(type, note);
  return found;
}

function definitionsOf(pkg: Package): (Named | Resource | PackageFunction)[] {
  return [...sdkResources(pkg), ...pkg.functions, ...pkg.types];
}

/** Every place where a definition names a type. A resource's include those of its methods. */
export function usesOf(member: Named | Resource | PackageFunction): Uses {
  switch (member.kind) {
    case "enum":
      return [];
    case "object":
      return member.properties;
    case "function":
      return [...functionInputs(member), ...functionOutputs(member)];
    case "resource":
      return resourceInputs(member).concat(member.outputs, methodFunctions(member).flatMap(usesOf));
  }
}

function methodFunctions({ methods }: Resource): PackageFunction[] {
  return methods.map((method) => method.function);
}

function resourceInputs({ inputs, stateInputs }: Resource): Uses {
  return stateInputs ? [...inputs, ...stateInputs.properties] : inputs;
}

function functionInputs({ inputs }: PackageFunction): Uses {
  return inputs?.properties ?? [];
}

function functionOutputs(fn: PackageFunction): Uses {
  const properties = resultProperties(fn) ?? [];
  return fn.returnType ? [{ type: fn.returnType }, ...properties] : properties;
}
