import type { CtyValue } from "@corbel/cty";
import { type Properties, setOwn, unknown, type Value } from "@corbel/values";
import { alignWith } from "./align.ts";
import type { Mapping, ObjectMapping } from "./mapping.ts";
import { exactNumber, textToPulumi } from "./primitives.ts";
import { markValueSecrets } from "./secrets.ts";

/** Gives `toPulumi` what a Terraform value cannot say for itself. */
export interface ToPulumiOptions<Like extends Value = Properties> {
  /** The inputs that the value came from. They lend it their secrets, assets and order of sets. */
  readonly like?: Like | undefined;
}

/** Converts a block's value to Pulumi properties. Nulls are left out, and secrets are marked. */
export function toPulumi(
  mapping: ObjectMapping,
  value: CtyValue,
  options?: ToPulumiOptions,
): Properties {
  if (value.kind !== "object") throw new TypeError(`Expected an object, not ${value.kind}.`);
  return toPulumiValue(mapping, value, options) as Properties;
}

/** The same for a value of any type. */
export function toPulumiValue(
  mapping: Mapping,
  value: CtyValue,
  { like }: ToPulumiOptions<Value> = {},
): Value {
  return markValueSecrets(mapping, alignWith(mapping, convert(mapping, value, false), like), like);
}

const DYNAMIC: Mapping = { kind: "dynamic" };

/** With `exact`, a number that a double would round is given as its decimal text. */
export function convert(mapping: Mapping, value: CtyValue, exact: boolean): Value {
  const asText = mapping.kind === "primitive" && mapping.pulumi === "string";
  switch (value.kind) {
    case "null":
      return null;
    case "unknown":
      return unknown();
    case "dynamic":
      return convert(mapping, value.value, exact);
    case "string":
      return mapping.kind === "primitive" ? textToPulumi(mapping, value.value) : value.value;
    case "bool":
      return asText ? String(value.value) : value.value;
    case "number":
      if (asText) return value.decimal;
      return exact && mapping.kind === "primitive"
        ? (exactNumber(value.decimal) ?? value.decimal)
        : Number(value.decimal);
    case "map":
    case "object":
      return convertEntries(mapping, value.entries, exact);
    default: {
      const items = value.elements.map((element, index) =>
        convert(elementMapping(mapping, index), element, exact),
      );
      // A provider may return more than it promised. An array keeps all of it.
      return "flat" in mapping && mapping.flat && items.length < 2 ? (items[0] ?? null) : items;
    }
  }
}

function convertEntries(
  mapping: Mapping,
  entries: ReadonlyMap<string, CtyValue>,
  exact: boolean,
): Properties {
  const result: Record<string, Value> = {};
  for (const [key, entry] of entries) {
    if (mapping.kind !== "object") {
      setOwn(result, key, convert(elementMapping(mapping, 0), entry, exact));
      continue;
    }
    const field = mapping.byKey.get(key);
    if (!field || field.omitted) continue;
    const member = convert(field.mapping, entry, exact);
    if (member !== null) setOwn(result, field.name, member);
  }
  return result;
}

function elementMapping(mapping: Mapping, index: number): Mapping {
  if ("element" in mapping) return mapping.element;
  return (mapping.kind === "tuple" && mapping.elements[index]) || DYNAMIC;
}
