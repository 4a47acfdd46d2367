import { methodArguments, resultProperties } from "@corbel/codegen";
import type { EnumType, ObjectType, PackageFunction, Property, Resource } from "@corbel/schema";

/** What has a page of its own. */
export type PageMember = Resource | PackageFunction;

/** What has a section on the pages that use it. */
export type NamedType = ObjectType | EnumType;

/** A function's or a method's inputs, in the order of its arguments where they are positional. */
export function argumentsOf(fn: PackageFunction): readonly Property[] {
  return fn.multiArgumentInputs?.filter(({ name }) => name !== "__self__") ?? methodArguments(fn);
}

/** The properties that the pages list under a member, without those of its methods. */
export function propertiesOf(member: PageMember | NamedType): readonly Property[] {
  switch (member.kind) {
    case "resource":
      return [...member.inputs, ...member.outputs];
    case "function":
      return [...argumentsOf(member), ...(resultProperties(member) ?? [])];
    case "object":
      return member.properties;
    case "enum":
      return [];
  }
}

/** What readers call a member's kind. */
export function kindOf(member: PageMember): "Provider" | "Component" | "Resource" | "Function" {
  if (member.kind === "function") return "Function";
  return member.isProvider ? "Provider" : member.isComponent ? "Component" : "Resource";
}
