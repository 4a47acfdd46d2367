// Reads the schema to match, in the terms that overrides have.
import type { ObjectType, PackageFunction, Property, Resource, Type } from "@corbel/schema";
import type { PulumiPrimitive } from "@corbel/tf-values";

/** A resource or function of the schema to match. */
export type TargetMember = Resource | PackageFunction;

/** A property of the schema to match, in both directions. */
export interface TargetField extends Property {
  readonly input: "required" | "optional" | undefined;
  readonly output: "required" | "optional" | undefined;
}

const need = (required: boolean): "required" | "optional" => (required ? "required" : "optional");

/**
 * A member's inputs and outputs, with one entry for each name.
 * @param isEphemeral - Its outputs are all secret anyway, so only an input's secrecy tells of a field.
 */
export function fieldsOfMember(member: TargetMember, isEphemeral = false): TargetField[] {
  const [inputs = [], outputs = []] =
    member.kind === "resource"
      ? [member.inputs, member.outputs]
      : [member.inputs?.properties, member.outputs?.properties];
  const fields = new Map<string, TargetField>();
  for (const output of outputs) {
    const secret = output.secret && !isEphemeral;
    fields.set(output.name, { ...output, secret, input: undefined, output: need(output.required) });
  }
  for (const input of inputs) {
    const { output, secret = false } = fields.get(input.name) ?? {};
    const both = { input: need(input.required), output, secret: secret || input.secret };
    fields.set(input.name, { ...input, ...both });
  }
  return [...fields.values()];
}

/** A bridge gives one direction as `required`, and the other among the type's Node options. */
export function fieldsOfType({ properties, language }: ObjectType): TargetField[] {
  const { requiredInputs, requiredOutputs } = language.nodejs;
  return properties.map((property) => ({
    ...property,
    input: need(requiredInputs?.includes(property.name) ?? property.required),
    output: need(requiredOutputs?.includes(property.name) ?? property.required),
  }));
}

/** The type beneath every array and map. */
export function coreOf(type: Type): Type {
  return "element" in type ? coreOf(type.element.type) : type;
}

/** The primitive that a type's values are, if they are one. */
export function primitiveOf(type: Type): PulumiPrimitive | undefined {
  switch (type.kind) {
    case "string":
    case "number":
    case "integer":
    case "boolean":
      return type.kind;
    case "enum":
      return type.base.kind;
    case "overlay":
      return primitiveOf(type.fallback);
    case "union":
      return type.fallback?.kind ?? type.members.map((use) => primitiveOf(use.type)).find(Boolean);
    default:
      return undefined;
  }
}
