import type { EnumType, ObjectType, Package, Resource } from "@corbel/schema";
import { oncePerPackage } from "../emitter.ts";

const membersByToken = oncePerPackage((pkg) => ({
  resources: new Map([pkg.provider, ...pkg.resources].map((member) => [member.token, member])),
  types: new Map(pkg.types.map((member) => [member.token, member])),
}));

/**
 * Another package's member, within all of that package. Its names and shapes in an SDK depend on the
 * members around it, which a reference does not bind.
 */
export function inWholePackage<T extends Resource | ObjectType | EnumType>(
  external: T,
): { readonly whole: Package; readonly member: T } | undefined {
  const whole = external.package.whole();
  const tables = whole && membersByToken(whole);
  const member = tables?.[external.kind === "resource" ? "resources" : "types"].get(external.token);
  return whole && member && { whole, member: member as T };
}
