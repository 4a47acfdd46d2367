// Turns the overrides that speak of many places into those of one member.
import type { Block } from "@corbel/cty";
import {
  type Field,
  type FieldOverride,
  type FieldOverrides,
  innermost,
  mapBlock,
  type ObjectMapping,
} from "@corbel/tf-values";
import { getOwn, setOwn } from "@corbel/values";
import type { DataSourceOverride, Overrides } from "./types.ts";

/** The overrides of one kind of member, by Terraform name or pattern. */
type Entries<Entry> = Readonly<Record<string, Entry>> | undefined;

/** Whether a member's key is a rule for many members. */
export function isPattern(key: string): boolean {
  return key.includes("*");
}

/** In a pattern, `*` stands for any text. */
export function matchesPattern(name: string, pattern: string): boolean {
  const [first = "", ...parts] = pattern.split("*");
  const last = parts.pop();
  if (last === undefined) return name === pattern;
  let at = name.startsWith(first) ? first.length : Infinity;
  for (const part of parts) {
    const found = name.indexOf(part, at);
    at = found < 0 || at === Infinity ? Infinity : found + part.length;
  }
  return name.endsWith(last) && at <= name.length - last.length;
}

/** The keys that speak of a member, weakest first: patterns by how much they spell out, then its own. */
export function keysFor(entries: Entries<unknown>, name: string): string[] {
  const spelt = (pattern: string): number => pattern.replaceAll("*", "").length;
  const patterns = Object.keys(entries ?? {}).filter(
    (key) => isPattern(key) && matchesPattern(name, key),
  );
  // The plugin reads the file as it is, and in YAML a key with nothing under it holds null.
  return [...patterns.sort((a, b) => spelt(a) - spelt(b)), name].filter((key) =>
    getOwn(entries ?? {}, key),
  );
}

/**
 * All that the overrides say of one member, as if it were written out under the member's own key.
 * A function has no `block`.
 */
export function overridesOf<Entry extends DataSourceOverride>(
  name: string,
  entries: Entries<Entry>,
  block?: Block,
  { numbers }: Pick<Overrides, "numbers"> = {},
): Entry {
  const merged: Record<string, unknown> = {};
  const layers: Layer[] = [];
  for (const key of keysFor(entries, name)) {
    const { fields, anyDepth, ...options } = getOwn(entries ?? {}, key) as Entry;
    const isExact = key === name;
    if (anyDepth) layers.push({ fields: anyDepth, reach: "any depth" });
    if (fields) layers.push({ fields, reach: isExact ? "exact" : "where found" });
    for (const [option, value] of Object.entries(options)) {
      const namesNothing = option === "id" && typeof value === "string" && !has(block, value);
      if ((value ?? null) !== null && (isExact || !namesNothing)) merged[option] = value;
    }
  }
  return { ...merged, fields: block && combine(block, layers, numbers) } as unknown as Entry;
}

/** The same for the provider's settings. */
export function settingsOf(
  block: Block,
  { config, numbers }: Overrides,
): FieldOverrides | undefined {
  return combine(block, config ? [{ fields: config, reach: "exact" }] : [], numbers);
}

function has(block: Block | undefined, key: string): boolean {
  return block?.attributes.has(key) === true;
}

/** Field overrides from one key. A later layer wins, option by option. */
interface Layer {
  readonly fields: FieldOverrides;
  readonly reach: "exact" | "where found" | "any depth";
}

function combine(
  block: Block,
  all: readonly Layer[],
  numbers: Overrides["numbers"],
): FieldOverrides | undefined {
  const integers = numbers === "integer";
  if (!integers && all.every(({ reach }) => reach === "exact")) return all[0]?.fields;
  // Large providers repeat a block along thousands of paths, and rules say the same of each.
  const everywhere = new Map<ObjectMapping, FieldOverrides | undefined>();

  function ofObject(object: ObjectMapping, layers: readonly Layer[]): FieldOverrides | undefined {
    const isUniform = layers.every(({ reach }) => reach === "any depth");
    if (isUniform && everywhere.has(object)) return everywhere.get(object);
    // An exact key for a field that does not exist stays, so that it is reported.
    const result = { ...layers.find(({ reach }) => reach === "exact")?.fields };
    for (const field of object.fields) {
      const override = ofField(field, layers);
      if (override) setOwn(result, field.key, override);
    }
    const found = Object.keys(result).length > 0 ? Object.freeze(result) : undefined;
    if (isUniform) everywhere.set(object, found);
    return found;
  }

  function ofField(field: Field, layers: readonly Layer[]): FieldOverride | undefined {
    const inner = innermost(field.mapping);
    const result: Record<string, unknown> = {};
    if (integers && inner.kind === "primitive" && inner.terraform === "number") {
      result.type = "integer";
    }
    const below: Layer[] = [];
    for (const layer of layers) {
      if (layer.reach === "any depth") below.push(layer);
      const isExact = layer.reach === "exact";
      const given = getOwn(layer.fields, field.key);
      for (const [option, value] of Object.entries(given ?? {})) {
        if ((value ?? null) !== null && (isExact || suits(option, field))) result[option] = value;
      }
      if (given?.fields)
        below.push({ fields: given.fields, reach: isExact ? "exact" : "where found" });
    }
    const fields = inner.kind === "object" && ofObject(inner, below);
    if (fields) result.fields = fields;
    else if (inner.kind === "object") delete result.fields;
    return Object.keys(result).length > 0 ? result : undefined;
  }

  return ofObject(mapBlock(block), all);
}

/** Whether a rule's option can mean anything for a field. Fields of one name differ between members. */
export function suits(option: string, { mapping, input }: Field): boolean {
  const inner = innermost(mapping);
  switch (option) {
    case "default":
      return input;
    case "ignoreInput":
      return !input;
    case "maxItemsOne":
      return "flat" in mapping;
    case "type":
    case "overlayType":
    case "altTypes":
      return inner.kind === "primitive";
    case "asset":
      return inner.kind === "primitive" && inner.terraform === "string";
    case "fields":
    case "typeName":
    case "optionalProperties":
      return inner.kind === "object";
    default:
      return true;
  }
}
