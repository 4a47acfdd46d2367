import { inWholePackage, oncePerPackage } from "@corbel/codegen";
import type { AbsentType, EnumType, ObjectType, PackageInfo, Resource } from "@corbel/schema";
import {
  type Export,
  MODULE_SEPARATOR,
  moduleSegments,
  NAMESPACE_SEPARATOR,
} from "../plan/folder.ts";
import { className, namespaceName } from "../plan/identifiers.ts";
import { allFolders, planOf } from "../plan/plan.ts";
import { inputSuffix, type ShapeKind } from "../plan/types.ts";

export function npmName(pkg: PackageInfo): string {
  return pkg.language.nodejs.packageName || `@${pkg.namespace || "pulumi"}/${pkg.name}`;
}

/** The npm package that `pkg` takes an external package's names from. */
export function externalNpmName(pkg: PackageInfo, external: PackageInfo): string {
  const names = pkg.language.nodejs.providerNameToModuleName ?? {};
  return Object.hasOwn(names, external.name) ? (names[external.name] as string) : npmName(external);
}

type External = Resource | ObjectType | EnumType | AbsentType;

/** A member's name from the root of its own package's SDK, if it has one that can be known. */
export function externalName(external: External, shape: ShapeKind): string | undefined {
  const usual = usualName(external, shape);
  const found = external.kind !== "absent" && !external.isOverlay && inWholePackage(external);
  if (!found) return usual;
  const { whole, member } = found;
  const { resources, enums, objects } = planOf(whole);
  const exported =
    member.kind === "resource"
      ? resources.get(member)?.self
      : member.kind === "enum"
        ? enums.get(member)
        : objects[shape === "output" ? "output" : "input"].get(member);
  const actual = exported && qualifiedNames(whole).get(exported);
  // Our SDKs take a module in either case, and Pulumi's only in the usual one.
  return actual?.toLowerCase() === usual?.toLowerCase() ? usual : actual;
}

/** An enum is exported twice, and its module's name for it comes first. */
export const qualifiedNames = oncePerPackage((pkg) => {
  const names = new Map<Export, string>();
  for (const { qualifier, exports } of allFolders(planOf(pkg)).reverse()) {
    for (const found of exports.values()) names.set(found, qualifier + found.name);
  }
  return names;
});

/** The name that a member has unless something else has taken it. */
function usualName(member: External, shape: ShapeKind): string | undefined {
  const { package: owner, module } = member;
  const name = className(member.name);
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
