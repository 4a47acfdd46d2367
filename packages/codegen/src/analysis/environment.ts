import type { PrimitiveName, Type } from "@corbel/schema";

/** What an SDK reads the text of an environment variable as. */
export interface EnvironmentType {
  readonly scalar: PrimitiveName;
  /** The text holds any number of those. */
  readonly isList: boolean;
}

/** SDKs read only scalars and lists of them. A variable for another type is left to the provider. */
export function environmentType(type: Type): EnvironmentType | undefined {
  const isList = type.kind === "array";
  const scalar = scalarOf(isList ? type.element.type : type);
  return scalar && { scalar, isList };
}

function scalarOf(type: Type): PrimitiveName | undefined {
  switch (type.kind) {
    case "string":
    case "boolean":
    case "integer":
    case "number":
      return type.kind;
    case "any":
    case "json":
      return "string";
    case "enum":
      return type.base.kind;
    case "overlay":
    case "absent":
      return (type.fallback && scalarOf(type.fallback)) ?? "string";
    case "union": {
      if (type.fallback) return type.fallback.kind;
      const scalars = type.members.flatMap((member) => scalarOf(member.type) ?? []);
      return scalars.includes("string") ? "string" : scalars[0];
    }
    default:
      return undefined;
  }
}
