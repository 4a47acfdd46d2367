// Whether creating a resource again would name the same real object. No schema says so, but an ID or
// an identity that is made of inputs does.
import { type CtyValue, stepsOf, valueAt, valuesEqual } from "@corbel/cty";
import type { DiffRequest } from "@corbel/provider/host";
import type { Plan, ResourceState } from "@corbel/tf-client";
import { DEFAULTS_KEY, type Field, type Mapping } from "@corbel/tf-values";
import { getOwn, isArray } from "@corbel/values";
import type { BridgedResource } from "../plugin-data.ts";
import { MISSING_ID } from "./id.ts";

/** The strings among a resource's prior inputs, by whether a new object would have them too. */
interface Texts {
  readonly kept: string[];
  readonly changed: string[];
}

/** Two objects cannot share a name, so one that the user's inputs fix means deleting first. */
export function keepsItsName(
  { mapping, idKey }: BridgedResource,
  { action, config, planned }: Plan,
  prior: ResourceState,
  { id, inputs }: DiffRequest,
): boolean {
  const defaulted = inputs[DEFAULTS_KEY];
  // A new object gets a new auto-name, and none of what only `ignoreChanges` put into the plan.
  const isRenewed = ({ key, name }: Field): boolean =>
    (isArray(defaulted) && defaulted.includes(name)) ||
    ((getOwn(inputs, name) ?? null) === null && valueAt(config, [key]).kind !== "null");
  const isFixedName = (field: Field): boolean => {
    const { key, override } = field;
    const isName = key === "name" || key === idKey || Boolean(override.default?.autoName);
    const value = valueAt(config, [key]);
    if (!isName || isRenewed(field) || value.kind === "null") return false;
    return valuesEqual(value, valueAt(prior.value, [key]));
  };
  if (mapping.fields.some(isFixedName)) return true;

  // A replacement's plan has the provider's defaults. An update's also has what it computed before.
  const next = action === "replace" ? planned.value : config;
  const texts: Texts = { kept: [], changed: [] };
  for (const field of mapping.fields) {
    if (!field.input || field.key === "id") continue;
    const [before, after] = [prior.value, next].map((value) => valueAt(value, [field.key]));
    sortTexts(field.mapping, before as CtyValue, isRenewed(field) ? undefined : after, texts);
  }
  const isFixed = (name: string): boolean =>
    // A number that the service counted up may equal an input by chance.
    /\D/.test(name) &&
    !texts.changed.some((text) => name.includes(text)) &&
    /^[^\p{L}\p{N}]+$/u.test(without(texts.kept, name) ?? "");
  const identity = Object.values(JSON.parse(prior.identity?.json ?? "{}")).filter(Boolean);
  return isFixed(id) || (identity.length > 0 && isFixed(identity.join(" ")));
}

/**
 * Whether creating the object again is likely to give it this ID again: the ID holds an input, and
 * no digits besides, as one that a service makes up would.
 */
export function hasRepeatableId(
  { mapping }: BridgedResource,
  config: CtyValue,
  id: string,
): boolean {
  const texts: Texts = { kept: [], changed: [] };
  sortTexts(mapping, config, config, texts);
  return id === MISSING_ID || /^\D+$/.test(without(texts.kept, id) ?? "");
}

function sortTexts(
  mapping: Mapping,
  before: CtyValue,
  after: CtyValue | undefined,
  texts: Texts,
): void {
  if (before.kind === "string" && before.value !== "") {
    texts[after && valuesEqual(before, after) ? "kept" : "changed"].push(before.value);
  }
  // What names an object lies in its fields, and not among its tags.
  if (mapping.kind !== "object" && mapping.kind !== "list") return;
  for (const step of stepsOf(before)) {
    const field = mapping.kind === "object" ? mapping.byKey.get(step as string) : undefined;
    const inner = mapping.kind === "object" ? field?.input && field.mapping : mapping.element;
    if (inner) sortTexts(inner, valueAt(before, [step]), after && valueAt(after, [step]), texts);
  }
}

/** A name with a space for each of the texts in it, if it holds any. */
function without(texts: readonly string[], name: string): string | undefined {
  const held = texts.filter((text) => name.includes(text)).sort((a, b) => b.length - a.length);
  return held.length > 0
    ? held.reduce((rest, text) => rest.replaceAll(text, " "), name)
    : undefined;
}
