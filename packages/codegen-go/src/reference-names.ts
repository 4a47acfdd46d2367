import type { MemberNames, PropertyName, ReferenceNames } from "@corbel/codegen";
import type { PackageFunction } from "@corbel/schema";
import { exportsOf, structsOf } from "./plan/exports.ts";
import { nameResourceMembers } from "./plan/fields.ts";
import { CONFIG_FOLDER, type Plan } from "./plan/plan.ts";
import type { NamedType } from "./plan/variants.ts";

/** Names come after the name of their Go package, as a program writes them: `s3.NewBucket`. */
export function referenceNames(plan: Plan): ReferenceNames {
  const config = plan.layout.packageAt(CONFIG_FOLDER).name;
  return {
    label: "Go",
    of(member) {
      const isGenerated = plan.names.members.has(member) && !plan.leftOut.has(member);
      return isGenerated ? memberNames(plan, member) : undefined;
    },
    config: plan.pkg.config.map((property) => ({
      property,
      name: `${config}.${plan.names.of(property)}`,
    })),
  };
}

function memberNames(plan: Plan, member: NamedType | PackageFunction): MemberNames {
  const home = plan.layout.packageAt(plan.layout.folderOf(member.module));
  const exported = new Set<string>();
  for (const { name } of exportsOf(plan, member)) exported.add(name);
  const structs = structsOf(plan, member);
  const existing = (...names: string[]): string[] =>
    names.filter((name) => exported.has(name)).map((name) => `${home.name}.${name}`);
  const fieldsOf = (...names: string[]): PropertyName[] =>
    structs
      .filter(({ name }) => names.includes(name) && exported.has(name))
      .flatMap((struct) => struct.fields());

  const from = home.importPath;
  const own = plan.names.of(member);
  const args = `${own}Args`;
  switch (member.kind) {
    case "enum":
      return { from, names: existing(own), values: plan.names.constants.get(member) };
    case "object":
      return { from, names: existing(own, args), properties: fieldsOf(own) };
    case "function":
      return {
        from,
        names: existing(own, `${own}Output`, args, `${own}Result`),
        properties: fieldsOf(args, `${own}Result`),
      };
    case "resource": {
      const { methods } = nameResourceMembers(member, own);
      return {
        from,
        names: existing(own, `New${own}`, args),
        properties: fieldsOf(own, args),
        methods: member.methods.map(({ function: fn }, at) => {
          const types = [`${plan.names.of(fn)}Args`, `${plan.names.of(fn)}Result`];
          const name = `${home.name}.${own}.${methods[at]}`;
          return { names: [name, ...existing(...types)], properties: fieldsOf(...types) };
        }),
      };
    }
  }
}
