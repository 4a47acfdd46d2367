import { type CtyValue, cty, mapMembers, matchElements } from "@corbel/cty";
import type { Path } from "@corbel/diagnostics";
import type { Mapping } from "@corbel/tf-values";

/** What is left of the paths that go through one key or index. */
export function pathsBeneath(paths: readonly Path[], step: string | number): Path[] {
  return paths.filter(([first]) => first === "*" || first === step).map((path) => path.slice(1));
}

/**
 * For each configured member of a set, the prior member that it stands for. A set has no indices, so
 * partners are those that differ only at the member's `ignored` paths and in what a provider fills in.
 */
export function pairMembers(
  element: Mapping,
  configured: readonly CtyValue[],
  prior: readonly CtyValue[],
  ignored: readonly (readonly Path[])[],
): (CtyValue | undefined)[] {
  const partners: (CtyValue | undefined)[] = configured.map(() => undefined);
  let free = prior;
  // The closest likenesses come first, so that a looser one takes no other member's partner.
  for (const ignoring of [false, true]) {
    for (const loosely of [false, true]) {
      const single = [...configured.keys()].filter((index) => !partners[index]);
      const patterns = single.map((index) => {
        const paths = (ignoring && ignored[index]) || [];
        return opened(element, configured[index] as CtyValue, paths, loosely);
      });
      const found = matchElements(patterns, free);
      for (const [at, index] of single.entries()) partners[index] = free[found[at] ?? -1];
      const taken = new Set(found);
      free = free.filter((_member, index) => !taken.has(index));
    }
  }
  return partners;
}

/**
 * A member with an unknown wherever its partner may differ. `loosely` adds every field that is not
 * set, which a legacy provider fills in without calling it computed, and inner sets.
 */
function opened(
  mapping: Mapping,
  value: CtyValue,
  ignored: readonly Path[],
  loosely: boolean,
): CtyValue {
  const entersFields = mapping.kind === "object" && ignored.every(({ length }) => length > 0);
  if (ignored.length > 0 && !entersFields) return cty.unknown;
  if (value.kind === "set") return loosely ? cty.unknown : value;
  return mapMembers(value, (member, step) => {
    if ("element" in mapping) return opened(mapping.element, member, [], loosely);
    const field = mapping.kind === "object" && mapping.byKey.get(step as string);
    if (!field) return member;
    if (member.kind === "null" && (loosely || field.computed)) return cty.unknown;
    return opened(field.mapping, member, pathsBeneath(ignored, field.name), loosely);
  });
}
