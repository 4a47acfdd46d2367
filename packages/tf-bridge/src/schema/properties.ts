import type { PropertySpec, Scalar, TypeSpec } from "@corbel/schema";
import type { Field, Mapping, ObjectMapping } from "@corbel/tf-values";

export interface TypeReferences {
  /** The token of the object type that a field holds. */
  object(mapping: ObjectMapping, field: Field | undefined): string;
  /** Declares a hand-written type. */
  overlay(token: string): void;
}

/** A property as an output, and as an input. */
export interface Property {
  readonly field: Field;
  readonly output: PropertySpec;
  readonly input: PropertySpec;
}

const IGNORED_INPUT = "The provider now computes this, so a value that is given is ignored.";

export function propertyOf(field: Field, references: TypeReferences): Property {
  const { description, deprecationMessage, secret, forceNew, override } = field;
  const output: PropertySpec = typeSpec(field.mapping, references, field);
  if (description) output.description = description;
  if (deprecationMessage) output.deprecationMessage = deprecationMessage;
  if (secret) output.secret = true;
  if (override.language) output.language = override.language;
  if (override.ignoreInput) {
    return { field, output, input: { ...output, deprecationMessage: IGNORED_INPUT } };
  }
  if (!override.default && !forceNew) return { field, output, input: output };
  const replaces = forceNew && { willReplaceOnChanges: true };
  return { field, output, input: { ...output, ...defaultSpec(field, output), ...replaces } };
}

export function typeSpec(mapping: Mapping, references: TypeReferences, field?: Field): TypeSpec {
  switch (mapping.kind) {
    case "primitive": {
      const type = mapping.pulumi;
      const override = field?.override ?? {};
      const overlay = (token: string): TypeSpec => {
        references.overlay(token);
        return { type, $ref: `#/types/${token}` };
      };
      const main = override.overlayType ? overlay(override.overlayType) : { type };
      return override.altTypes?.length
        ? { type, oneOf: [main, ...override.altTypes.map(overlay)] }
        : main;
    }
    case "asset":
      return { $ref: `pulumi.json#/${mapping.archive ? "Archive" : "Asset"}` };
    case "dynamic":
      return { $ref: "pulumi.json#/Any" };
    case "tuple":
      return { type: "array", items: { $ref: "pulumi.json#/Any" } };
    case "map":
      return {
        type: "object",
        additionalProperties: typeSpec(mapping.element, references, field),
      };
    case "object":
      return { $ref: `#/types/${references.object(mapping, field)}` };
    default: {
      const items = typeSpec(mapping.element, references, field);
      return mapping.flat ? items : { type: "array", items };
    }
  }
}

/**
 * The part of a default that SDKs can apply with the same result. The plugin applies the rest:
 * lists, objects, and a value that must give way to one of the provider's settings.
 */
function defaultSpec({ override }: Field, { type, $ref }: TypeSpec): PropertySpec {
  const { env = [], config, value } = override.default ?? {};
  if ($ref || type === "array" || type === "object") return {};
  const fits = typeof value !== "object" && (type !== "integer" || value === (Number(value) | 0));
  return {
    ...(value !== undefined && config === undefined && fits && { default: value as Scalar }),
    ...(env.length > 0 && { defaultInfo: { environment: [...env] } }),
  };
}

export function isRequiredInput({ input, required, override }: Field): boolean {
  const optional = override.optionalInput ?? override.optional;
  if (optional !== undefined) return input && !optional;
  return input && required && !hasDefault(override);
}

/** Whether the provider always gives the field a value. */
export function isRequiredOutput(field: Field, parent: ObjectMapping): boolean {
  const { required, computed, writeOnly, override } = field;
  if (writeOnly) return false;
  const optional = override.optionalOutput ?? override.optional;
  if (optional !== undefined) return !optional;
  const { value, autoName } = override.default ?? {};
  return required || computed || !parent.block || (value ?? null) !== null || Boolean(autoName);
}

function hasDefault({ default: sources = {} }: Field["override"]): boolean {
  const { env, config, value = null, compute, autoName } = sources;
  return value !== null || Boolean(env?.length || config || compute || autoName);
}

export function specsOf(
  properties: readonly Property[],
  side: "input" | "output",
): Record<string, PropertySpec> {
  // With no prototype, `__proto__` is an ordinary key, and V8 makes no class for each set of keys.
  const specs: Record<string, PropertySpec> = Object.create(null);
  for (const property of properties) specs[property.field.name] = property[side];
  return specs;
}

/** The names of the properties that pass the test, or nothing where none does. */
export function namesOf(
  properties: readonly Property[],
  test: (field: Field) => boolean,
): string[] | undefined {
  const names = properties.filter(({ field }) => test(field)).map(({ field }) => field.name);
  return names.length > 0 ? names : undefined;
}
