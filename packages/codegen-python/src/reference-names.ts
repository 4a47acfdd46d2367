import { hasOutputForm, type MemberNames, type ReferenceNames } from "@corbel/codegen";
import type { Definition } from "@corbel/schema";
import { dotted } from "./plan/identifiers.ts";
import type { Layout } from "./plan/layout.ts";
import type { FunctionLayout, ResourceLayout } from "./plan/module-layout.ts";

/** Names start at the SDK's package. A resource's input is named as its constructor's keyword. */
export function referenceNames({ packageName: from, modules }: Layout): ReferenceNames {
  const members = new Map<Definition, MemberNames>();
  for (const { path, resources, functions, enums, inputs, outputs } of modules) {
    for (const own of resources) members.set(own.resource, { from, ...resourceNames(path, own) });
    for (const own of functions) members.set(own.fn, { from, ...functionNames(path, own) });
    for (const { type, qualified, members: spellings } of enums) {
      // The last spelling is the readable one.
      const values = spellings.map((names) => names.at(-1) as string);
      members.set(type, { from, names: [qualified], values });
    }
    for (const { type, qualified, fields } of [...inputs, ...outputs]) {
      const names = [...(members.get(type)?.names ?? []), qualified];
      members.set(type, { from, names, properties: fields });
    }
  }
  return {
    label: "Python",
    of: (member) => members.get(member),
    config: modules.flatMap(({ path, config }) =>
      config.map(({ property, name }) => ({ property, name: dotted(path, name) })),
    ),
  };
}

function resourceNames(module: string, own: ResourceLayout): MemberNames {
  const keywords = own.inputs.map(({ property, parameter }) => ({ property, name: parameter }));
  return {
    names: [own.qualified, dotted(module, own.argsClass)],
    properties: [...keywords, ...own.outputs],
    methods: own.methods.map(({ name, parameters, result }) => ({
      names: [`${own.qualified}.${name}`, ...(result ? [result.qualified] : [])],
      properties: [...parameters, ...(result?.fields ?? [])],
    })),
  };
}

function functionNames(
  module: string,
  { fn, name, parameters, result }: FunctionLayout,
): MemberNames {
  const forms = [...(fn.plain ? [name] : []), ...(hasOutputForm(fn) ? [`${name}_output`] : [])];
  return {
    names: [...forms.map((form) => dotted(module, form)), ...(result ? [result.qualified] : [])],
    properties: [...parameters, ...(result?.fields ?? [])],
  };
}
