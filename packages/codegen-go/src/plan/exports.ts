import { type ModuleNode, methodArguments, resultProperties } from "@corbel/codegen";
import type { Path } from "@corbel/diagnostics";
import type { PackageFunction, Property } from "@corbel/schema";
import {
  type Declarations,
  functionDeclarations,
  isCustom,
  methodDeclarations,
  typeDeclarations,
} from "./declarations.ts";
import {
  conversionMethods,
  hasDefaultsMethod,
  type NamedProperty,
  nameFields,
  nameResourceMembers,
  objectMethods,
} from "./fields.ts";
import { membersOf, type Plan } from "./plan.ts";
import type { NamedType, Variants } from "./variants.ts";

/** A top-level name of a Go package. */
interface Export {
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
interface Struct {
  readonly name: string;
  readonly properties: readonly Property[];
  fields(): readonly NamedProperty[];
}

export function structsOf(plan: Plan, member: NamedType | PackageFunction): Struct[] {
  const { pkg, names } = plan;
  const owner = names.of(member);
  const struct = (
    name: string,
    properties: readonly Property[] = [],
    methodsOf: (properties: readonly Property[]) => string[] = () => [],
  ): Struct => ({ name, properties, fields: () => nameFields(properties, methodsOf(properties)) });

  switch (member.kind) {
    case "enum":
      return [];
    case "object":
      return [
        struct(owner, member.properties, (all) =>
          objectMethods(owner, hasDefaultsMethod(pkg, all)),
        ),
      ];
    case "function": {
      const methods = (all: readonly Property[]): string[] =>
        hasDefaultsMethod(pkg, all) ? ["Defaults"] : [];
      return [
        struct(`${owner}Args`, member.inputs?.properties, methods),
        struct(`${owner}Result`, resultProperties(member), methods),
      ];
    }
    case "resource": {
      const methods = (): string[] => conversionMethods(owner);
      return [
        {
          name: owner,
          properties: member.outputs,
          fields: () => nameResourceMembers(member, owner).outputs,
        },
        struct(`${owner}Args`, member.inputs, methods),
        struct(`${owner}State`, isCustom(member) ? member.stateInputs?.properties : [], methods),
        ...member.methods.flatMap(({ function: fn }) => [
          struct(`${names.of(fn)}Args`, methodArguments(fn)),
          struct(`${names.of(fn)}Result`, resultProperties(fn)),
        ]),
      ];
    }
  }
}
