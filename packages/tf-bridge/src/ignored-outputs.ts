import {
  type Field,
  type FieldOverride,
  type FieldOverrides,
  innermost,
  mapBlock,
  type ObjectMapping,
} from "@corbel/tf-values";
import type { Member } from "./members.ts";

/**
 * A data source as its plugin reads arguments. A block's type serves for the result too, so Python
 * demands the fields that only the provider sets, and Go always sends them. They are passed over.
 */
export function ignoringNestedOutputs<Source extends Member>(source: Source): Source {
  // Large providers repeat a block along thousands of paths.
  const known = new Map<ObjectMapping, FieldOverrides>();

  function ofObject(object: ObjectMapping, isNested: boolean): FieldOverrides {
    const found =
      known.get(object) ??
      Object.fromEntries(object.fields.map((field) => [field.key, ofField(field, isNested)]));
    known.set(object, found);
    return found;
  }

  function ofField({ input, mapping, override }: Field, isNested: boolean): FieldOverride {
    if (!input) return isNested ? { ...override, ignoreInput: true } : override;
    const inner = innermost(mapping);
    return inner.kind === "object" ? { ...override, fields: ofObject(inner, true) } : override;
  }

  return { ...source, mapping: mapBlock(source.schema.block, ofObject(source.mapping, false)) };
}
