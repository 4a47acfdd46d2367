import { type ModuleNode, NameScope, resultProperties } from "@corbel/codegen";
import type { Diagnostic, Path } from "@corbel/diagnostics";
import type { EnumType, PackageFunction, Property, Resource } from "@corbel/schema";
import { report } from "../catalogue.ts";
import {
  type Declarations,
  functionDeclarations,
  isCustom,
  methodDeclarations,
  typeDeclarations,
} from "./declarations.ts";
import { enumConstantName, exportedName } from "./identifiers.ts";
import type { NamedType, Variants } from "./variants.ts";

/** Every top-level name in an SDK, filled in one Go package at a time. */
export class Names {
  /** A method's is the stem of its types' names, and a config variable's that of its getter. */
  readonly members = new Map<NamedType | PackageFunction | Property, string>();
  readonly constants = new Map<EnumType, string[]>();
  readonly existsFunctions = new Map<Resource, string>();
  readonly diagnostics: Diagnostic[] = [];
  readonly #variants: ReadonlyMap<NamedType, Variants>;
  #scope = new NameScope();

  constructor(variants: ReadonlyMap<NamedType, Variants>) {
    this.#variants = variants;
  }

  of(member: NamedType | PackageFunction | Property): string {
    return this.members.get(member) as string;
  }

  /** Names the members that share one Go package, in the order that Pulumi's generator does. */
  allocate(modules: readonly ModuleNode[], config: readonly Property[]): void {
    this.#scope = new NameScope();
    const resources = modules.flatMap((module) => module.resources);
    const enums = modules.flatMap((module) => module.enums);
    const types = [...modules.flatMap((module) => module.objects), ...enums];

    for (const resource of resources) {
      this.#nameType(resource, ["Resource", "Res"]);
      for (const { name, function: fn } of resource.methods) {
        this.#nameMethod(fn, this.of(resource) + exportedName(name));
      }
    }
    for (const type of types.sort((a, b) => (a.token < b.token ? -1 : 1))) {
      this.#nameType(type, type.kind === "enum" ? ["Enum"] : ["Type", "Typ"]);
    }
    for (const fn of modules.flatMap((module) => module.functions)) this.#nameFunction(fn);

    for (const type of enums) {
      const constants = type.values.map((value, index) =>
        this.#claim([enumConstantName(this.of(type), value)], [...type.path, "enum", index]),
      );
      this.constants.set(type, constants);
    }
    for (const resource of resources.filter(isCustom)) {
      this.existsFunctions.set(
        resource,
        this.#claim([`${this.of(resource)}Exists`], resource.path),
      );
    }
    for (const variable of config) {
      this.members.set(variable, this.#claim([`Get${exportedName(variable.name)}`], variable.path));
    }
  }

  #nameType(type: NamedType, suffixes: readonly string[]): void {
    const wanted = exportedName(type.name);
    const variants = this.#variants.get(type) as Variants;
    const given = this.#claim(
      [wanted, ...suffixes.map((suffix) => wanted + suffix)],
      type.path,
      (name) => [...all(typeDeclarations(type, name, variants)), `${name}Input`, `${name}Output`],
    );
    this.members.set(type, given);
  }

  #nameMethod(fn: PackageFunction, stem: string): void {
    // A result that is lifted has a hidden type, which needs the name all the same.
    const family = (name: string): string[] => [
      ...all(methodDeclarations(fn, name)),
      ...(resultProperties(fn) ? [`${name}Result`] : []),
    ];
    this.members.set(fn, this.#claim([stem], fn.path, family));
  }

  #nameFunction(fn: PackageFunction): void {
    const wanted = exportedName(fn.name);
    const other = wanted.replace(/^Get/, "Lookup").replace(/^New/, "Create");
    const family = (name: string): string[] => [
      name,
      ...all(functionDeclarations(fn, name)),
      ...(fn.multiArgumentInputs ? [`${name}Args`, `${name}OutputArgs`] : []),
    ];
    // Pulumi's generator gives way to these even when the function declares no such type.
    const givesWay = this.#scope.has(`${wanted}Args`) || this.#scope.has(`${wanted}Result`);
    this.members.set(fn, this.#claim(givesWay ? [other] : [wanted, other], fn.path, family));
  }

  #claim(
    candidates: readonly [string, ...string[]],
    path: Path,
    family?: (name: string) => readonly string[],
  ): string {
    const given = this.#scope.claim(candidates, family);
    if (!candidates.includes(given)) {
      this.diagnostics.push(report("renamed", path, { wanted: candidates[0], given }));
    }
    return given;
  }
}

function all({ types, functions }: Declarations): string[] {
  return [...types, ...functions];
}
