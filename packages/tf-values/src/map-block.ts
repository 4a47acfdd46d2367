import {
  type Attribute,
  absentBlock,
  type Block,
  type CtyType,
  cty,
  type NestedBlock,
} from "@corbel/cty";
import { getOwn } from "@corbel/values";
import type { Field, Mapping, ObjectMapping } from "./mapping.ts";
import { pluralKey, pulumiName } from "./names.ts";
import type { FieldOverride, FieldOverrides } from "./overrides.ts";

const NO_OVERRIDE: FieldOverride = {};

const NO_OVERRIDES: FieldOverrides = Object.freeze({});

/** Large providers repeat the same blocks thousands of times, so each is mapped once. */
const mappings = new WeakMap<FieldOverrides, WeakMap<Block, ObjectMapping>>();

/**
 * Decides the Pulumi name and shape of everything in a block. Frozen overrides are taken never to
 * change, so the result for them is remembered.
 */
export function mapBlock(block: Block, given?: FieldOverrides): ObjectMapping {
  const overrides = given ?? NO_OVERRIDES;
  if (Object.isFrozen(overrides) && !mappings.has(overrides))
    mappings.set(overrides, new WeakMap());
  const known = mappings.get(overrides);
  const mapping =
    known?.get(block) ?? mapObject([...block.attributes, ...block.blocks], overrides, block);
  known?.set(block, mapping);
  return mapping;
}

/** The same for a value of any type. */
export function mapType(type: CtyType, override: FieldOverride = NO_OVERRIDE): Mapping {
  return mapLevel(type, override, override.maxItemsOne ?? false);
}

function mapLevel(type: CtyType, override: FieldOverride, flat = false): Mapping {
  switch (type.kind) {
    case "dynamic":
      return { kind: "dynamic" };
    case "list":
    case "set":
      return { kind: type.kind, element: mapLevel(type.element, override), flat };
    case "map":
      return { kind: "map", element: mapLevel(type.element, override) };
    case "tuple":
      return { kind: "tuple", elements: type.elements.map((element) => mapType(element)) };
    case "object":
      return mapObject(
        Array.from(type.attributes, ([key, member]) => [key, { type: member, optional: true }]),
        override.fields,
      );
  }
  const { asset } = override;
  if (asset && type.kind === "string") {
    return { kind: "asset", archive: asset.kind === "archive", as: asset.as ?? "file" };
  }
  const pulumi = override.type ?? (type.kind === "bool" ? "boolean" : type.kind);
  return { kind: "primitive", terraform: type.kind, pulumi };
}

function mapNested(nested: NestedBlock, override: FieldOverride, ofBlocks: boolean): Mapping {
  const { nesting: kind, minItems = 0, maxItems = 0 } = nested;
  const element = mapBlock(nested.block, override.fields);
  if (kind === "single" || kind === "group") return element;
  if (kind === "map") return { kind, element, ofBlocks };
  const flat = override.maxItemsOne ?? maxItems === 1;
  return { kind, element, flat, ofBlocks, minItems, maxItems };
}

type Source = readonly [key: string, source: Attribute | NestedBlock];

function mapObject(
  sources: readonly Source[],
  overrides: FieldOverrides = {},
  block?: Block,
): ObjectMapping {
  const byKey = new Map<string, Mutable<Field>>();
  for (const [key, source] of sources) {
    byKey.set(key, mapField(key, source, getOwn(overrides, key) ?? NO_OVERRIDE));
  }
  const fields = [...byKey.values()];
  const byName = new Map<string, Field>();
  const losers: Mutable<Field>[] = [];
  for (const field of fields.toSorted((a, b) => (a.key < b.key ? -1 : 1))) {
    field.name = field.override.name ?? defaultName(field, byKey);
    const holder = byName.get(field.name);
    if (holder && !holder.override.name && !field.override.name) losers.push(field);
    else byName.set(field.name, field);
  }
  // `a1` and `a_1` both give `a1`, so the later one keeps its Terraform name.
  for (const field of losers) {
    field.name = field.key;
    while (byName.has(field.name)) field.name += "_";
    byName.set(field.name, field);
  }
  return { kind: "object", block, fields, byName, byKey };
}

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

function defaultName({ key, mapping }: Field, siblings: ReadonlyMap<string, Field>): string {
  // Pulumi's schema refuses this name at every level.
  if (key === "pulumi") return "pulumiInfo";
  if (!("flat" in mapping) || mapping.flat) return pulumiName(key);
  const many = pluralKey(key);
  const sibling = siblings.get(many);
  const taken = sibling && (sibling.override.name ?? many) === many;
  return pulumiName(taken ? key : many);
}

function mapField(key: string, source: Source[1], override: FieldOverride): Field {
  const isBlock = "nesting" in source;
  const attribute: Partial<Attribute> = isBlock
    ? { optional: true, required: (source.minItems ?? 0) > 0 }
    : source;
  const { required = false, computed = false, writeOnly = false } = attribute;
  const { description, deprecated, deprecationMessage } = isBlock ? source.block : source;
  return {
    key,
    name: key,
    mapping: isBlock ? mapNested(source, override, true) : mapAttribute(source, override),
    input: !(computed && !attribute.optional && !required) && !override.computedOnly,
    required,
    computed,
    secret: override.secret ?? (attribute.sensitive === true || writeOnly),
    writeOnly,
    omitted: override.omit ?? false,
    forceNew: override.forceNew ?? false,
    absent: isBlock ? absentBlock(source) : cty.null,
    description: override.description ?? (description || undefined),
    deprecationMessage:
      override.deprecationMessage ?? (deprecated ? deprecationMessage || "Deprecated" : undefined),
    override,
  };
}

function mapAttribute({ nested, type }: Attribute, override: FieldOverride): Mapping {
  return nested ? mapNested(nested, override, false) : mapType(type, override);
}
