import { hasDefault, NameScope, objectsWithDefaults } from "@corbel/codegen";
import type { Package, Property, Resource } from "@corbel/schema";
import { exportedName } from "./identifiers.ts";

export interface NamedProperty {
  readonly property: Property;
  readonly name: string;
}

const IN_ANY_STRUCT = ["ID", "URN", "GetProvider", "ElementType"];
const IN_ANY_OUTPUT = ["ElementType", "ApplyT", "ApplyTWithContext", "OutputState"];

/** Pulumi's runtime reads a struct tag up to its first comma, and skips an empty one. */
export function fitsInTag(name: string): boolean {
  return name !== "" && !name.includes(",");
}

/** Such names stay distinct in Go. Almost every struct has only those. */
export function areCamelCase(properties: readonly Property[]): boolean {
  return properties.every(({ name }) => /^[a-z][A-Za-z0-9]*$/.test(name));
}

/** The name that a field has unless it clashes with another. */
export function fieldName(property: string, methods: readonly string[] = []): string {
  const name = exportedName(property);
  return IN_ANY_STRUCT.includes(name) || methods.includes(name) ? `${name}_` : name;
}

/** `methods` are those that the struct has besides the usual ones. */
export function nameFields(
  properties: readonly Property[],
  methods: readonly string[] = [],
): NamedProperty[] {
  if (areCamelCase(properties)) {
    return properties.map((property) => ({ property, name: fieldName(property.name, methods) }));
  }
  const scope = new NameScope();
  return properties
    .filter(({ name }) => fitsInTag(name))
    .map((property) => ({ property, name: scope.claim(fieldName(property.name, methods)) }));
}

/** The pair of methods that turn a value into `<name>Output`. */
export function conversionMethods(name: string): string[] {
  return [`To${name}Output`, `To${name}OutputWithContext`];
}

export function holdsDefaults(pkg: Package, { type }: Property): boolean {
  if (type.kind !== "object" || pkg.language.go.disableObjectDefaults) return false;
  return objectsWithDefaults(pkg).has(type);
}

/** Whether a struct of these properties has a `Defaults` method. */
export function hasDefaultsMethod(pkg: Package, properties: readonly Property[]): boolean {
  if (pkg.language.go.disableObjectDefaults) return false;
  return properties.some((property) => hasDefault(property) || holdsDefaults(pkg, property));
}

/** What an object's fields must avoid. */
export function objectMethods(name: string, hasDefaults: boolean): string[] {
  const methods = [...conversionMethods(name), ...conversionMethods(`${name}Ptr`)];
  return hasDefaults ? [...methods, "Defaults"] : methods;
}

export function embeddedState({ isProvider, isComponent }: Resource): string {
  if (isProvider) return "ProviderResourceState";
  return isComponent ? "ResourceState" : "CustomResourceState";
}

/** A resource's outputs and methods share one namespace with what its embedded state brings. */
export function nameResourceMembers(
  resource: Resource,
  name: string,
): { outputs: NamedProperty[]; methods: string[] } {
  const inherited = ["PulumiResourceName", "PulumiResourceType", embeddedState(resource)];
  const reserved = [...conversionMethods(name), ...inherited];
  const outputs = nameFields(resource.outputs, reserved);
  const scope = scopeOf([...IN_ANY_STRUCT, ...reserved, ...outputs.map((field) => field.name)]);
  const methods = resource.methods.map((method) => claimOrMark(scope, exportedName(method.name)));
  return { outputs, methods };
}

/** The names of the methods that read each field from an Output, or from a pointer's Output. */
export function nameAccessors(
  fields: readonly NamedProperty[],
  methods: readonly string[],
  ofPointer: boolean,
): string[] {
  const scope = scopeOf([...IN_ANY_OUTPUT, ...methods, ...(ofPointer ? ["Elem"] : [])]);
  return fields.map(({ property, name }) => {
    const isSpecial = /^(elementType|isSecret)$/i.test(property.name);
    if (!ofPointer) return claimOrMark(scope, isSpecial ? `Get${name}` : name);
    // Pulumi's generator marks neither `ID` nor `URN` here, and has another rule for the others.
    const bare = name === fieldName(property.name) ? exportedName(property.name) : name;
    return claimOrMark(scope, bare === "ElementType" || bare === "IsSecret" ? `${bare}Prop` : bare);
  });
}

function scopeOf(reserved: readonly string[]): NameScope {
  return new NameScope({ reserved: new Set(reserved) });
}

function claimOrMark(scope: NameScope, name: string): string {
  return scope.claim([name, `${name}_`]);
}
