import {
  compareText,
  leftOutOverlays,
  type ModuleNode,
  moduleTree,
  oncePerPackage,
  resultProperties,
  usesOf,
} from "@corbel/codegen";
import type { Definition, Member, Package, PackageFunction, Type } from "@corbel/schema";
import { stronglyConnected } from "./cycles.ts";
import { bindingOf, type HandWritten } from "./hand-written.ts";
import { type GoPackage, type Layout, layoutOf } from "./layout.ts";
import { Names } from "./names.ts";
import { findVariants, isNamed, type NamedType, type Variants } from "./variants.ts";

export const CONFIG_FOLDER = "config";

/** The modules whose members one Go package declares: one, unless they refer to each other. */
export interface Unit {
  readonly home: GoPackage;
  readonly modules: readonly ModuleNode[];
}

/** Everything about an SDK that is decided before any of it is printed. */
export interface Plan {
  readonly pkg: Package;
  readonly layout: Layout;
  readonly units: readonly Unit[];
  readonly names: Names;
  readonly variants: ReadonlyMap<NamedType, Variants>;
  readonly leftOut: ReadonlySet<Definition>;
  /** The Go package that declares a member. */
  homeOf(member: Member): GoPackage;
  /** The hand-written names that generated code can reach in a folder. */
  suppliedIn(folder: string): ReadonlyMap<string, string> | undefined;
}

/** The plan of an SDK with no hand-written files. */
export const planOf: (pkg: Package) => Plan = oncePerPackage((pkg) => makePlan(pkg, new Map()));

export function makePlan(pkg: Package, handWritten: HandWritten): Plan {
  const layout = layoutOf(pkg);
  const variants = findVariants(pkg);
  const names = new Names(variants);
  const units = findUnits(pkg, layout, handWritten);
  const unitAt = new Map<string, Unit>();
  for (const unit of units) {
    for (const { path } of unit.modules) unitAt.set(path, unit);
    const hasConfig = unit.modules.some(({ path }) => path === CONFIG_FOLDER);
    names.allocate(unit.modules, hasConfig ? pkg.config : []);
  }

  // The package of a cycle is imported by the folders that it serves, so it cannot import them.
  const suppliedIn: Plan["suppliedIn"] = (folder) =>
    (unitAt.get(folder)?.modules.length ?? 0) > 1 ? undefined : handWritten.get(folder);
  const leftOut = leftOutOverlays(
    pkg,
    (member) => suppliedIn(layout.folderOf(member.module))?.has(names.of(member)) === true,
  );
  const homeOf: Plan["homeOf"] = ({ module }) => (unitAt.get(layout.folderOf(module)) as Unit).home;
  return { pkg, layout, units, names, variants, leftOut, homeOf, suppliedIn };
}

export function membersOf(module: ModuleNode): (NamedType | PackageFunction)[] {
  return [...module.resources, ...module.functions, ...module.objects, ...module.enums];
}

function findUnits(pkg: Package, layout: Layout, handWritten: HandWritten): Unit[] {
  const extra = [...(pkg.config.length > 0 ? [CONFIG_FOLDER] : []), ...handWritten.keys()];
  const modules = moduleTree(pkg, layout.folderOf, extra);
  const leftOut = leftOutOverlays(pkg, () => false);

  // A union is `interface{}` or a primitive, so it imports nothing.
  const folderOfType = (type: Type): string | undefined => {
    if (type.kind === "array" || type.kind === "map") return folderOfType(type.element.type);
    if (isNamed(type)) return type.package === pkg ? layout.folderOf(type.module) : undefined;
    const binding = type.kind === "overlay" ? bindingOf(type.overlay, layout) : undefined;
    if (!binding?.isInside) return undefined;
    return handWritten.get(binding.home.folder)?.has(binding.name)
      ? binding.home.folder
      : undefined;
  };
  const imports = new Map<ModuleNode, Set<ModuleNode>>();
  for (const module of modules.values()) {
    const targets = new Set<ModuleNode>();
    imports.set(module, targets);
    for (const member of membersOf(module)) {
      if (leftOut.has(member)) continue;
      for (const { type } of printedUses(member)) {
        const folder = folderOfType(type);
        if (folder !== undefined) targets.add(modules.get(folder) as ModuleNode);
      }
    }
  }

  let cycles = 0;
  return stronglyConnected(imports)
    .map((group) => group.sort((a, b) => compareText(a.path, b.path)) as [ModuleNode])
    .sort(([a], [b]) => compareText(a.path, b.path))
    .map((group) => ({
      modules: group,
      home: layout.packageAt(group.length > 1 ? `internal/cycle${++cycles}` : group[0].path),
    }));
}

/** A result that refers to an object is printed as a copy of that object's properties. */
function printedUses(member: NamedType | PackageFunction): readonly { readonly type: Type }[] {
  if (member.kind === "function") {
    const result = member.returnType && resultProperties(member);
    return result ? [...(member.inputs?.properties ?? []), ...result] : usesOf(member);
  }
  if (member.kind !== "resource") return usesOf(member);
  const { inputs, outputs, stateInputs, methods } = member;
  const ofMethods = methods.flatMap((method) => printedUses(method.function));
  return [...inputs, ...outputs, ...(stateInputs?.properties ?? []), ...ofMethods];
}
