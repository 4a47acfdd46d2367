import { getOwn } from "@corbel/values";
import type { Descriptor, UnionShape } from "./descriptor.ts";
import { type Registry, resolveShape } from "./registry.ts";

/** A union's members by the value of its discriminator. */
export function discriminated(union: UnionShape, registry: Registry): Map<string, Descriptor> {
  const members = new Map(Object.entries(union.mapping ?? {}));
  for (const member of union.members) {
    const shape = resolveShape(member, registry);
    if (shape?.kind !== "object" || union.discriminator === undefined) continue;
    const tag = getOwn(shape.fields, union.discriminator)?.shape;
    if (tag?.kind === "literal" && !members.has(`${tag.value}`))
      members.set(`${tag.value}`, member);
  }
  return members;
}
