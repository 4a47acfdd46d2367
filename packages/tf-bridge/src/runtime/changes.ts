// The provider's plan decides whether a resource changes. This file only says where.
import { type CtyValue, isWhollyKnown, stepsOf, valueAt, valueKey, valuesEqual } from "@corbel/cty";
import type { Path } from "@corbel/diagnostics";
import type { Change, DiffRequest } from "@corbel/provider/host";
import type { Plan } from "@corbel/tf-client";
import { type Field, type Mapping, type ObjectMapping, toPulumiPath } from "@corbel/tf-values";
import { equals, getAt, isArray, isSecret, matchesPath, unmark, type Value } from "@corbel/values";
import { comparable } from "./comparable.ts";
import { withoutNewDefaults } from "./new-defaults.ts";
import { pairMembers } from "./pair-members.ts";

/** One place, in each of the values that a diff looks at. */
interface Place {
  readonly path: Path;
  readonly prior: CtyValue;
  readonly planned: CtyValue;
  readonly config: CtyValue;
  readonly input: Value;
  readonly oldInput: Value;
  readonly output: Value;
}

/** A change that no input explains. It has no path, so no `replaceOnChanges` matches it. */
const UNNAMED: Change = { path: [], kind: "update" };

/** `isNew` marks the first value of a field that the user left alone, as after a provider's upgrade. */
type Found = Change & { readonly isNew?: boolean };

/** The changes in a plan, by Pulumi path. A plan that changes anything gives at least one. */
export function changesOf(
  mapping: ObjectMapping,
  plan: Pick<Plan, "action" | "config" | "prior" | "inPlace" | "replacePaths">,
  request: Pick<DiffRequest, "inputs" | "oldInputs"> & Partial<DiffRequest>,
): Change[] {
  if (plan.action === "none" || !plan.prior) return [];
  const { config, inPlace } = plan;
  const prior = plan.prior.value;
  const planned =
    plan.action === "update" ? withoutNewDefaults(mapping, inPlace, { prior, config }) : inPlace;
  const root = {
    path: [],
    prior,
    planned,
    config,
    input: request.inputs,
    oldInput: request.oldInputs ?? {},
    output: request.state ?? {},
  };
  const causes = distinctPaths(plan.replacePaths.map((path) => toPulumiPath(mapping, path)));
  const isCause = ({ path }: Change): boolean =>
    causes.some((cause) => matchesPath(cause, path) || matchesPath(path, cause));
  const changes = compare(mapping, root).map((change) =>
    named(isCause(change) ? { ...change, replace: true } : change),
  );
  if (plan.action === "replace" && !changes.some(({ replace }) => replace)) {
    return [
      ...changes,
      ...causes.map((path): Change => ({ path: path.slice(0, 1), kind: "update", replace: true })),
    ];
  }
  if (changes.length > 0) return changes;
  return outputChanges(mapping, root, { hasNewDefault: valueKey(planned) !== valueKey(inPlace) });
}

function named({ isNew, ...change }: Found): Change {
  return isNew && !change.replace ? UNNAMED : change;
}

function compare(mapping: Mapping, place: Place): Found[] {
  const { prior, planned, path } = place;
  if (valuesEqual(prior, planned)) return [];
  if ("flat" in mapping && mapping.flat)
    return compare(mapping.element, within(place, 0, undefined));
  // The keys and the length of a secret are secret too.
  const hidden = [place.input, place.oldInput, place.output].some(isSecret);
  const changes =
    hidden || shapeOf(prior) !== shapeOf(planned) ? undefined : compareMembers(mapping, place);
  return changes ?? [{ path, kind: kindOf(prior, planned) }];
}

function compareMembers(mapping: Mapping, place: Place): Found[] | undefined {
  if (mapping.kind === "object")
    return mapping.fields.flatMap((field) => compareField(field, place));
  if (mapping.kind === "set") return compareSet(mapping.element, place);
  const shape = shapeOf(place.prior);
  if (shape !== "list" && shape !== "map") return undefined;
  const steps = new Set([place.prior, place.planned].flatMap(stepsOf));
  return [...steps].flatMap((step) => {
    const element = "element" in mapping ? mapping.element : mapping;
    const inner = mapping.kind === "tuple" ? mapping.elements[step as number] : element;
    return compare(inner ?? element, within(place, step, step));
  });
}

/** A dynamic value may be a list in one state and a tuple in the next, with the same members. */
function shapeOf(value: CtyValue): CtyValue["kind"] {
  if (value.kind === "dynamic") return shapeOf(value.value);
  return value.kind === "tuple" ? "list" : value.kind === "object" ? "map" : value.kind;
}

function compareField(field: Field, parent: Place): Found[] {
  const place = within(parent, field.key, field.name);
  const { prior, planned, config } = place;
  if (!field.input || field.writeOnly) return [];
  // Providers make computed values unknown, and older ones swap null for zero, on any update.
  const isNoise = planned.kind === "unknown" || (isZero(prior) && isZero(planned));
  if (isNoise && valuesEqual(config, field.absent) && place.oldInput === null) return [];
  const isDefault = place.input === null || isOverriddenDefault(field, place.input);
  const isNew = isDefault && prior.kind === "null" && place.oldInput === null;
  return compareValues(field, place).map((change) => ({
    ...change,
    ...(isNew && { isNew }),
    ...(field.forceNew && { replace: true }),
  }));
}

function compareValues({ secret, mapping }: Field, place: Place): Found[] {
  const { prior, planned, path } = place;
  if (!secret) return compare(mapping, place);
  return valuesEqual(prior, planned) ? [] : [{ path, kind: kindOf(prior, planned) }];
}

function isOverriddenDefault({ override }: Field, input: Value): boolean {
  return equals(input, override.default?.value, { ignoreMarks: true });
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
  if (isWhollyKnown(planned) || !("elements" in planned) || !("elements" in prior))
    return undefined;
  const partners = pairMembers(element, planned.elements, prior.elements, []);
  return partners.length === prior.elements.length && partners.every(Boolean) ? [] : undefined;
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
function outputChanges(
  { fields }: ObjectMapping,
  root: Place,
  { hasNewDefault }: { readonly hasNewDefault: boolean },
): Change[] {
  const changes = fields.flatMap((field): Change[] => {
    const place = within(root, field.key, field.name);
    const { prior, planned, path } = place;
    if (field.omitted || prior.kind === "null" || valuesEqual(prior, planned)) return [];
    // The new default is then why the provider made the value unknown.
    if (hasNewDefault && !isWhollyKnown(planned)) return [];
    const leaves = field.mapping.kind === "dynamic" ? compareValues(field, place) : [];
    return leaves.length > 0 ? leaves : [{ path, kind: "update" }];
  });
  return changes.length > 0 ? changes : [UNNAMED];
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
    output: getAt(place.output, steps) ?? null,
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
