import type { Path } from "@corbel/diagnostics";
import { type CtyValue, cty, ownMapping } from "./value.ts";

/** Rebuilds a value with each direct member replaced. A dynamic wrapper is looked through. */
export function mapMembers(
  value: CtyValue,
  replace: (member: CtyValue, step: string | number) => CtyValue,
): CtyValue {
  if ("elements" in value) return cty[value.kind](value.elements.map(replace));
  if ("entries" in value) {
    const entries = new Map<string, CtyValue>();
    for (const [key, member] of value.entries) entries.set(key, replace(member, key));
    return ownMapping(value.kind, entries);
  }
  if (value.kind !== "dynamic") return value;
  return cty.dynamic(value.type, mapMembers(value.value, replace));
}

/** The indices or keys of a value's direct members. A dynamic wrapper is looked through. */
export function stepsOf(value: CtyValue): (string | number)[] {
  if ("elements" in value) return [...value.elements.keys()];
  if ("entries" in value) return [...value.entries.keys()];
  return value.kind === "dynamic" ? stepsOf(value.value) : [];
}

/** The value at a path: unknown beneath an unknown, and null where there is nothing. */
export function valueAt(root: CtyValue, path: Path): CtyValue {
  let value = root;
  for (const step of path) {
    if (value.kind === "dynamic") value = value.value;
    if ("elements" in value) value = value.elements[step as number] ?? cty.null;
    else if ("entries" in value) value = value.entries.get(step as string) ?? cty.null;
    else if (value.kind !== "unknown") return cty.null;
  }
  return value;
}
