import type { Block, CtyValue } from "@corbel/cty";
import { getOwn, type Properties, type Value } from "@corbel/values";
import { pluralKey, pulumiName } from "./names.ts";
import type { FieldOverride, PulumiPrimitive } from "./overrides.ts";

/** A Terraform type together with the way that Pulumi shows it. */
export type Mapping =
  | PrimitiveMapping
  | AssetMapping
  | { readonly kind: "dynamic" }
  | SequenceMapping
  | { readonly kind: "map"; readonly element: Mapping; readonly ofBlocks?: boolean }
  | { readonly kind: "tuple"; readonly elements: readonly Mapping[] }
  | ObjectMapping;

/** Pairs a Terraform primitive with the Pulumi type that shows it, which an override can change. */
export interface PrimitiveMapping {
  readonly kind: "primitive";
  readonly terraform: "string" | "number" | "bool";
  readonly pulumi: PulumiPrimitive;
}

/** A Terraform string that Pulumi shows as an asset or archive. */
export interface AssetMapping {
  readonly kind: "asset";
  readonly archive: boolean;
  readonly as: "file" | "bytes";
}

/** How a Terraform list or set appears in Pulumi. */
export interface SequenceMapping {
  readonly kind: "list" | "set";
  readonly element: Mapping;
  /** Pulumi shows the one element, and not an array. */
  readonly flat: boolean;
  /** Unlike the members of an attribute, blocks cannot be null. */
  readonly ofBlocks?: boolean;
  readonly minItems?: number;
  readonly maxItems?: number;
}

/** How a Terraform block or object appears in Pulumi. `mapBlock` makes one. */
export interface ObjectMapping {
  readonly kind: "object";
  /** Absent for an object type, whose attributes say nothing of being required or computed. */
  readonly block: Block | undefined;
  readonly fields: readonly Field[];
  /** By Pulumi name. */
  readonly byName: ReadonlyMap<string, Field>;
  /** By Terraform name. */
  readonly byKey: ReadonlyMap<string, Field>;
}

/** One attribute or nested block, with both of its names and its override applied. */
export interface Field {
  /** The Terraform name. */
  readonly key: string;
  /** The Pulumi name. */
  readonly name: string;
  readonly mapping: Mapping;
  /** Whether a user may set it. */
  readonly input: boolean;
  readonly required: boolean;
  readonly computed: boolean;
  readonly secret: boolean;
  readonly writeOnly: boolean;
  readonly omitted: boolean;
  readonly forceNew: boolean;
  /** What Terraform gets when the field is left out. */
  readonly absent: CtyValue;
  readonly description: string | undefined;
  readonly deprecationMessage: string | undefined;
  readonly override: FieldOverride;
}

/** The mapping of what Pulumi shows: for a flattened list, that of its element. */
export function shown(mapping: Mapping): Mapping {
  return "flat" in mapping && mapping.flat ? shown(mapping.element) : mapping;
}

/** The mapping beneath every level of list, set and map. */
export function innermost(mapping: Mapping): Mapping {
  return "element" in mapping ? innermost(mapping.element) : mapping;
}

export function showsArray(mapping: Mapping): boolean {
  const { kind } = shown(mapping);
  return kind === "list" || kind === "set" || kind === "tuple";
}

/** The mapping of one member of what Pulumi shows. All beneath a dynamic value is dynamic. */
export function memberMapping(mapping: Mapping, step: string | number): Mapping | undefined {
  const visible = shown(mapping);
  if ("element" in visible) return visible.element;
  if (visible.kind === "tuple") return visible.elements[step as number];
  if (visible.kind === "object") return visible.byName.get(step as string)?.mapping;
  return visible.kind === "dynamic" ? visible : undefined;
}

/** A field's value in properties that may have been stored under other overrides. */
export function storedMember(
  parent: ObjectMapping,
  field: Field,
  stored: Properties,
): Value | undefined {
  const member = getOwn(stored, field.name);
  if (member !== undefined || !("flat" in field.mapping || field.override.name)) return member;
  const formerName = [pulumiName(field.key), pulumiName(pluralKey(field.key))].find(
    (name) => !parent.byName.has(name) && Object.hasOwn(stored, name),
  );
  return formerName === undefined ? undefined : stored[formerName];
}
