import { isArchive, isArray, isAsset, isObject, unmark, type Value } from "@corbel/values";
import { type Mapping, shown } from "./mapping.ts";
import { containerOf, counterpart, membersOf, rewriteMembers } from "./traverse.ts";

/** Gives a converted value the order of sets, and the assets, of the inputs that it came from. */
export function alignWith(mapping: Mapping, value: Value, like: Value | undefined): Value {
  const model = unmark(like ?? null).value;
  if (shown(mapping).kind === "asset" && (isAsset(model) || isArchive(model))) return model;
  if (!isArray(model) && !isObject(model)) return value;
  const pairs = pairSetMembers(mapping, value, model);
  if (pairs) return pairs.map((pair) => alignWith(pair.mapping, pair.value, pair.partner));
  return rewriteMembers(mapping, value, (member) =>
    alignWith(member.mapping, member.value, counterpart(mapping, model, member)),
  );
}

interface Pair {
  readonly mapping: Mapping;
  readonly value: Value;
  readonly partner: Value | undefined;
}

/**
 * If the value is a set: its members that `model` has too, in that order, and then the others.
 * Members match when they differ only in what a provider may fill in. With `drifted`, those left
 * over match too if they share a field, so that a member keeps its index when one field drifts.
 */
export function pairSetMembers(
  mapping: Mapping,
  value: Value,
  model: Value,
  { drifted = false } = {},
): Pair[] | undefined {
  if (!isArray(value) || !isArray(model)) return undefined;
  const container = containerOf(mapping, value);
  if (container.kind !== "set") return undefined;
  const { element } = container;
  const paired = new Map<number, number>();
  const unpaired = new Set(value.keys());
  for (const loose of [false, true]) {
    const waiting = new Map<string, number[]>();
    for (const index of [...unpaired].reverse()) {
      const key = fingerprint(element, value[index] ?? null, loose);
      const queue = waiting.get(key);
      if (queue) queue.push(index);
      else waiting.set(key, [index]);
    }
    model.forEach((partner, position) => {
      if (paired.has(position)) return;
      const index = waiting.get(fingerprint(element, partner, loose))?.pop();
      if (index !== undefined && unpaired.delete(index)) paired.set(position, index);
    });
  }
  if (drifted) pairByFields(element, value, model, paired, unpaired);
  const pair = (index: number, partner?: Value): Pair => ({
    mapping: element,
    value: value[index] ?? null,
    partner,
  });
  return [
    ...model.flatMap((partner, position) => {
      const index = paired.get(position);
      return index === undefined ? [] : [pair(index, partner)];
    }),
    ...Array.from(unpaired, (index) => pair(index)),
  ];
}

/** Pairs each model that is left with the member that shares most fields that no other member has. */
function pairByFields(
  element: Mapping,
  members: readonly Value[],
  models: readonly Value[],
  paired: Map<number, number>,
  unpaired: Set<number>,
): void {
  const fieldsOf = (member: Value): string[] =>
    membersOf(element, unmark(member).value)
      .filter(({ field, value }) => field && !isEmpty(value))
      .map(({ step, mapping, value }) => step + fingerprint(mapping, value, true));
  const owners = new Map<string, number | undefined>();
  for (const index of unpaired) {
    for (const key of fieldsOf(members[index] ?? null)) {
      owners.set(key, owners.has(key) ? undefined : index);
    }
  }
  models.forEach((model, position) => {
    if (paired.has(position)) return;
    const votes = new Map<number, number>();
    for (const key of fieldsOf(model)) {
      const index = owners.get(key) ?? -1;
      if (unpaired.has(index)) votes.set(index, (votes.get(index) ?? 0) + 1);
    }
    const [index] = [...votes].sort((a, b) => b[1] - a[1])[0] ?? [];
    if (index !== undefined && unpaired.delete(index)) paired.set(position, index);
  });
}

/** Text that leaves out marks and the order of sets; when `loose`, computed and empty fields too. */
function fingerprint(mapping: Mapping | undefined, marked: Value, loose: boolean): string {
  const { value } = unmark(marked);
  if (!mapping || (!isArray(value) && !isObject(value))) {
    return JSON.stringify(value === null ? null : String(value).normalize());
  }
  const ordered = isArray(value) && containerOf(mapping, value).kind !== "set";
  const parts = membersOf(mapping, value)
    .filter(({ field, value }) => !(loose && field && (field.computed || isEmpty(value))))
    .map((member) => {
      const label = isArray(value) ? "" : JSON.stringify(member.step);
      return label + fingerprint(member.mapping, member.value, loose);
    });
  return `[${ordered ? parts : parts.sort()}]`;
}

/** Null, or a zero value, which older providers put in its place. */
export function isEmpty(marked: Value): boolean {
  const { value } = unmark(marked);
  return isArray(value) || isObject(value) ? Object.keys(value).length === 0 : !value;
}
