import type { PackageFunction, Type } from "@corbel/schema";
import { type GoType, goTypeOf } from "../plan/go-type.ts";
import { docOf } from "./docs.ts";
import type { GoFile } from "./go-file.ts";
import { appliedType, outputType } from "./spell.ts";

/** The type of a result that is not an object. */
export function singleResultType(file: GoFile, type: Type): GoType {
  return goTypeOf(file.plan, { type, plain: false }, false, false);
}

export function resultDoc(file: GoFile, { outputs, returnType }: PackageFunction): string {
  return docOf(file.plan, returnType?.kind === "object" ? returnType : (outputs ?? {}));
}

/** The call to chain to an Output of `from`, for the Output of `value`, which is read from `v`. */
export function pick(
  file: GoFile,
  from: string,
  value: string,
  type: GoType,
  optional = false,
): string {
  return `.ApplyT(func(v ${from}) ${appliedType(file, type, optional)} {
\t\treturn ${value}
\t}).(${outputType(file, type, optional)})`;
}
