import {
  getOwn,
  isArray,
  isObject,
  mark,
  setOwn,
  type Unmarked,
  unmark,
  type Value,
} from "@corbel/values";
import {
  type Field,
  type Mapping,
  memberMapping,
  shown,
  showsArray,
  storedMember,
} from "./mapping.ts";

/** One direct member of a Pulumi value, with its part of the mapping. */
export interface Member {
  readonly step: string | number;
  readonly value: Value;
  readonly mapping: Mapping | undefined;
  readonly field: Field | undefined;
}

/** The mapping of the container that a value really is: an array may stand for a flattened list. */
export function containerOf(mapping: Mapping, value: Unmarked): Mapping {
  const overflows = "flat" in mapping && mapping.flat && isArray(value) && !showsArray(mapping);
  return overflows && shown(mapping).kind !== "dynamic"
    ? { ...mapping, flat: false }
    : shown(mapping);
}

export function membersOf(mapping: Mapping, value: Unmarked): Member[] {
  if (!isArray(value) && !isObject(value)) return [];
  const container = containerOf(mapping, value);
  const entries = isArray(value) ? [...value.entries()] : Object.entries(value);
  return entries.map(([step, member]) => ({
    step,
    value: member,
    mapping: memberMapping(container, step),
    field: container.kind === "object" ? container.byName.get(step as string) : undefined,
  }));
}

/**
 * Rebuilds a value, keeping its marks, with each member that the mapping knows replaced. An
 * `undefined` replacement removes the member from an object.
 */
export function rewriteMembers(
  mapping: Mapping,
  marked: Value,
  replace: (member: Member & { readonly mapping: Mapping }) => Value | undefined,
): Value {
  const marks = unmark(marked);
  if (!isArray(marks.value) && !isObject(marks.value)) return marked;
  const members = membersOf(mapping, marks.value);
  const results = members.map((member) =>
    member.mapping ? replace({ ...member, mapping: member.mapping }) : member.value,
  );
  if (isArray(marks.value)) {
    return mark(
      results.map((result) => result ?? null),
      marks,
    );
  }
  const object: Record<string, Value> = {};
  members.forEach(({ step }, index) => {
    const result = results[index];
    if (result !== undefined) setOwn(object, step as string, result);
  });
  return mark(object, marks);
}

/** What another value of the same mapping, perhaps stored under other overrides, has there. */
export function counterpart(
  mapping: Mapping,
  other: Value | undefined,
  { step, field }: Pick<Member, "step" | "field">,
): Value | undefined {
  const { value } = unmark(other ?? null);
  if (typeof step === "number") return isArray(value) ? value[step] : undefined;
  if (!isObject(value)) return undefined;
  const parent = shown(mapping);
  return field && parent.kind === "object"
    ? storedMember(parent, field, value)
    : getOwn(value, step);
}
