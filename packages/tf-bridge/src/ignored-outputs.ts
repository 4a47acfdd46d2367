import { type FieldOverrides, innermost, mapBlock, type ObjectMapping } from "@corbel/tf-values";
import type { Member } from "./members.ts";

/**
 * A data source as its plugin reads arguments. A block's type serves for the result too, so Python
 * demands the fields that only the provider sets, and Go always sends them. They are passed over.
 */
export function ignoringNestedOutputs<Source extends Member>(source: Source): Source {
  // Large providers repeat a block along thousands of paths.
  const known = new Map<ObjectMapping, FieldOverrides>();

  function overridesOf(object: ObjectMapping): FieldOverrides {
    const found =
      known.get(object) ??
      Object.fromEntries(
        object.fields.map(({ key, input, mapping, override }) => {
          const inner = innermost(mapping);
          if (!input)
            return [
              key,
              { ...override, ignoreInput: object !== source.mapping || override.ignoreInput },
            ];
          return [
            key,
            inner.kind === "object" ? { ...override, fields: overridesOf(inner) } : override,
          ];
        }),
      );
    known.set(object, found);
    return found;
  }
  return { ...source, mapping: mapBlock(source.schema.block, overridesOf(source.mapping)) };
}
