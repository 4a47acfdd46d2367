import { ANY, type GoType, isNillable, type Leaf, suffixOf } from "../plan/go-type.ts";
import { Need } from "../plan/variants.ts";
import type { GoFile } from "./go-file.ts";

/** The qualified stem of a leaf's variants: `pulumi.String`, `s3.BucketRule`. */
export function stemOf(file: GoFile, leaf: Leaf): string {
  if (leaf.home) return file.qualifier(leaf.home) + leaf.name;
  file.need("pulumi");
  return `pulumi.${leaf.name}`;
}

/** `string`, `*BucketRule`, `[]map[string]int`. */
export function plainType(file: GoFile, type: GoType, optional = false): string {
  const { leaf, wrappers } = type;
  if (leaf.sort === "interface" && leaf !== ANY) file.need("pulumi");
  const name = leaf.plain ?? stemOf(file, leaf);
  const isPointer = leaf.sort === "resource" || (optional && !canBeNil(type));
  return brackets(wrappers) + (isPointer ? `*${name}` : name);
}

/** `pulumi.StringPtrInput`, or for plain levels `[]BucketRuleInput` and `*BucketRuleArgs`. */
export function inputType(file: GoFile, type: GoType, optional = false): string {
  const { leaf, wrappers, plainLevels } = type;
  if (plainLevels > wrappers.length) {
    return plainType(file, type, optional) + (leaf.sort === "object" ? "Args" : "");
  }
  const suffix = suffixOf(type, optional, plainLevels);
  return `${brackets(wrappers.slice(0, plainLevels))}${stemOf(file, leaf)}${suffix}Input`;
}

/** Whether an Output type of its own exists. If not, `pulumi.AnyOutput` holds the value. */
export function hasOutputType(type: GoType, optional: boolean): boolean {
  const suffix = suffixOf(type, optional);
  return (type.leaf !== ANY || suffix !== "") && type.leaf.has(suffix, Need.output);
}

export function outputType(file: GoFile, type: GoType, optional = false): string {
  if (!hasOutputType(type, optional)) return `${stemOf(file, ANY)}AnyOutput`;
  return `${stemOf(file, type.leaf)}${suffixOf(type, optional)}Output`;
}

/** What a function must return for `ApplyT` to give `outputType`. */
export function appliedType(file: GoFile, type: GoType, optional = false): string {
  return hasOutputType(type, optional) ? plainType(file, type, optional) : "interface{}";
}

/** Whether the plain type has a nil without being made a pointer. */
export function canBeNil({ leaf, wrappers }: GoType): boolean {
  return wrappers.length > 0 || isNillable(leaf);
}

function brackets(wrappers: GoType["wrappers"]): string {
  let text = "";
  for (const wrapper of wrappers) text += wrapper === "Array" ? "[]" : "map[string]";
  return text;
}
