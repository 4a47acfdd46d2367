import { hasOutputForm, type PublicName } from "@corbel/codegen";
import { dotted } from "./plan/identifiers.ts";
import type { Layout } from "./plan/layout.ts";
import type { FunctionLayout, ModuleLayout, ResourceLayout } from "./plan/module-layout.ts";
import type { Field } from "./plan/namer.ts";
import { hasDicts } from "./plan/shapes.ts";

/** Classes, functions and config, and their members. A keyword argument is `function.keyword`. */
export function* publicNames({ pkg, modules }: Layout): Iterable<PublicName> {
  for (const module of modules) {
    for (const resource of module.resources) yield* resourceNames(module, resource);
    for (const fn of module.functions) yield* functionNames(module, fn);
    for (const { qualified, type, members } of module.enums) {
      yield { name: qualified, path: type.path };
      for (const [index, names] of members.entries()) {
        const path = [...type.path, "enum", index];
        for (const name of names) yield { name: `${qualified}.${name}`, path };
      }
    }
    for (const { qualified, type, fields, shape } of [...module.inputs, ...module.outputs]) {
      yield* withFields(qualified, type, fields);
      if (shape !== "output" && hasDicts(pkg)) yield* withFields(`${qualified}Dict`, type, fields);
    }
    for (const { name, property } of module.config) {
      yield { name: dotted(module.path, name), path: property.path };
    }
  }
}

function* resourceNames({ path }: ModuleLayout, own: ResourceLayout): Iterable<PublicName> {
  const { qualified, resource } = own;
  yield* withFields(qualified, resource, own.outputs);
  yield* withFields(dotted(path, own.argsClass), resource, own.inputs);
  for (const { name, fn, parameters, result } of own.methods) {
    yield* withFields(`${qualified}.${name}`, fn, parameters);
    if (result) yield* withFields(result.qualified, fn, result.fields);
  }
}

function* functionNames({ path }: ModuleLayout, own: FunctionLayout): Iterable<PublicName> {
  const { fn, name, parameters, result } = own;
  if (fn.plain) yield* withFields(dotted(path, name), fn, parameters);
  if (hasOutputForm(fn)) yield* withFields(dotted(path, `${name}_output`), fn, parameters);
  if (result?.file !== own.file) return;
  yield* withFields(result.qualified, fn, result.fields);
  yield { name: dotted(path, `Awaitable${result.name}`), path: fn.path };
}

function* withFields(
  name: string,
  { path }: Pick<PublicName, "path">,
  fields: readonly Field[],
): Iterable<PublicName> {
  yield { name, path };
  for (const field of fields) yield { name: `${name}.${field.name}`, path: field.property.path };
}
