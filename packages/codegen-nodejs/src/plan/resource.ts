import type { Property, Resource } from "@corbel/schema";
import { COMPONENT_MEMBERS, RUNTIME_MEMBERS } from "./identifiers.ts";

export function baseOf({ isProvider, isComponent }: Resource): { base: string; options: string } {
  if (isProvider) return { base: "ProviderResource", options: "ResourceOptions" };
  const base = isComponent ? "ComponentResource" : "CustomResource";
  return { base, options: `${base}Options` };
}

export function canBeRead({ isProvider, isComponent }: Resource): boolean {
  return !isProvider && !isComponent;
}

/** Whether the runtime can put an Output of this name on the instance without breaking itself. */
export function fitsOnInstance({ name }: Property): boolean {
  return !RUNTIME_MEMBERS.has(name);
}

/** Whether the class can declare an output without a clash with the class that it extends. */
export function canDeclare(resource: Resource, output: Property): boolean {
  return fitsOnInstance(output) && !(resource.isComponent && COMPONENT_MEMBERS.has(output.name));
}
