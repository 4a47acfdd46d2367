import type { PublicName } from "@corbel/codegen";
import { allFolders, type Plan } from "./plan/plan.ts";

/** Each export after its namespaces, with a class's methods and an enum's members: `s3.Bucket`. */
export function* publicNames(plan: Plan): Iterable<PublicName> {
  const members = new Map<unknown, readonly string[]>();
  for (const { self, methods } of plan.resources.values()) {
    const names = methods.flatMap(({ name, args, result }) => [name, args ?? [], result ?? []]);
    members.set(self, names.flat());
  }
  for (const declaration of plan.typeFolders.flatMap(({ declarations }) => declarations)) {
    if (declaration.kind === "enum") members.set(declaration.self, declaration.members);
  }
  for (const { qualifier, exports } of allFolders(plan)) {
    for (const found of exports.values()) {
      const { name, path } = found;
      if (!path) continue;
      yield { name: qualifier + name, path };
      for (const member of members.get(found) ?? []) {
        yield { name: `${qualifier}${name}.${member}`, path };
      }
    }
  }
}
