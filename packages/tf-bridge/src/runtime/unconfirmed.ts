// After a failed update, a legacy provider reports its plan as the state. A read corrects most of
// that, but a service seldom shows a password, so no read can tell whether the new one took effect.
import { type CtyValue, mapMembers, valueAt, valuesEqual } from "@corbel/cty";
import type { Field, Mapping, ObjectMapping } from "@corbel/tf-values";
import { blanked } from "./blanks.ts";

/**
 * A state with the `applied` configuration's value wherever no read can confirm the stored one, and
 * `wanted` has another. A set's members cannot be told apart, so it stays as it is.
 */
export function withoutUnconfirmed(
  mapping: Mapping,
  state: CtyValue,
  { applied, wanted }: { readonly applied: CtyValue; readonly wanted: CtyValue },
): CtyValue {
  if (mapping.kind === "set" && !mapping.flat) return state;
  return mapMembers(state, (stored, step) => {
    const inner = { applied: valueAt(applied, [step]), wanted: valueAt(wanted, [step]) };
    if (valuesEqual(blanked(inner.applied), blanked(inner.wanted))) return stored;
    if ("element" in mapping) return withoutUnconfirmed(mapping.element, stored, inner);
    if (mapping.kind !== "object") return stored;
    const field = mapping.byKey.get(step as string);
    if (!field?.input || field.writeOnly) return stored;
    return isUnreadable(field, mapping)
      ? inner.applied
      : withoutUnconfirmed(field.mapping, stored, inner);
  });
}

/** A secret, or what sends a write-only one, as `password_wo_version` does `password_wo`. */
function isUnreadable({ key, secret, mapping }: Field, { fields }: ObjectMapping): boolean {
  const leaf = "element" in mapping ? mapping.element : mapping;
  if (leaf.kind !== "primitive") return false;
  return secret || fields.some((other) => other.writeOnly && key === `${other.key}_version`);
}
