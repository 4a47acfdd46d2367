import { DiagnosticError, type Path } from "@corbel/diagnostics";
import type { EnumTypeSpec, ObjectTypeSpec, PropertySpec, TypeSpec } from "@corbel/schema";
import { catalogue } from "../catalogue.ts";
import {
  type Descriptor,
  type EnumShape,
  type Fields,
  isSchemaInteger,
  type ObjectShape,
  primitiveKindOf,
  type RefShape,
  type Scalar,
  type Shape,
  type UnionShape,
} from "../descriptor.ts";
import { createRegistry, type Registry, resolveShape } from "../registry.ts";
import { discriminated } from "../union.ts";
import { BUILT_IN_REFS, formatReference, qualify } from "./references.ts";

/** Turns descriptors into the types of a schema document. `createSchemaWriter` makes one. */
export interface SchemaWriter {
  /** Fields as the `properties` and `required` of an object, resource or function. */
  properties(fields: Fields): { properties: Record<string, PropertySpec>; required: string[] };
  /** The schema's `types`: every object and enum met so far, by token. */
  types(): Record<string, ObjectTypeSpec | EnumTypeSpec>;
}

/**
 * Turns descriptors into the parts of one package's schema. Its methods throw a `DiagnosticError`
 * for a name that the registry lacks, and for two types with one token.
 */
export function createSchemaWriter(options: {
  readonly packageName: string;
  readonly registry?: Registry;
}): SchemaWriter {
  const { packageName, registry = createRegistry() } = options;
  const shapes = new Map<string, ObjectShape | EnumShape>();
  const specs = new Map<string, ObjectTypeSpec | EnumTypeSpec>();
  /** The shapes that are being written, since the nearest object. */
  let open = new Set<Shape>();

  function properties(fields: Fields, path: Path): ReturnType<SchemaWriter["properties"]> {
    const entries = Object.entries(fields);
    return {
      properties: Object.fromEntries(
        entries.map(([name, field]) => [name, property(field, [...path, name])]),
      ),
      required: entries
        .filter(([, { traits }]) => !traits.optional && !traits.env && traits.default === undefined)
        .map(([name]) => name),
    };
  }

  function property(field: Descriptor, path: Path): PropertySpec {
    const { shape, traits } = field;
    const tooBig = Number.isInteger(traits.default) && !isSchemaInteger(traits.default);
    const takesDefault = holdsScalars(field) && !tooBig;
    return defined({
      ...expression(field, path),
      const: shape.kind === "literal" ? shape.value : undefined,
      // A schema is public, and holds only scalars and 32-bit integers. `validate` applies the rest.
      default: takesDefault && !traits.secret ? (traits.default as Scalar) : undefined,
      defaultInfo: takesDefault && traits.env ? { environment: [...traits.env] } : undefined,
      secret: traits.secret,
      // With `replaceOnChanges`, SDKs would take the decision away from the provider.
      willReplaceOnChanges: traits.replaceOnChanges,
      description: traits.description,
      deprecationMessage: traits.deprecationMessage,
    });
  }

  function holdsScalars(type: Descriptor): boolean {
    const shape = resolveShape(type, registry);
    if (shape?.kind === "union") return shape.members.every(holdsScalars);
    return ["string", "boolean", "integer", "number", "enum"].includes(shape?.kind ?? "");
  }

  function expression(type: Descriptor, path: Path): TypeSpec {
    return defined({ ...bare(type, path), plain: type.traits.plain });
  }

  /** In a schema only a named type can hold itself, so any other is `Any` where it recurs. */
  function bare({ shape }: Descriptor, path: Path): TypeSpec {
    if (open.has(shape)) return { $ref: BUILT_IN_REFS.any };
    const outer = open;
    open = new Set(shape.kind === "object" ? [] : [...outer, shape]);
    const spec = written(shape, path);
    open = outer;
    return spec;
  }

  function written(shape: Shape, path: Path): TypeSpec {
    switch (shape.kind) {
      case "literal":
        return { type: primitiveKindOf([shape.value]) };
      case "array":
        return { type: "array", items: expression(shape.element, path) };
      case "map":
        return { type: "object", additionalProperties: expression(shape.element, path) };
      case "enum":
      case "object":
        return { $ref: formatReference("types", declare(shape, path)) };
      case "union":
        return union(shape, path);
      case "resource":
        return {
          $ref: formatReference("resources", qualify(shape.token, packageName), shape.version),
        };
      case "ref":
        return named(shape, path);
      case "asset":
      case "archive":
      case "any":
      case "json":
        return { $ref: BUILT_IN_REFS[shape.kind] };
      default:
        return { type: shape.kind };
    }
  }

  function named({ name, version }: RefShape, path: Path): TypeSpec {
    if (version) return { $ref: formatReference("types", name.slice(0, -"Input".length), version) };
    const concrete = registry.lookup(name);
    if (!concrete) throw new DiagnosticError(catalogue("unregistered", path, { name }));
    return bare(concrete, path);
  }

  function union(shape: UnionShape, path: Path): TypeSpec {
    const oneOf = shape.members.map((member) => expression(member, path));
    if (shape.discriminator === undefined) return { oneOf };
    const mapping = [...discriminated(shape, registry)].flatMap(([value, member]) => {
      const { $ref } = bare(member, path);
      return $ref === undefined ? [] : [[value, $ref] as const];
    });
    return {
      oneOf,
      discriminator: { propertyName: shape.discriminator, mapping: Object.fromEntries(mapping) },
    };
  }

  function declare(shape: ObjectShape | EnumShape, path: Path): string {
    const token = qualify(shape.name, packageName);
    const earlier = shapes.get(token);
    if (earlier === shape) return token;
    if (earlier) throw new DiagnosticError(catalogue("duplicate-type", path, { token }));
    shapes.set(token, shape);
    const body: ObjectTypeSpec | EnumTypeSpec =
      shape.kind === "enum"
        ? { type: shape.base, enum: shape.members.map((member) => ({ ...member })) }
        : { type: "object", ...properties(shape.fields, path) };
    specs.set(token, defined({ description: shape.description, ...body }));
    return token;
  }

  return {
    properties(fields) {
      // An earlier call may have thrown halfway.
      open = new Set();
      return properties(fields, []);
    },
    types: () => Object.fromEntries([...specs].sort(([a], [b]) => (a < b ? -1 : 1))),
  };
}

function defined<T extends object>(spec: T): T {
  return Object.fromEntries(Object.entries(spec).filter(([, value]) => value !== undefined)) as T;
}
