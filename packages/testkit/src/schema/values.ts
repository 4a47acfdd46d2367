import fc from "fast-check";
import {
  ARCHIVE,
  ASSET,
  REFERENCE,
  SIGNATURE,
  WIRE_UNKNOWN,
  type WireProperties,
  type WireValue,
  wireSecret,
} from "../wire/document.ts";
import { type SchemaDocumentConstraints, schemaDocument } from "./document.ts";
import type { NamedTypeSpec, PropertySpec, SchemaDocument } from "./document-types.ts";

/** Limits the values that are generated to fit a schema's types. */
export interface FittingValueConstraints {
  /** Wraps some nodes as secrets, except where the type is `plain`. Off by default. */
  readonly secrets?: boolean;
  /** Makes some nodes unknown, except where the type is `plain`. Off by default. */
  readonly unknowns?: boolean;
  /** Below this depth, collections are empty and optional properties absent. Default 4. */
  readonly maxDepth?: number;
}

/** Only `types` is read, so any schema will do. */
type Types = { readonly types?: Readonly<Record<string, NamedTypeSpec>> };

/** Wire JSON that fits a type expression of `document`, such as `{ $ref: "#/types/…" }`. */
export function valueOfSchemaType(
  document: Types,
  type: PropertySpec,
  constraints: FittingValueConstraints = {},
): fc.Arbitrary<WireValue> {
  return fitter(document, constraints).value(type, constraints.maxDepth ?? 4);
}

/** Wire JSON for a set of properties, such as a resource's inputs. The object itself is never marked. */
export function valueOfSchemaProperties(
  document: Types,
  object: Pick<NamedTypeSpec, "properties" | "required">,
  constraints: FittingValueConstraints = {},
): fc.Arbitrary<WireProperties> {
  return fitter(document, constraints).object(object, constraints.maxDepth ?? 4);
}

/** A schema, the token of one of its resources, and inputs that fit that resource. */
export function schemaWithInputs(
  constraints: SchemaDocumentConstraints & Omit<FittingValueConstraints, "maxDepth"> = {},
): fc.Arbitrary<{ document: SchemaDocument; token: string; inputs: WireProperties }> {
  const { secrets, unknowns } = constraints;
  return schemaDocument(constraints)
    .filter(({ resources = {} }) => Object.keys(resources).length > 0)
    .chain((document) =>
      fc.oneof(
        ...Object.entries(document.resources ?? {}).map(([token, resource]) =>
          valueOfSchemaProperties(
            document,
            { properties: resource.inputProperties, required: resource.requiredInputs },
            { secrets, unknowns },
          ).map((inputs) => ({ document, token, inputs })),
        ),
      ),
    );
}

function fitter({ types = {} }: Types, { secrets, unknowns }: FittingValueConstraints) {
  type Values = fc.Arbitrary<WireValue>;
  const text = fc.oneof(fc.string({ maxLength: 6 }), fc.constantFrom("", "é😀", "true", "1"));
  const key = fc.constantFrom("a", "b", "fooBar", "foo_bar", "a.b", "", "__proto__", "constructor");

  function value(type: PropertySpec, depth: number): Values {
    // Built on demand, because types are recursive.
    const known = fc.constant(null).chain(() => bare(type, depth));
    if (type.plain || type.const !== undefined) return known;
    return fc.oneof(
      { withCrossShrink: true },
      { weight: 8, arbitrary: known },
      { weight: secrets ? 2 : 0, arbitrary: known.map(wireSecret) },
      { weight: unknowns ? 1 : 0, arbitrary: fc.constant(WIRE_UNKNOWN) },
    );
  }

  function bare(type: PropertySpec, depth: number): Values {
    if (type.const !== undefined) return fc.constant(type.const);
    if (type.$ref !== undefined) return reference(type.$ref, type, depth);
    if (type.oneOf) {
      // A union may be all that ends a cycle, and then its simplest member is the way out.
      const members = depth > 0 ? type.oneOf : shallowest(type.oneOf);
      return fc.oneof(...members.map((member) => bare(member, depth)));
    }
    const maxLength = depth > 0 ? 3 : 0;
    switch (type.type) {
      case "boolean":
        return fc.boolean();
      case "integer":
        return fc.integer();
      case "number":
        return fc.integer().map((quarters) => quarters / 4);
      case "array":
        return fc.array(value(type.items ?? {}, depth - 1), { maxLength });
      case "object": {
        const entry = fc.tuple(key, value(type.additionalProperties ?? {}, depth - 1));
        return fc.array(entry, { maxLength }).map(Object.fromEntries);
      }
      default:
        return text;
    }
  }

  function reference($ref: string, { type }: PropertySpec, depth: number): Values {
    if ($ref === "pulumi.json#/Asset") return text.map((text) => ({ [SIGNATURE]: ASSET, text }));
    if ($ref === "pulumi.json#/Archive")
      return fc.constant({ [SIGNATURE]: ARCHIVE, path: "a.zip" });
    if ($ref.startsWith("pulumi.json#")) {
      const any = { $ref };
      const scalars = [{ type: "string" }, { type: "number" }, { type: "boolean" }] as const;
      const array = { type: "array", items: any } as const;
      return bare(
        { oneOf: [...scalars, array, { type: "object", additionalProperties: any }] },
        depth,
      );
    }
    if (/#\/(resources|provider)/.test($ref)) {
      const urn = `urn:pulumi:stack::project::${tokenOf($ref)}::other`;
      return fc.constant({ [SIGNATURE]: REFERENCE, urn, id: "other-id" });
    }
    const named = types[tokenOf($ref)];
    if (!named) return bare({ type }, depth);
    if (named.enum) return fc.constantFrom(...named.enum.map((member) => member.value));
    return object(named, depth);
  }

  function object(spec: NamedTypeSpec, depth: number): fc.Arbitrary<WireProperties> {
    const entries = Object.entries(spec.properties ?? {}).map(([name, property]) => {
      const present = value(property, depth - 1).map((member) => [[name, member] as const]);
      if (spec.required?.includes(name)) return present;
      const absent = fc.constant([]);
      return depth > 0 ? fc.oneof({ withCrossShrink: true }, absent, present, present) : absent;
    });
    return fc.tuple(...entries).map((members) => Object.fromEntries(members.flat()));
  }

  /** The members whose smallest value has the fewest levels of objects. */
  function shallowest(members: readonly PropertySpec[]): PropertySpec[] {
    const fits = (type: PropertySpec, levels: number): boolean => {
      if (type.oneOf) return type.oneOf.some((member) => fits(member, levels));
      const named = type.$ref?.startsWith("#/types/") ? types[tokenOf(type.$ref)] : undefined;
      return (named?.required ?? []).every(
        (name) => levels > 0 && fits(named?.properties?.[name] ?? {}, levels - 1),
      );
    };
    for (let levels = 0; levels <= Object.keys(types).length; levels++) {
      const found = members.filter((member) => fits(member, levels));
      if (found.length > 0) return found;
    }
    throw new RangeError("No finite value fits this union: each member requires itself.");
  }

  return { value, object };
}

const tokenOf = ($ref: string): string => decodeURIComponent($ref.replace(/^.*?#\/\w+\/?/, ""));
