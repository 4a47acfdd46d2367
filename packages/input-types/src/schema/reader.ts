import { DiagnosticError, type Path } from "@corbel/diagnostics";
import type {
  BuiltInType,
  EnumTypeSpec,
  ObjectTypeSpec,
  PackageSpec,
  PropertySpec,
  TypeSpec,
} from "@corbel/schema";
import {
  isBodilessOverlay,
  type MemberTarget,
  readMapping,
  readReference,
} from "@corbel/schema/reading";
import { createType } from "../create-type.ts";
import type { Descriptor, Fields, Shape } from "../descriptor.ts";
import { createRegistry, type Registry } from "../registry.ts";

/** Turns the types of a schema document into descriptors. `createSchemaReader` makes one. */
export interface SchemaReader {
  /** The given registry with every type of the schema, each under its token followed by `Input`. */
  readonly registry: Registry;
  /** The `properties` and `required` of an object, resource or function, as fields. */
  fields(properties?: Readonly<Record<string, PropertySpec>>, required?: readonly string[]): Fields;
}

/**
 * Turns a valid schema into descriptors. It does not check it: `@corbel/schema` does that.
 * @throws DiagnosticError for a `$ref` that cannot be read at all.
 */
export function createSchemaReader(
  schema: PackageSpec,
  options: { readonly registry?: Registry } = {},
): SchemaReader {
  const declared = new Map(
    Object.entries(schema.types ?? {}).filter(([, spec]) => !isBodilessOverlay(spec)),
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
      const members = spec.oneOf.map(expression);
      const named = spec.oneOf.flatMap(({ $ref }, index) => {
        const found = $ref === undefined ? undefined : target($ref);
        return found && "token" in found
          ? [[found.token, members[index] as Descriptor] as const]
          : [];
      });
      return {
        kind: "union",
        members,
        discriminator: spec.discriminator?.propertyName,
        mapping: Object.fromEntries(readMapping(spec.discriminator?.mapping, named)),
      };
    }
    if (spec.type === "array") return { kind: "array", element: expression(spec.items ?? {}) };
    if (spec.type !== "object") return { kind: spec.type ?? "any" } as Shape;
    return { kind: "map", element: expression(spec.additionalProperties ?? { type: "string" }) };
  }

  function target($ref: string): BuiltInType | MemberTarget {
    const found = readReference($ref, schema.name, []);
    if (!("code" in found)) return found;
    const uses = usesOf($ref, schema, []).map((path) => ({ ...found, path }));
    throw new DiagnosticError(uses.length > 0 ? uses : found);
  }

  function reference($ref: string, fallback: TypeSpec["type"]): Shape {
    const found = target($ref);
    if (!("token" in found)) return { kind: found.kind };
    const { kind, token } = found;
    const version = found.package?.name === schema.name ? undefined : found.package?.version;
    if (kind === "resource") return { kind, token, version };
    if (version || declared.has(token)) return { kind: "ref", name: `${token}Input`, version };
    return shape({ type: fallback === "object" || fallback === "array" ? undefined : fallback });
  }

  function definition([name, spec]: [string, ObjectTypeSpec | EnumTypeSpec]): Descriptor {
    const { description, properties, required } = spec as ObjectTypeSpec;
    return createType(
      spec.type !== "object" && "enum" in spec
        ? { kind: "enum", name, description, base: spec.type, members: spec.enum }
        : { kind: "object", name, description, fields: fields(properties, required) },
    );
  }

  const registry = (options.registry ?? createRegistry()).including([...declared].map(definition));
  return { registry, fields };
}

/** The path of each `$ref` with this text. */
function usesOf($ref: string, node: unknown, path: Path): Path[] {
  if (typeof node !== "object" || node === null) return [];
  return Object.entries(node).flatMap(([key, value]) => {
    const at = [...path, Array.isArray(node) ? Number(key) : key];
    return key === "$ref" && value === $ref ? [at] : usesOf($ref, value, at);
  });
}
