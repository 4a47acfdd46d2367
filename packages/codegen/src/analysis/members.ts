import type { Package, PackageFunction, Property, Resource, Type } from "@corbel/schema";

/** The resources that an SDK has a class for: the provider first, unless this is an extension. */
export function sdkResources(pkg: Package): readonly Resource[] {
  return pkg.extensionParameterization ? pkg.resources : [pkg.provider, ...pkg.resources];
}

/** Whether a function returns anything, be it an object or a value of another type. */
export function hasResult(fn: PackageFunction): boolean {
  return fn.outputs !== undefined || fn.returnType !== undefined;
}

/** Whether a function has a form that takes Inputs and gives an Output. */
export function hasOutputForm(fn: PackageFunction): boolean {
  return hasResult(fn) || !fn.plain;
}

/** A method's inputs, without the resource itself. */
export function methodArguments(fn: PackageFunction): readonly Property[] {
  return fn.inputs?.properties.filter(({ name }) => name !== "__self__") ?? [];
}

/** The properties of a result that is an object, declared in place or by reference. */
export function resultProperties(fn: PackageFunction): readonly Property[] | undefined {
  return fn.returnType?.kind === "object" ? fn.returnType.properties : fn.outputs?.properties;
}

/** For `additionalSecretOutputs`. */
export function secretOutputs(resource: Resource): string[] {
  return resource.outputs.filter(({ secret }) => secret).map(({ name }) => name);
}

/** Whether a provider input goes as it is. TypeScript and Python send all others as JSON text. */
export function isSentAsString(type: Type): boolean {
  switch (type.kind) {
    case "enum":
      return type.base.kind === "string";
    case "overlay":
    case "absent":
      return type.fallback?.kind === "string";
    case "union":
      return type.members.every((member) => isSentAsString(member.type));
    default:
      return type.kind === "string";
  }
}
