import { takesSecretDefault } from "@corbel/codegen";
import type { NamedProperty } from "../plan/fields.ts";
import { type GoType, goTypeOf } from "../plan/go-type.ts";
import { docOf } from "./docs.ts";
import type { GoFile } from "./go-file.ts";
import { inputType, plainType } from "./spell.ts";
import { struct, structTag } from "./syntax.ts";

export interface Field extends NamedProperty {
  readonly type: GoType;
  readonly optional: boolean;
  readonly doc: string;
}

export type Shape = "plain" | "input";

/** `isInput` says whether the fields will also be printed in their input shape. */
export function typeFields(
  file: GoFile,
  named: readonly NamedProperty[],
  isInput: boolean,
): Field[] {
  return named.map(({ property, name }) => {
    const optional = !property.required;
    const type = goTypeOf(file.plan, property, optional, isInput);
    return { property, name, type, optional, doc: docOf(file.plan, property) };
  });
}

export function fieldType(file: GoFile, { type, optional }: Field, shape: Shape): string {
  return (shape === "input" ? inputType : plainType)(file, type, optional);
}

export function writeStruct(
  file: GoFile,
  doc: string,
  name: string,
  fields: readonly Field[],
  shape: Shape,
): void {
  const rows = fields.map((field) => ({
    doc: field.doc,
    name: field.name,
    type: fieldType(file, field, shape),
    last: structTag(
      "pulumi",
      field.property.name,
      // The SDK's WithDefaults looks for this in the value of an Output.
      shape === "plain" && takesSecretDefault(file.plan.pkg, field.property)
        ? 'corbel:"secretDefault"'
        : "",
    ),
  }));
  file.write(doc + struct(name, rows));
}
