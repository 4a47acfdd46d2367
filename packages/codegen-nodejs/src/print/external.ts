import type { AbsentType, EnumType, ObjectType, PackageInfo, Resource } from "@corbel/schema";
import { namespaceName, typeName } from "../naming.ts";
import { MODULE_SEPARATOR, moduleSegments, NAMESPACE_SEPARATOR } from "../plan/folder.ts";
import { inputSuffix, type ShapeKind } from "../plan/types.ts";

export function npmName(pkg: PackageInfo): string {
  return pkg.language.nodejs.packageName || `@${pkg.namespace || "pulumi"}/${pkg.name}`;
}

/** The npm package that `pkg` takes an external package's names from. */
export function externalNpmName(pkg: PackageInfo, external: PackageInfo): string {
  const names = pkg.language.nodejs.providerNameToModuleName ?? {};
  return Object.hasOwn(names, external.name) ? (names[external.name] as string) : npmName(external);
}

/** A member's name from the root of its own package's SDK, where that can be known. */
export function externalName(
  member: Resource | ObjectType | EnumType | AbsentType,
  shape: ShapeKind,
): string | undefined {
  const { package: owner, module } = member;
  const name = typeName(member.name);
  const inModule = (): string => {
    const segments = moduleSegments(owner, module, MODULE_SEPARATOR);
    return [...segments.map((segment) => namespaceName(segment.toLowerCase())), name].join(".");
  };
  const inTypes = (suffix: string): string => {
    const segments = moduleSegments(owner, module, NAMESPACE_SEPARATOR).map(namespaceName);
    const direction = shape === "output" ? "output" : "input";
    return ["types", direction, ...segments, name + suffix].join(".");
  };

  // An SDK has an object's plain input shape only if its own functions take it, so do not count on it.
  if (member.kind === "object") return inTypes(shape === "output" ? "" : inputSuffix(owner));
  if (member.kind !== "absent" || member.of === "resource") return inModule();
  if (member.of === "provider") return "Provider";
  // Only a bridged package's token, `ec2/VpcRoute:VpcRoute`, shows how its SDK names an object.
  const isBridged = member.runtimeModule.toLowerCase().endsWith(`/${member.name.toLowerCase()}`);
  return isBridged && !member.fallback ? inTypes("") : undefined;
}
