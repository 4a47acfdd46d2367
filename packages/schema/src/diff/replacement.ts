import type { ObjectType, Package, Property, Type } from "../model.ts";
import { remember } from "../support.ts";

/** Whether the schema says that a change to this very property replaces its resource. */
export function replaces(property: Property): boolean {
  return property.replaceOnChanges || property.willReplaceOnChanges;
}

/**
 * The inputs, at any depth, whose loss can replace a resource: those that say so, those inside
 * them, and those that hold one.
 */
export function findReplacingInputs({ provider, resources, config }: Package): Set<Property> {
  const inputs = new Set(config);
  const marked = new Set<Property>();
  for (const resource of [provider, ...resources].filter(({ isComponent }) => !isComponent)) {
    // SDKs take `replaceOnChanges` from the output of the same name.
    const names = new Set(resource.outputs.filter(replaces).map(({ name }) => name));
    for (const input of resource.inputs) {
      inputs.add(input);
      if (names.has(input.name)) marked.add(input);
    }
  }

  // A set visits what is added to it on the way, so none of these walks uses the stack.
  const holders = new Map<Property, Property[]>();
  for (const input of inputs) {
    if (replaces(input)) marked.add(input);
    for (const member of membersOf(input)) {
      inputs.add(member);
      remember(holders, member, () => []).push(input);
    }
  }
  const [inside, around] = [new Set(marked), new Set(marked)];
  for (const input of inside) for (const member of membersOf(input)) inside.add(member);
  for (const input of around) for (const holder of holders.get(input) ?? []) around.add(holder);
  return new Set([...inside, ...around]);
}

function membersOf({ type }: Property): Property[] {
  return objectsIn(type).flatMap(({ properties }) => properties);
}

function objectsIn(type: Type): ObjectType[] {
  if ("element" in type) return objectsIn(type.element.type);
  if (type.kind === "union") return type.members.flatMap((member) => objectsIn(member.type));
  return type.kind === "object" ? [type] : [];
}
