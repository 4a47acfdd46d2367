// What `pulumi convert --from terraform` reads: two trees of one outline, as upstream's bridge has.
// One holds Terraform's types, and the other what Pulumi calls each field and how it shows it.
import type { Field, Mapping, ObjectMapping } from "@corbel/tf-values";
import type { BridgedPackage } from "../plugin-data.ts";

const TYPES = { bool: 1, integer: 2, number: 3, string: 4, list: 5, map: 6, set: 7, dynamic: 8 };

const ASSET_KINDS = { asset: { file: 0, bytes: 1 }, archive: { file: 2, bytes: 3 } };

type ByKey<T> = Record<string, T>;

interface Shape {
  readonly type: number;
  readonly element?: { readonly schema: Shape } | { readonly resource: ByKey<Shape> };
  readonly minItems?: number;
  readonly maxItems?: number;
}

interface Naming {
  readonly name?: string;
  readonly maxItemsOne?: boolean;
  readonly element?: Naming;
  readonly fields?: ByKey<Naming>;
  readonly asset?: { readonly Kind: number; readonly HashField?: string };
  readonly default?: { readonly autonamed: true };
}

/** The package's mapping, as JSON text. It is made on demand, since most plugins are never asked. */
export function converterMapping(plugin: BridgedPackage): string {
  const [resources, dataSources] = (["resources", "dataSources"] as const).map((section) => {
    const shapes: ByKey<ByKey<Shape>> = Object.create(null);
    const names: ByKey<{ tok: string; fields: ByKey<Naming> }> = Object.create(null);
    for (const [tok, { terraformName, mapping }] of plugin.all(section)) {
      shapes[terraformName] = shapesOf(mapping);
      names[terraformName] = { tok, fields: namingsOf(mapping) };
    }
    return { shapes, names };
  });
  const { terraformName, mapping } = plugin.config;
  return JSON.stringify({
    name: terraformName,
    version: plugin.version,
    provider: {
      schema: shapesOf(mapping),
      resources: resources?.shapes,
      dataSources: dataSources?.shapes,
    },
    config: namingsOf(mapping),
    resources: resources?.names,
    dataSources: dataSources?.names,
  });
}

function shapesOf({ fields }: ObjectMapping): ByKey<Shape> {
  const shapes = fields.map(({ key, mapping, input, required, computed }) => [
    key,
    {
      ...shapeOf(mapping),
      required: required || undefined,
      optional: (input && !required) || undefined,
      computed: computed || undefined,
    },
  ]);
  return Object.fromEntries(shapes);
}

function shapeOf(mapping: Mapping): Shape {
  switch (mapping.kind) {
    case "primitive": {
      const isInteger = mapping.terraform === "number" && mapping.pulumi === "integer";
      return { type: TYPES[isInteger ? "integer" : mapping.terraform] };
    }
    case "asset":
      return { type: TYPES.string };
    case "dynamic":
      return { type: TYPES.dynamic };
    case "tuple":
      return { type: TYPES.list, element: { schema: { type: TYPES.dynamic } } };
    // A map whose element is a resource is one object, so a map of objects needs a level more.
    case "object":
      return { type: TYPES.map, element: { resource: shapesOf(mapping) } };
    case "map":
      return { type: TYPES.map, element: { schema: shapeOf(mapping.element) } };
    default: {
      const { kind, element, minItems, maxItems } = mapping;
      return {
        type: TYPES[kind],
        element:
          element.kind === "object"
            ? { resource: shapesOf(element) }
            : { schema: shapeOf(element) },
        minItems: minItems || undefined,
        maxItems: maxItems || undefined,
      };
    }
  }
}

/** Every name is given, so that none rests on the converter's own idea of a plural. */
function namingsOf({ fields }: ObjectMapping): ByKey<Naming> {
  const shown = fields.filter(({ omitted }) => !omitted);
  return Object.fromEntries(shown.map((field) => [field.key, fieldNaming(field)]));
}

function fieldNaming({ name, mapping, override: { asset, default: sources } }: Field): Naming {
  return {
    name,
    ...namingOf(mapping),
    asset: asset && {
      Kind: ASSET_KINDS[asset.kind][asset.as ?? "file"],
      HashField: asset.hashField,
    },
    default: sources?.autoName ? { autonamed: true } : undefined,
  };
}

function namingOf(mapping: Mapping): Naming | undefined {
  if (mapping.kind === "object") return { fields: namingsOf(mapping) };
  if (mapping.kind === "tuple") return { maxItemsOne: false };
  if (!("element" in mapping)) return undefined;
  const maxItemsOne = "flat" in mapping ? mapping.flat : undefined;
  return { maxItemsOne, element: namingOf(mapping.element) };
}
