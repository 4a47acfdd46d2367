// The provider's plan decides whether a resource changes. This file only says where.
import { type CtyValue, isWhollyKnown, stepsOf, valueAt, valueKey, valuesEqual } from "@corbel/cty";
import type { Path } from "@corbel/diagnostics";
import type { Change, DiffRequest } from "@corbel/provider/host";
import type { Plan } from "@corbel/tf-client";
import { type Field, type Mapping, type ObjectMapping, toPulumiPath } from "@corbel/tf-values";
import { getAt, isArray, isSecret, matchesPath, unmark, type Value } from "@corbel/values";
import { comparable } from "./comparable.ts";

/** One place, in each of the values that a diff looks at. */
interface Place {
  readonly path: Path;
  readonly prior: CtyValue;
  readonly planned: CtyValue;
  readonly config: CtyValue;
  readonly input: Value;
  readonly oldInput: Value;
}

/** The changes in a plan, by Pulumi path. A plan that changes anything gives at least one. */
export function changesOf(
  mapping: ObjectMapping,
  plan: Pick<Plan, "action" | "config" | "prior" | "inPlace" | "replacePaths">,
  { inputs, oldInputs = {} }: Pick<DiffRequest, "inputs" | "oldInputs">,
): Change[] {
  if (plan.action === "none" || !plan.prior) return [];
  const { config, inPlace: planned } = plan;
  const root = {
    path: [],
    prior: plan.prior.value,
    planned,
    config,
    input: inputs,
    oldInput: oldInputs,
  };
  const causes = distinctPaths(plan.replacePaths.map((path) => toPulumiPath(mapping, path)));
  const isCause = ({ path }: Change): boolean =>
    causes.some((cause) => matchesPath(cause, path) || matchesPath(path, cause));
  const changes = compare(mapping, root).map((change) =>
    isCause(change) ? { ...change, replace: true } : change,
  );
  if (plan.action === "replace" && !changes.some(({ replace }) => replace)) {
    return [
      ...changes,
      ...causes.map((path): Change => ({ path: path.slice(0, 1), kind: "update", replace: true })),
    ];
  }
  return changes.length > 0 ? changes : outputChanges(mapping, root);
}

function compare(mapping: Mapping, place: Place): Change[] {
  const { prior, planned, path } = place;
  if (valuesEqual(prior, planned)) return [];
  if ("flat" in mapping && mapping.flat)
    return compare(mapping.element, within(place, 0, undefined));
  // The keys and the length of a secret are secret too.
  const hidden = isSecret(place.input) || isSecret(place.oldInput);
  const changes =
    hidden || prior.kind !== planned.kind ? undefined : compareMembers(mapping, place);
  return changes ?? [{ path, kind: kindOf(prior, planned) }];
}

function compareMembers(mapping: Mapping, place: Place): Change[] | undefined {
  if (mapping.kind === "object")
    return mapping.fields.flatMap((field) => compareField(field, place));
  if (mapping.kind === "set") return compareSet(mapping.element, place);
  if (mapping.kind !== "list" && mapping.kind !== "map") return undefined;
  const steps = new Set([place.prior, place.planned].flatMap(stepsOf));
  return [...steps].flatMap((step) => compare(mapping.element, within(place, step, step)));
}

function compareField(field: Field, parent: Place): Change[] {
  const place = within(parent, field.key, field.name);
  const { prior, planned, config } = place;
  if (!field.input || field.writeOnly) return [];
  // Providers make computed values unknown, and older ones swap null for zero, on any update.
  const isNoise = planned.kind === "unknown" || (isZero(prior) && isZero(planned));
  if (isNoise && valuesEqual(config, field.absent) && place.oldInput === null) return [];
  const changes =
    field.secret && !valuesEqual(prior, planned)
      ? [{ path: place.path, kind: kindOf(prior, planned) }]
      : compare(field.mapping, place);
  return field.forceNew ? changes.map((change) => ({ ...change, replace: true })) : changes;
}

/**
 * Compares the members as the user wrote them, since those in the plan have no stable identity once
 * the provider has filled them in. An index is the member's in the old or new inputs.
 */
function compareSet(
  element: Mapping,
  { path, input, oldInput, prior, planned }: Place,
): Change[] | undefined {
  const [before, after] = [oldInput, input].map((value) => memberKeys(element, value));
  if (!before || !after) return undefined;
  const kinds = new Map<number, Change["kind"]>();
  for (const [key, index] of before) if (!after.has(key)) kinds.set(index, "delete");
  for (const [key, index] of after)
    if (!before.has(key)) kinds.set(index, kinds.has(index) ? "update" : "add");
  if (kinds.size > 0) {
    return Array.from(kinds, ([index, kind]) => ({
      path: [...path, index],
      kind,
      againstInputs: true,
    }));
  }
  // The same members were asked for, so this is drift, or else only computed values turned unknown.
  const sameSize = stepsOf(prior).length === stepsOf(planned).length;
  return sameSize && !isWhollyKnown(planned) ? [] : undefined;
}

/** The index of each distinct member, unless the inputs are in a shape that no longer converts. */
function memberKeys(element: Mapping, marked: Value): Map<string | number, number> | undefined {
  const members = unmark(marked).value ?? [];
  if (!isArray(members)) return undefined;
  const keys = new Map<string | number, number>();
  for (const [index, member] of members.entries()) {
    const value = comparable(element, member);
    if (!value) return undefined;
    const key = isWhollyKnown(value) ? valueKey(value) : index;
    if (!keys.has(key)) keys.set(key, index);
  }
  return keys;
}

/** For a change that the provider wants although no input explains it. */
function outputChanges({ fields }: ObjectMapping, { prior, planned }: Place): Change[] {
  const changed = fields.filter(
    ({ key, omitted }) => !omitted && !valuesEqual(valueAt(prior, [key]), valueAt(planned, [key])),
  );
  const paths = changed.length > 0 ? changed.map(({ name }) => [name]) : [[]];
  return paths.map((path) => ({ path, kind: "update" }));
}

/** One step down. The one element of a flattened list has no step in Pulumi. */
function within(place: Place, key: string | number, name: string | number | undefined): Place {
  const steps = name === undefined ? [] : [name];
  return {
    path: [...place.path, ...steps],
    prior: valueAt(place.prior, [key]),
    planned: valueAt(place.planned, [key]),
    config: valueAt(place.config, [key]),
    input: getAt(place.input, steps) ?? null,
    oldInput: getAt(place.oldInput, steps) ?? null,
  };
}

function kindOf(prior: CtyValue, planned: CtyValue): Change["kind"] {
  if (prior.kind === "null") return "add";
  return planned.kind === "null" ? "delete" : "update";
}

function isZero(value: CtyValue): boolean {
  if (value.kind === "number") return value.decimal === "0";
  if (value.kind === "string" || value.kind === "bool") return !value.value;
  return value.kind !== "unknown" && value.kind !== "dynamic" && stepsOf(value).length === 0;
}

/** SDKv2 names a set once for each member that changed. */
function distinctPaths(paths: Path[]): Path[] {
  return [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()];
}
