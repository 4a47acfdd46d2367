import { getOwn, isObject, mark, type Unmarked, unmark, type Value } from "@corbel/values";
import type { Descriptor, UnionShape } from "./descriptor.ts";
import { hasKind } from "./kinds.ts";
import { type Registry, reaches, resolveShape } from "./registry.ts";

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

/** As in OpenAPI, a tag that the mapping leaves out may be a member's bare name. */
export function memberNamed(
  union: UnionShape,
  tag: Unmarked,
  registry: Registry,
): Descriptor | undefined {
  return union.members.find((member) => {
    const shape = resolveShape(member, registry);
    return shape?.kind === "object" && shape.name.split(":").at(-1) === tag;
  });
}

/** Whether a node that is none of a union's members may be a newer one: only its tag is new. */
export function isAddedMember(union: UnionShape, node: Unmarked, registry: Registry): boolean {
  if (union.discriminator !== undefined && isObject(node)) {
    const tag = unmark(getOwn(node, union.discriminator) ?? null).value;
    return typeof tag !== "object";
  }
  return union.members.some((member) => {
    const shape = resolveShape(member, registry);
    return shape?.kind === "literal" && hasKind(shape, node);
  });
}

/** Nothing describes a newer member, so each field is secret if it is in any member that is known. */
export function withSecretsOfMembers(union: UnionShape, node: Value, registry: Registry): Value {
  if (!isObject(node)) return node;
  const isSecret = (key: string): boolean =>
    union.members.some((member) => {
      const shape = resolveShape(member, registry);
      const field = shape?.kind === "object" ? getOwn(shape.fields, key) : member;
      const hasSecret = field && reaches(field, ({ traits }) => traits.secret, registry);
      return member.traits.secret || hasSecret;
    });
  return Object.fromEntries(
    Object.entries(node).map(([key, value]) => [key, mark(value, { secret: isSecret(key) })]),
  );
}
