import { findTypeUses, reachableTypes, resultProperties, sdkResources } from "@corbel/codegen";
import type { ObjectType, Package, PackageInfo } from "@corbel/schema";
import { className } from "./identifiers.ts";

/** An object's classes: one whose members may be Outputs, one for direct invokes, one for results. */
export type ObjectShape = "input" | "plain" | "output";

type Objects = Pick<ReadonlySet<ObjectType>, "has">;

export interface ShapeUses {
  /** The classes that published SDKs have. They choose their names first. */
  readonly used: Readonly<Record<ObjectShape, Objects>>;
  /** The classes for results that are not objects, and for types that only other packages use. */
  readonly extra: Readonly<Record<ObjectShape, Objects>>;
  readonly usedByFunctions: Objects;
}

export function findShapeUses(pkg: Package): ShapeUses {
  const { config, resourceInputs, resourceOutputs, functionInputs, functionOutputs } =
    findTypeUses(pkg);
  const methods = sdkResources(pkg).flatMap(({ methods }) => methods.map((m) => m.function));
  const methodInputs = reachableTypes(
    pkg,
    methods.flatMap(({ inputs }) => inputs?.properties ?? []),
  );
  const resultMembers = reachableTypes(
    pkg,
    [...pkg.functions, ...methods].flatMap((fn) => resultProperties(fn) ?? []),
  );
  const reached = anyOf(config, resourceInputs, resourceOutputs, functionInputs, functionOutputs);
  const spare = reachableTypes(
    pkg,
    pkg.types.flatMap((type) =>
      type.kind === "object" && !type.isOverlay && !reached.has(type) ? { type } : [],
    ),
  );
  const singleResults = reachableTypes(
    pkg,
    [...pkg.functions, ...methods].flatMap(({ returnType: type }) =>
      type && type.kind !== "object" ? { type } : [],
    ),
  );
  return {
    used: {
      input: resourceInputs,
      plain: functionInputs,
      output: anyOf(config, resourceOutputs, resultMembers),
    },
    extra: {
      input: anyOf(methodInputs, spare),
      plain: spare,
      output: anyOf(singleResults, spare),
    },
    usedByFunctions: anyOf(functionInputs, resultMembers),
  };
}

function anyOf(...sets: Objects[]): Objects {
  return { has: (type) => sets.some((set) => set.has(type)) };
}

/** Under a compatibility mode, one class serves as both the input and the plain shape. */
export function isCompatible({ language }: PackageInfo): boolean {
  const { compatibility } = language.python;
  return compatibility === "tfbridge20" || compatibility === "kubernetes20";
}

export function hasDicts({ language }: PackageInfo): boolean {
  return language.python.inputTypes !== "classes";
}

export function objectClassName(
  type: ObjectType,
  shape: ObjectShape,
  usedByFunctions = false,
): string {
  if (!isCompatible(type.package))
    return className(shape === "input" ? `${type.name}Args` : type.name);
  return className(type.name + (shape !== "output" ? "Args" : usedByFunctions ? "Result" : ""));
}
