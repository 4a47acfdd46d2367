import { environmentType, hasDefault, takesSecretDefault } from "@corbel/codegen";
import type { PrimitiveName, Property, Scalar } from "@corbel/schema";
import { holdsDefaults } from "../plan/fields.ts";
import { ANY, CORE, type Leaf } from "../plan/go-type.ts";
import { type Field, fieldType, type Shape } from "./fields.ts";
import type { GoFile } from "./go-file.ts";
import { canWrapInPlace, wrapInPlace } from "./secrets.ts";
import { canBeNil, stemOf } from "./spell.ts";
import { indent, literal } from "./syntax.ts";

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
${applyDefaults(file, fields, shape, true)}\treturn &inputs
}

`);
}

/** Statements that fill in the variable `inputs`. Inside an object they wrap its secrets too. */
export function applyDefaults(
  file: GoFile,
  fields: readonly Field[],
  shape: Shape,
  isObject = false,
): string {
  const { pkg } = file.plan;
  let code = "";
  for (const field of fields) {
    const target = `inputs.${field.name}`;
    const isSecret =
      isObject &&
      takesSecretDefault(pkg, field.property) &&
      shape === "input" &&
      canWrapInPlace(pkg, field.property);
    const wrap = isSecret ? wrapInPlace(file, field) : "";
    if (holdsDefaults(pkg, field.property) && field.type.leaf.sort === "object") {
      file.need("internal");
      code += `${target} = internal.WithDefaults(${target})\n${wrap}`;
    } else if (hasDefault(field.property)) {
      const assignment = assignDefault(file, field, shape);
      if (assignment)
        code += `if ${isMissing(file, field, shape)} {\n${indent(assignment + wrap)}}\n`;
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
function takesInput({ type }: Field, shape: Shape): boolean {
  return shape === "input" && type.plainLevels === 0;
}

export function hasNil(field: Field, shape: Shape): boolean {
  return field.optional || takesInput(field, shape) || canBeNil(field.type);
}

/** The first of the property's variables that parses, or else `fallback`, as an `interface{}`. */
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
  const value = field.property.default;
  const scalar = value === undefined ? undefined : scalarOf(field, value);
  const fallback = scalar
    ? assign(file, field, shape, scalar, typedLiteral(value as Scalar, scalar))
    : "";
  const [parser, assignment] = assignFromEnvironment(file, field, shape) ?? [];
  if (!parser || !assignment) return fallback;
  const source = fromEnvironment(file, field.property, "nil", parser);
  return `if v := ${source}; v != nil {\n${indent(assignment)}}${fallback && ` else {\n${indent(fallback)}}`}\n`;
}

/** The function that parses the field's variables, and statements that assign its result `v`. */
function assignFromEnvironment(
  file: GoFile,
  field: Field,
  shape: Shape,
): [string, string] | undefined {
  const { property, type, name } = field;
  const read = property.environment.length > 0 ? environmentType(property.type) : undefined;
  const scalar = type.leaf === ANY ? read?.scalar : type.leaf.scalar;
  if (!read || !scalar || type.wrappers.length !== Number(read.isList)) return undefined;
  const { plain } = CORE[scalar];
  if (!read.isList) return [PARSERS[scalar], assign(file, field, shape, scalar, `v.(${plain})`)];

  const inputLevels = shape === "input" ? 2 - type.plainLevels : 0;
  const list =
    inputLevels === 2 ? `${stemOf(file, type.leaf)}Array` : fieldType(file, field, shape);
  const item = convert(file, type.leaf, inputLevels > 0, scalar, "item");
  return [
    `internal.ParseEnvList[${plain}](${PARSERS[scalar]})`,
    `items := ${list}{}
for _, item := range v.([]${plain}) {
\titems = append(items, ${item})
}
inputs.${name} = items
`,
  ];
}

/** The primitive as which a field takes `value`, if it can. */
function scalarOf({ type }: Field, value: Scalar): PrimitiveName | undefined {
  const { leaf, wrappers } = type;
  if (wrappers.length > 0) return undefined;
  const own = typeof value as "string" | "number" | "boolean";
  if (leaf === ANY) return own;
  const fits = leaf.scalar === "integer" ? Number.isInteger(value) : leaf.scalar === own;
  return fits ? leaf.scalar : undefined;
}

/** Turns an expression of a primitive type into the leaf's enum or Input. */
function convert(
  file: GoFile,
  leaf: Leaf,
  isInput: boolean,
  scalar: PrimitiveName,
  value: string,
): string {
  if (leaf.sort === "enum") return `${stemOf(file, leaf)}(${value})`;
  return isInput ? `${stemOf(file, CORE[scalar])}(${value})` : value;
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
  let expression = convert(file, leaf, isInput, scalar, value);
  if (!isInput && field.optional && leaf !== ANY) {
    file.need("internal");
    expression = `internal.Ptr(${expression})`;
  }
  return `inputs.${field.name} = ${expression}\n`;
}
