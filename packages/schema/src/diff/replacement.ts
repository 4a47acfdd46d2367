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
    for (const input of resource.inputs) inputs.add(input);
    for (const input of markedThrough(resource.outputs, resource.inputs)) marked.add(input);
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

/** SDKs take `replaceOnChanges` from the outputs, and it applies to the input at the same path. */
function markedThrough(outputs: readonly Property[], inputs: readonly Property[]): Property[] {
  const marked: Property[] = [];
  const met = new Map<Property, Set<Property>>();
  const levels = [[outputs, inputs] as const];
  for (const [outputs, inputs] of levels) {
    const named = new Map<string, Property[]>();
    for (const input of inputs) remember(named, input.name, () => []).push(input);
    for (const output of outputs) {
      const partners = remember(met, output, () => new Set());
      for (const input of named.get(output.name) ?? []) {
        if (input === output || partners.has(input)) continue;
        partners.add(input);
        if (replaces(output)) marked.push(input);
        else levels.push([membersOf(output), membersOf(input)]);
      }
    }
  }
  return marked;
}

function membersOf({ type }: Property): Property[] {
  return objectsIn(type).flatMap(({ properties }) => properties);
}

function objectsIn(type: Type): ObjectType[] {
  if ("element" in type) return objectsIn(type.element.type);
  if (type.kind === "union") return type.members.flatMap((member) => objectsIn(member.type));
  return type.kind === "object" ? [type] : [];
}
