import { type CtyValue, cty, mapMembers } from "@corbel/cty";
import type { Mapping } from "@corbel/tf-values";

/**
 * A planned value without the inputs that neither the prior state nor the configuration has: the
 * defaults that an upgrade has brought. The members of a collection are judged together, since
 * those of a set cannot be told apart.
 */
export function withoutNewDefaults(
  mapping: Mapping,
  planned: CtyValue,
  { prior, config }: { readonly prior: CtyValue; readonly config: CtyValue },
): CtyValue {
  const present = new Set<string>();
  for (const value of [prior, config]) keepInputs(mapping, value, (place) => !!present.add(place));
  return keepInputs(mapping, planned, (place) => present.has(place));
}

/** Makes null each known input whose place `keep` refuses. A place is made of field names alone. */
function keepInputs(
  mapping: Mapping,
  value: CtyValue,
  keep: (place: string) => boolean,
  at = "",
): CtyValue {
  if ("element" in mapping)
    return mapMembers(value, (member) => keepInputs(mapping.element, member, keep, at));
  if (mapping.kind !== "object") return value;
  return mapMembers(value, (member, key) => {
    const field = mapping.byKey.get(key as string);
    if (!field?.input || member.kind === "null" || member.kind === "unknown") return member;
    const place = `${at}.${key}`;
    return keep(place) ? keepInputs(field.mapping, member, keep, place) : cty.null;
  });
}
