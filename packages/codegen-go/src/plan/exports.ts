import { type ModuleNode, methodArguments, resultProperties } from "@corbel/codegen";
import type { Path } from "@corbel/diagnostics";
import type { PackageFunction, Property } from "@corbel/schema";
import { hasDefaultsMethod } from "../emit/defaults.ts";
import {
  type Declarations,
  functionDeclarations,
  isCustom,
  methodDeclarations,
  typeDeclarations,
} from "./declarations.ts";
import {
  conversionMethods,
  type NamedProperty,
  nameFields,
  nameResourceMembers,
  objectMethods,
} from "./fields.ts";
import { membersOf, type Plan } from "./plan.ts";
import type { NamedType, Variants } from "./variants.ts";

/** A top-level name of a Go package. */
export interface Export {
  readonly kind: "type" | "func" | "const";
  readonly name: string;
  readonly path: Path;
}

export function generatedMembers(plan: Plan, module: ModuleNode): (NamedType | PackageFunction)[] {
  return membersOf(module).filter((member) => !plan.leftOut.has(member));
}

export function* exportsOf(plan: Plan, member: NamedType | PackageFunction): Iterable<Export> {
  const { names } = plan;
  const name = names.of(member);
  const { path } = member;
  if (member.kind === "function") {
    yield* listed(functionDeclarations(member, name), path);
    return;
  }
  yield* listed(typeDeclarations(member, name, plan.variants.get(member) as Variants), path);
  if (member.kind === "enum") {
    for (const [index, constant] of (names.constants.get(member) ?? []).entries()) {
      yield { kind: "const", name: constant, path: [...path, "enum", index] };
    }
  } else if (member.kind === "resource") {
    const exists = names.existsFunctions.get(member);
    if (exists) yield { kind: "func", name: exists, path };
    for (const { function: fn } of member.methods) {
      yield* listed(methodDeclarations(fn, names.of(fn)), fn.path);
    }
  }
}

function* listed({ types, functions }: Declarations, path: Path): Iterable<Export> {
  for (const name of types) yield { kind: "type", name, path };
  for (const name of functions) yield { kind: "func", name, path };
}

/** A list of properties, and their fields in the first struct that holds them. */
export interface Struct {
  readonly name: string;
  readonly properties: readonly Property[];
  readonly fields: readonly NamedProperty[];
}

export function structsOf(plan: Plan, member: NamedType | PackageFunction): Struct[] {
  const { pkg, names } = plan;
  const name = names.of(member);
  const struct = (
    name: string,
    properties: readonly Property[] = [],
    methods: string[] = [],
  ): Struct => ({
    name,
    properties,
    fields: nameFields(properties, methods),
  });
  const withDefaults = (name: string, properties: readonly Property[] = []): Struct =>
    struct(name, properties, hasDefaultsMethod(pkg, properties) ? ["Defaults"] : []);

  switch (member.kind) {
    case "enum":
      return [];
    case "object": {
      const methods = objectMethods(name, hasDefaultsMethod(pkg, member.properties));
      return [struct(name, member.properties, methods)];
    }
    case "function":
      return [
        withDefaults(`${name}Args`, member.inputs?.properties),
        withDefaults(`${name}Result`, resultProperties(member)),
      ];
    case "resource": {
      const state = isCustom(member) ? member.stateInputs?.properties : [];
      return [
        { name, properties: member.outputs, fields: nameResourceMembers(member, name).outputs },
        struct(`${name}Args`, member.inputs, conversionMethods(name)),
        struct(`${name}State`, state, conversionMethods(name)),
        ...member.methods.flatMap(({ function: fn }) => [
          struct(`${names.of(fn)}Args`, methodArguments(fn)),
          struct(`${names.of(fn)}Result`, resultProperties(fn)),
        ]),
      ];
    }
  }
}
