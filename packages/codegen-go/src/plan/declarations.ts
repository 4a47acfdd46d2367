import { methodArguments, resultProperties } from "@corbel/codegen";
import type { PackageFunction, Resource } from "@corbel/schema";
import { hasGoOutputForm, type NamedType, Need, type Variants } from "./variants.ts";

/** The exported names that one member brings, given its own. */
export interface Declarations {
  readonly types: string[];
  readonly functions: string[];
}

export function isCustom(resource: Resource): boolean {
  return !resource.isProvider && !resource.isComponent;
}

export function typeDeclarations(type: NamedType, name: string, variants: Variants): Declarations {
  const types = [name];
  const functions: string[] = [];
  for (const [suffix, need] of variants) {
    if (need >= Need.output) types.push(`${name}${suffix}Output`);
    if (need < Need.input) continue;
    types.push(`${name}${suffix}Input`);
    if (suffix === "Ptr") functions.push(`${name}Ptr`);
    else if (suffix !== "") types.push(name + suffix);
    else if (type.kind !== "enum") types.push(`${name}Args`);
  }
  if (type.kind === "resource") {
    functions.push(`New${name}`);
    if (isCustom(type)) {
      types.push(`${name}State`);
      functions.push(`Get${name}`);
    }
  }
  return { types, functions };
}

export function functionDeclarations(fn: PackageFunction, name: string): Declarations {
  const types: string[] = [];
  const functions = fn.plain ? [name] : [];
  const hasArgs = fn.inputs && !fn.multiArgumentInputs;
  const hasObjectResult = resultProperties(fn) !== undefined;
  if (hasArgs) types.push(`${name}Args`);
  if (hasObjectResult) types.push(`${name}Result`);
  if (hasGoOutputForm(fn)) {
    functions.push(`${name}Output`);
    if (hasArgs) types.push(`${name}OutputArgs`);
    if (hasObjectResult) types.push(`${name}ResultOutput`);
  }
  return { types, functions };
}

/** Whether a method returns the one property of its result, and not the result. */
export function isLifted(fn: PackageFunction): boolean {
  const { liftSingleValueMethodReturns = false } = fn.package.language.go;
  return liftSingleValueMethodReturns && !fn.plainResult && resultProperties(fn)?.length === 1;
}

export function methodDeclarations(fn: PackageFunction, stem: string): Declarations {
  const types = methodArguments(fn).length > 0 ? [`${stem}Args`] : [];
  const hasResultType = resultProperties(fn) ? !isLifted(fn) : fn.returnType && fn.plainResult;
  if (hasResultType) types.push(`${stem}Result`, `${stem}ResultOutput`);
  return { types, functions: [] };
}
