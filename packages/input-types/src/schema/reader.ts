import type {
  EnumTypeSpec,
  ObjectTypeSpec,
  PackageSpec,
  PropertySpec,
  TypeSpec,
} from "@corbel/schema";
import { createType, type Descriptor, type Fields, type Shape } from "../descriptor.ts";
import { createRegistry, type Registry } from "../registry.ts";
import { BUILT_IN_REFS, parseReference } from "./references.ts";

export interface SchemaReader {
  /** The given registry with every type of the schema, each under its token followed by `Input`. */
  readonly registry: Registry;
  /** The `properties` and `required` of an object, resource or function, as fields. */
  fields(properties?: Readonly<Record<string, PropertySpec>>, required?: readonly string[]): Fields;
}

/** Turns a valid schema into descriptors. It does not check it: `@corbel/schema` does that. */
export function createSchemaReader(
  schema: PackageSpec,
  options: { readonly registry?: Registry } = {},
): SchemaReader {
  // An overlay without a body is only a name for hand-written code.
  const declared = new Map(
    Object.entries(schema.types ?? {}).filter(
      ([, spec]) => !spec.isOverlay || "enum" in spec || spec.properties,
    ),
  );

  const fields: SchemaReader["fields"] = (properties = {}, required = []) =>
    Object.fromEntries(
      Object.entries(properties).map(([name, spec]) => [
        name,
        property(spec, required.includes(name)),
      ]),
    );

  function property(spec: PropertySpec, required: boolean): Descriptor {
    return createType(
      spec.const === undefined ? shape(spec) : { kind: "literal", value: spec.const },
      {
        optional: !required,
        plain: spec.plain && !spec.secret,
        secret: spec.secret,
        replaceOnChanges: spec.replaceOnChanges || spec.willReplaceOnChanges,
        default: spec.default,
        env: spec.defaultInfo?.environment,
        description: spec.description,
        deprecationMessage: spec.deprecationMessage,
      },
    );
  }

  const expression = (spec: TypeSpec): Descriptor => createType(shape(spec), { plain: spec.plain });

  function shape(spec: TypeSpec): Shape {
    if (spec.$ref !== undefined) return reference(spec.$ref, spec.type);
    if (spec.oneOf) {
      const mapping = Object.entries(spec.discriminator?.mapping ?? {});
      return {
        kind: "union",
        members: spec.oneOf.map(expression),
        discriminator: spec.discriminator?.propertyName,
        mapping: Object.fromEntries(
          mapping
            .filter(([, target]) => target.includes("#/types/"))
            .map(([value, $ref]) => [value, expression({ $ref })]),
        ),
      };
    }
    if (spec.type === "array") return { kind: "array", element: expression(spec.items ?? {}) };
    if (spec.type !== "object") return { kind: spec.type ?? "any" } as Shape;
    return { kind: "map", element: expression(spec.additionalProperties ?? { type: "string" }) };
  }

  function reference($ref: string, fallback: TypeSpec["type"]): Shape {
    const builtIn = Object.entries(BUILT_IN_REFS).find(([, known]) => known === $ref);
    if (builtIn) return { kind: builtIn[0] } as Shape;
    const { table, token, version } = parseReference($ref, schema.name);
    if (table === "resources") return { kind: "resource", token, version };
    if (version || declared.has(token)) return { kind: "ref", name: `${token}Input`, version };
    return shape({ type: fallback === "object" || fallback === "array" ? undefined : fallback });
  }

  function definition([name, spec]: [string, ObjectTypeSpec | EnumTypeSpec]): Descriptor {
    const { description } = spec;
    return createType(
      "enum" in spec
        ? { kind: "enum", name, description, base: spec.type, members: spec.enum }
        : { kind: "object", name, description, fields: fields(spec.properties, spec.required) },
    );
  }

  const registry = (options.registry ?? createRegistry()).including([...declared].map(definition));
  return { registry, fields };
}
