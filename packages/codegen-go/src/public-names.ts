import type { PublicName } from "@corbel/codegen";
import type { Package } from "@corbel/schema";
import { exportsOf, generatedMembers, structsOf } from "./plan/exports.ts";
import { nameResourceMembers } from "./plan/fields.ts";
import { CONFIG_FOLDER, planOf } from "./plan/plan.ts";

/** Names come after their package's folder: `Provider`, `core/v1.PodArgs`, `s3.Bucket.Arn`. */
export function* publicNames(pkg: Package): Iterable<PublicName> {
  const plan = planOf(pkg);
  for (const module of plan.units.flatMap((unit) => unit.modules)) {
    const prefix = module.path && `${module.path}.`;
    for (const member of generatedMembers(plan, module)) {
      const exported = new Set<string>();
      for (const { name, path } of exportsOf(plan, member)) {
        exported.add(name);
        yield { name: prefix + name, path };
      }
      for (const struct of structsOf(plan, member).filter(({ name }) => exported.has(name))) {
        for (const { name, property } of struct.fields()) {
          yield { name: `${prefix}${struct.name}.${name}`, path: property.path };
        }
      }
      if (member.kind !== "resource") continue;
      const owner = plan.names.of(member);
      const { methods } = nameResourceMembers(member, owner);
      for (const [index, method] of member.methods.entries()) {
        yield { name: `${prefix}${owner}.${methods[index]}`, path: method.function.path };
      }
    }
  }
  for (const variable of pkg.config) {
    yield { name: `${CONFIG_FOLDER}.${plan.names.of(variable)}`, path: variable.path };
  }
}
