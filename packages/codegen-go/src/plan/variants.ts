import { hasOutputForm, methodArguments, sdkResources } from "@corbel/codegen";
import type {
  EnumType,
  ObjectType,
  Package,
  PackageFunction,
  Property,
  Resource,
  Type,
} from "@corbel/schema";

export type NamedType = ObjectType | EnumType | Resource;

/** An input comes with its output. */
export const Need = { plain: 0, output: 1, input: 2 } as const;
export type Need = (typeof Need)[keyof typeof Need];

/** What each variant of one type needs, by suffix: `""`, `Ptr`, `Array`, `ArrayMap` and so on. */
export type Variants = ReadonlyMap<string, Need>;

const UNWRAPPED: readonly string[] = [];

/** Whether the Go SDK has the form of a function that takes Inputs. */
export function hasGoOutputForm(fn: PackageFunction): boolean {
  return hasOutputForm(fn) && !(fn.plain && fn.package.language.go.disableFunctionOutputVersions);
}

/**
 * Finds the variants of each of a package's types. These are public names, and other packages'
 * SDKs rely on them, so every variant that Pulumi's own generator makes is among them.
 */
export function findVariants(pkg: Package): ReadonlyMap<NamedType, Variants> {
  const options = pkg.language.go;
  const least = options.generateExtraInputTypes ? Need.input : Need.plain;
  const found = new Map<NamedType, Map<string, Need>>();
  const pending: { object: ObjectType; need: Need; optional: boolean }[] = [];

  const mark = (type: NamedType, suffix: string, need: Need): boolean => {
    const variants = found.get(type) ?? new Map<string, Need>();
    if (need <= (variants.get(suffix) ?? -1)) return false;
    found.set(type, variants.set(suffix, need));
    return true;
  };

  const use = (type: Type, need: Need, optional: boolean, wrappers = UNWRAPPED): void => {
    if (type.kind === "array" || type.kind === "map") {
      use(type.element.type, need, false, [type.kind === "array" ? "Array" : "Map", ...wrappers]);
    } else if (type.kind === "union") {
      for (const member of type.members) use(member.type, need, optional);
    } else if (isNamed(type) && type.package === pkg) {
      for (let depth = 1; depth <= wrappers.length; depth++) {
        mark(type, wrappers.slice(0, depth).join(""), need);
      }
      if (type.kind === "resource") return;
      const isNew = mark(type, "", need);
      const isNewPointer = (optional || type.kind === "enum") && mark(type, "Ptr", need);
      if (type.kind === "object" && (isNew || isNewPointer)) {
        pending.push({ object: type, need, optional });
      }
    }
  };

  // Beneath an optional object everything is optional, as its accessors pass nil on.
  const useAll = (properties: readonly Property[], wanted: Need, optional = false): void => {
    let need = Math.max(wanted, least) as Need;
    for (const { type, plain, required } of properties) {
      // From a plain object on, Pulumi's generator makes inputs of all that follow.
      if (plain && type.kind === "object") need = Need.input;
      use(type, need, optional || !required);
    }
  };

  const useResult = ({ outputs, returnType }: PackageFunction, wanted: Need): void => {
    if (outputs) useAll(outputs.properties, wanted);
    if (!returnType) return;
    const need = Math.max(wanted, least) as Need;
    use(returnType, need, false, returnType.kind === "object" ? [] : ["Map"]);
  };

  for (const type of pkg.types) use(type, least, false);
  const collections = pkg.config.filter(({ type }) => type.kind === "array" || type.kind === "map");
  useAll(collections, Need.plain);
  for (const resource of sdkResources(pkg)) {
    const { isProvider } = resource;
    mark(resource, "", Need.input);
    if (options.generateResourceContainerTypes && !isProvider) {
      for (const suffix of ["Array", "Map"]) mark(resource, suffix, Need.input);
    }
    useAll(resource.inputs, Need.input, isProvider);
    useAll(resource.stateInputs?.properties ?? [], Need.input, isProvider);
    useAll(resource.outputs, Need.output, isProvider);
    for (const method of resource.methods) {
      useAll(methodArguments(method.function), Need.input);
      useResult(method.function, Need.output);
    }
  }
  for (const fn of pkg.functions) {
    const lifted = hasGoOutputForm(fn);
    useAll(fn.inputs?.properties ?? [], lifted ? Need.input : Need.plain);
    useResult(fn, lifted ? Need.output : Need.plain);
  }
  for (const { object, need, optional } of pending) useAll(object.properties, need, optional);
  return found;
}

export function isNamed(type: Type): type is NamedType {
  return type.kind === "object" || type.kind === "enum" || type.kind === "resource";
}
