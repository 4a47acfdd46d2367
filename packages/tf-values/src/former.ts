// Finds what a field held in the last deployment, whose overrides may have been different.
import { getOwn, isArray, isObject, mark, unmark, type Value } from "@corbel/values";
import type { Field, Mapping, ObjectMapping } from "./mapping.ts";
import { counterpart, type Member } from "./traverse.ts";

/** Lists the keys of an input object that were defaulted. Upstream's bridge writes it too. */
export const DEFAULTS_KEY = "__defaults";

/** A member's place in the old inputs, in either max-items-one shape, with the marks above it. */
export function formerMember(
  mapping: Mapping,
  old: Value | undefined,
  member: Pick<Member, "step" | "field">,
): Value | undefined {
  const marks = unmark(old ?? null);
  if (typeof member.step === "string" && isArray(marks.value)) {
    return formerMember(mapping, mark(marks.value[0] ?? null, marks), member);
  }
  if (member.step === 0 && isObject(marks.value)) return old;
  const found = counterpart(mapping, old, member) ?? null;
  return found === null ? undefined : mark(found, marks);
}

/** An auto-name is found even under a name that only an earlier override gave it. */
export function formerValue(
  parent: ObjectMapping,
  old: Value | undefined,
  field: Field,
): Value | undefined {
  const found = formerMember(parent, old, { step: field.name, field });
  if (found !== undefined || !field.override.default?.autoName || !isObject(old)) return found;
  const listed = old[DEFAULTS_KEY];
  const [orphan, ...others] = (isArray(listed) ? listed : [])
    .filter((name) => !parent.byName.has(name as string))
    .map((name) => getOwn(old, name as string) ?? null)
    .filter((value) => typeof unmark(value).value === "string");
  return others.length === 0 ? orphan : undefined;
}
