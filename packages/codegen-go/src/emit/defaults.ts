import { hasDefault } from "@corbel/codegen";
import type { PrimitiveName, Property, Scalar } from "@corbel/schema";
import { holdsDefaults } from "../plan/fields.ts";
import { ANY, CORE } from "../plan/go-type.ts";
import type { GoFile } from "../print/go-file.ts";
import { canBeNil, stemOf } from "../print/spell.ts";
import { indent, literal } from "../print/syntax.ts";
import type { Field, Shape } from "./fields.ts";

export const PARSERS = {
  string: "nil",
  integer: "internal.ParseEnvInt",
  number: "internal.ParseEnvFloat",
  boolean: "internal.ParseEnvBool",
} as const;

export function writeDefaultsMethod(
  file: GoFile,
  receiver: string,
  fields: readonly Field[],
  shape: Shape,
): void {
  file.write(`// Defaults returns a copy in which each field that was left out has its default.
func (args *${receiver}) Defaults() *${receiver} {
\tif args == nil {
\t\treturn nil
\t}
\tinputs := *args
${applyDefaults(file, fields, shape)}\treturn &inputs
}

`);
}

/** Statements that fill in the variable `inputs`. */
export function applyDefaults(file: GoFile, fields: readonly Field[], shape: Shape): string {
  let code = "";
  for (const field of fields) {
    const target = `inputs.${field.name}`;
    if (holdsDefaults(file.plan.pkg, field.property) && field.type.leaf.sort === "object") {
      file.need("internal");
      code += `${target} = internal.WithDefaults(${target})\n`;
    } else if (hasDefault(field.property)) {
      const assignment = assignDefault(file, field, shape);
      if (assignment) code += `if ${isMissing(file, field, shape)} {\n${indent(assignment)}}\n`;
    }
  }
  return indent(code);
}

/** Statements that overwrite the constant fields of the variable `inputs`. */
export function applyConstants(file: GoFile, fields: readonly Field[], shape: Shape): string {
  let code = "";
  for (const field of fields) {
    const value = field.property.const;
    const scalar = value === undefined ? undefined : scalarOf(field, value);
    if (scalar) code += assign(file, field, shape, scalar, typedLiteral(value as Scalar, scalar));
  }
  return indent(code);
}

/** Whether the field is an Input interface in that shape. */
export function takesInput({ type }: Field, shape: Shape): boolean {
  return shape === "input" && type.plainLevels === 0;
}

export function hasNil(field: Field, shape: Shape): boolean {
  return field.optional || takesInput(field, shape) || canBeNil(field.type);
}

/** The first of the property's variables that is set, or else `fallback`, as an `interface{}`. */
export function fromEnvironment(
  file: GoFile,
  { environment }: Property,
  fallback: string,
  parser: string,
): string {
  file.need("internal");
  return `internal.GetEnvOrDefault(${[fallback, parser, ...environment.map(literal)].join(", ")})`;
}

/** A literal that keeps its type inside an `interface{}`. */
export function typedLiteral(value: Scalar, scalar: PrimitiveName): string {
  return scalar === "number" ? `float64(${value})` : literal(value);
}

function isMissing(file: GoFile, field: Field, shape: Shape): string {
  if (hasNil(field, shape)) return `inputs.${field.name} == nil`;
  file.need("internal");
  return `internal.IsZero(inputs.${field.name})`;
}

function assignDefault(file: GoFile, field: Field, shape: Shape): string {
  const { property, type } = field;
  const ifSet = (source: string, assignment: string): string =>
    `if v := ${source}; v != nil {\n\t${assignment}}\n`;

  if (type.leaf === CORE.string && type.wrappers.join() === "Array") {
    if (shape === "input" && type.plainLevels === 1) return "";
    const list = takesInput(field, shape) ? "pulumi.ToStringArray(v.([]string))" : "v.([]string)";
    const source = fromEnvironment(file, property, "nil", "internal.ParseEnvStringArray");
    return ifSet(source, `inputs.${field.name} = ${list}\n`);
  }

  const scalar = scalarOf(field, property.default);
  if (!scalar) return "";
  const fallback = property.default === undefined ? "nil" : typedLiteral(property.default, scalar);
  if (property.environment.length === 0) return assign(file, field, shape, scalar, fallback);
  return ifSet(
    fromEnvironment(file, property, fallback, PARSERS[scalar]),
    assign(file, field, shape, scalar, `v.(${CORE[scalar].plain})`),
  );
}

/** The primitive as which a field takes `value`, or else text from the environment, if it can. */
function scalarOf({ type }: Field, value: Scalar | undefined): PrimitiveName | undefined {
  const { leaf, wrappers } = type;
  if (wrappers.length > 0) return undefined;
  const own = value === undefined ? undefined : (typeof value as "string" | "number" | "boolean");
  if (leaf === ANY) return own ?? "string";
  const fits = leaf.scalar === "integer" ? Number.isInteger(value) : leaf.scalar === own;
  return value === undefined || fits ? leaf.scalar : undefined;
}

function assign(
  file: GoFile,
  field: Field,
  shape: Shape,
  scalar: PrimitiveName,
  value: string,
): string {
  const { leaf } = field.type;
  const isInput = takesInput(field, shape);
  let expression = value;
  if (leaf.sort === "enum") expression = `${stemOf(file, leaf)}(${value})`;
  else if (isInput) expression = `${stemOf(file, CORE[scalar])}(${value})`;
  if (!isInput && field.optional && leaf !== ANY) {
    file.need("internal");
    expression = `internal.Ptr(${expression})`;
  }
  return `inputs.${field.name} = ${expression}\n`;
}
