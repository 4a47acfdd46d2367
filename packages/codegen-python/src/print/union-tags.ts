import type { ObjectType, Property, Scalar, Type, UnionType } from "@corbel/schema";

/** The property that tells a union's objects apart, and the object that each of its values means. */
export interface Tags {
  readonly key: string;
  readonly objects: ReadonlyMap<Scalar, ObjectType>;
}

/** By the union's discriminator or else by a constant, if that tells every one of its objects. */
export function findTags({ discriminator }: UnionType, members: readonly Type[]): Tags | undefined {
  const objects = members.filter((member) => member.kind === "object");
  if (objects.length < 2) return undefined;
  const constantOf = (object: ObjectType, key: string): Property["const"] =>
    object.properties.find(({ name }) => name === key)?.const;

  const keys = discriminator
    ? [discriminator.propertyName]
    : objects[0]?.properties.map(({ name }) => name);
  for (const key of keys ?? []) {
    const tags = new Map<Scalar, ObjectType>();
    for (const object of objects) {
      const constant = constantOf(object, key);
      const mapped = [...(discriminator?.mapping ?? [])].flatMap(([tag, type]) =>
        type === object ? tag : [],
      );
      // As in OpenAPI, a member that the mapping leaves out goes by its name.
      const own =
        constant !== undefined
          ? [constant]
          : mapped.length === 0 && discriminator
            ? [object.name]
            : [];
      for (const tag of [...mapped, ...own]) tags.set(tag, object);
    }
    if (new Set(tags.values()).size === new Set(objects).size) return { key, objects: tags };
  }
  return undefined;
}
