import {
  findTypeUses,
  type ModuleNode,
  NameScope,
  objectsWithDefaults,
  reachableTypes,
} from "@corbel/codegen";
import type { Diagnostic } from "@corbel/diagnostics";
import type { Definition, EnumType, ObjectType, Package, PackageInfo } from "@corbel/schema";
import { report } from "../catalogue.ts";
import { type Export, type Folder, Layout, NAMESPACE_SEPARATOR } from "./folder.ts";
import { camelName, className, enumMemberName } from "./identifiers.ts";

/** `input` takes Outputs at any level, `plain` is a direct invoke's argument, `output` a result. */
export type ShapeKind = "input" | "plain" | "output";

export interface ObjectNames {
  readonly kind: "object";
  readonly type: ObjectType;
  readonly shape: ShapeKind;
  readonly self: Export;
  /** The function that fills in its defaults. */
  readonly provideDefaults: string | undefined;
}

export interface EnumNames {
  readonly kind: "enum";
  readonly type: EnumType;
  readonly self: Export;
  readonly members: readonly string[];
}

/** A folder under `types/`, and what its one file of declarations holds. */
export interface TypeFolder {
  readonly folder: Folder;
  readonly file: string;
  readonly declarations: (ObjectNames | EnumNames)[];
}

export interface TypeNames {
  readonly objects: Record<ShapeKind, Map<ObjectType, Export>>;
  readonly enums: Map<EnumType, Export>;
  readonly typeFolders: TypeFolder[];
  readonly diagnostics: Diagnostic[];
}

/** In a compatibility mode, an input shape has the object's bare name wherever that is free. */
export function inputSuffix(pkg: PackageInfo): string {
  const mode = pkg.language.nodejs.compatibility;
  return mode === "tfbridge20" || mode === "kubernetes20" ? "" : "Args";
}

export function nameObjects(
  pkg: Package,
  types: Folder,
  leftOut: ReadonlySet<Definition>,
  into: TypeNames,
): void {
  const needs = neededShapes(pkg, leftOut);
  const withDefaults = objectsWithDefaults(pkg);
  const layout = new Layout(pkg, NAMESPACE_SEPARATOR);
  const hasObjects = (node: ModuleNode): boolean => node.objects.some((type) => !leftOut.has(type));

  for (const [direction, shapes] of [
    ["input", ["plain", "input"]],
    ["output", ["output"]],
  ] as const) {
    for (const [node, folder] of layout.plant(types.addChild(direction), hasObjects)) {
      const { file, declarations } = openTypeFolder(folder, into);
      for (const type of node.objects) {
        for (const shape of shapes) {
          if (!needs[shape](type)) continue;
          const suffix = shape !== "input" ? "" : needs.plain(type) ? "Args" : inputSuffix(pkg);
          const self = folder.add(className(type.name) + suffix, file, "type", type.path);
          const provideDefaults = withDefaults.has(type)
            ? folder.add(`${camelName(self.name)}ProvideDefaults`, file, "value", type.path).name
            : undefined;
          into.objects[shape].set(type, self);
          declarations.push({ kind: "object", type, shape, self, provideDefaults });
        }
      }
    }
  }
}

function neededShapes(
  pkg: Package,
  leftOut: ReadonlySet<Definition>,
): Record<ShapeKind, (type: ObjectType) => boolean> {
  const uses = findTypeUses(pkg, leftOut);
  const sets = Object.values(uses);
  // A type that nothing here uses is there for other packages, or for hand-written code.
  const unused = pkg.types.filter(
    (type) => !leftOut.has(type) && !sets.some((set) => set.has(type)),
  );
  const shared = reachableTypes(
    pkg,
    unused.map((type) => ({ type })),
  );
  const inAny =
    (...wanted: ReadonlySet<Definition>[]) =>
    (type: ObjectType): boolean =>
      !leftOut.has(type) && wanted.some((set) => set.has(type));
  return {
    input: inAny(uses.resourceInputs, uses.outputFormInputs, shared),
    plain: inAny(uses.functionInputs),
    output: inAny(uses.resourceOutputs, uses.functionOutputs, uses.config, shared),
  };
}

export function nameEnums(
  layout: Layout,
  types: Folder,
  leftOut: ReadonlySet<Definition>,
  into: TypeNames,
): void {
  const enumsOf = (node: ModuleNode): EnumType[] => node.enums.filter((type) => !leftOut.has(type));
  const hasEnums = (node: ModuleNode): boolean => enumsOf(node).length > 0;
  if (![...layout.nodes.values()].some(hasEnums)) return;

  for (const [node, folder] of layout.plant(types.addChild("enums"), hasEnums)) {
    const { file, declarations } = openTypeFolder(folder, into);
    for (const type of enumsOf(node)) {
      const self = folder.add(className(type.name), file, "value", type.path);
      const scope = new NameScope();
      const members = type.values.map((value, index) => {
        const wanted = enumMemberName(value, className(type.name));
        const name = scope.claim(wanted === "__proto__" ? "__proto___" : wanted);
        const path = [...type.path, "enum", index];
        if (name !== wanted) into.diagnostics.push(report("renamed", path, { wanted, name }));
        return name;
      });
      into.enums.set(type, self);
      declarations.push({ kind: "enum", type, self, members });
    }
  }
}

/** An index that has children holds no declarations, or importing one type would load them all. */
function openTypeFolder(folder: Folder, into: TypeNames): TypeFolder {
  const file = folder.exports.size > 0 ? `${folder.directory}own-types` : folder.index;
  const opened = { folder, file, declarations: [] };
  into.typeFolders.push(opened);
  return opened;
}
