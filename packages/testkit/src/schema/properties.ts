import type { ObjectSpec, PropertySpec, SchemaTypeSpec } from "./document-types.ts";
import type { NamedTypeSketch, Preset, Primitive, PropertySketch, TypeSketch } from "./sketch.ts";

/** What a sketch's numbered references can point to. */
export interface Targets {
  readonly types: readonly (NamedTypeSketch & { readonly token: string })[];
  readonly resources: readonly string[];
  readonly dangling: readonly string[];
  /** Declares the variants of a discriminated union on first use. */
  readonly tagged: () => SchemaTypeSpec;
}

const PRIMITIVES: readonly string[] = ["string", "boolean", "integer", "number"];

const pick = <T>(choices: readonly T[], index: number): T | undefined =>
  choices[index % choices.length];

export function uniqueBy<T>(items: readonly T[], key: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(key(item)).size);
}

export function typeSpec(sketch: TypeSketch, targets: Targets): SchemaTypeSpec {
  return { ...bareTypeSpec(sketch, targets), plain: sketch.plain || undefined };
}

function bareTypeSpec(sketch: TypeSketch, targets: Targets): SchemaTypeSpec {
  const reference = (table: string, token: string | undefined): SchemaTypeSpec =>
    token === undefined ? { type: "string" } : { $ref: `#/${table}/${token}` };
  switch (sketch.kind) {
    case "Any":
    case "Json":
    case "Asset":
    case "Archive":
      return { $ref: `pulumi.json#/${sketch.kind}` };
    case "stringMap":
      return { type: "object" };
    case "array":
      return { type: "array", items: typeSpec(sketch.element, targets) };
    case "map":
      return { type: "object", additionalProperties: typeSpec(sketch.element, targets) };
    case "named":
      return reference("types", pick(targets.types, sketch.target)?.token);
    case "resource":
      return reference("resources", pick(targets.resources, sketch.target));
    case "dangling":
      return { type: "string", ...reference("types", pick(targets.dangling, sketch.target)) };
    case "tagged":
      return targets.tagged();
    case "union":
      return {
        type: sketch.fallback ? "string" : undefined,
        oneOf: sketch.members.map((member) => typeSpec(member, targets)),
      };
    default:
      return { type: sketch.kind };
  }
}

/** `owner` is the object's place among the types: it may require only those before it. */
export function objectSpec(
  sketches: readonly PropertySketch[],
  targets: Targets,
  owner = Number.POSITIVE_INFINITY,
): Required<Pick<ObjectSpec, "properties">> & Pick<ObjectSpec, "required"> {
  const properties = uniqueBy(sketches, ({ name }) => name);
  const mayLoop = (type: TypeSketch): boolean =>
    type.kind === "union"
      ? type.members.every(mayLoop)
      : type.kind === "named" && type.target % targets.types.length >= owner;
  const required = properties
    .filter(({ required, type }) => required && !mayLoop(type))
    .map(({ name }) => name);
  return {
    properties: Object.fromEntries(properties.map((p) => [p.name, propertySpec(p, targets)])),
    required: required.length > 0 ? required : undefined,
  };
}

function propertySpec(sketch: PropertySketch, targets: Targets): PropertySpec {
  return {
    ...typeSpec(sketch.type, targets),
    ...sketch.docs,
    ...(sketch.preset && presetSpec(sketch.preset, sketch.type, targets)),
    secret: sketch.secret || undefined,
    replaceOnChanges: sketch.replaceOnChanges || undefined,
  };
}

function presetSpec({ source, values }: Preset, type: TypeSketch, targets: Targets): PropertySpec {
  const body = type.kind === "named" ? pick(targets.types, type.target)?.body : undefined;
  if (body && "members" in body) return { default: body.members[0]?.value };
  if (!PRIMITIVES.includes(type.kind)) return {};
  const value = values[type.kind as Primitive];
  if (source === "const" || source === "default") return { [source]: value };
  const defaultInfo = { environment: [`TESTKIT_${type.kind.toUpperCase()}`, "TESTKIT_FALLBACK"] };
  return { defaultInfo, default: source === "both" ? value : undefined };
}
