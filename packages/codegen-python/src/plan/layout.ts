import {
  leftOutOverlays,
  type ModuleNode,
  moduleTree,
  type OverlayFile,
  oncePerPackage,
} from "@corbel/codegen";
import type { Diagnostic } from "@corbel/diagnostics";
import type { Definition, EnumType, ObjectType, Package, Resource } from "@corbel/schema";
import { type HandWritten, readHandWritten } from "./hand-written.ts";
import { className, modulePath, packageName } from "./identifiers.ts";
import { type ClassName, layOutModule, type ModuleLayout } from "./module-layout.ts";
import { Namer } from "./namer.ts";
import { findShapeUses, type ObjectShape } from "./shapes.ts";

/** Every file and name of an SDK, settled before any text is written. */
export interface Layout {
  readonly pkg: Package;
  readonly packageName: string;
  /** Parents before children. A module with nothing in or beneath it is left out. */
  readonly modules: readonly ModuleLayout[];
  /** The generated classes. An overlay that a file supplies has none. */
  readonly classes: ReadonlyMap<Resource | EnumType, ClassName>;
  readonly objectClasses: Readonly<Record<ObjectShape, ReadonlyMap<ObjectType, ClassName>>>;
  readonly handWritten: readonly HandWritten[];
  readonly diagnostics: readonly Diagnostic[];
}

export function layOut(pkg: Package, overlays: readonly OverlayFile[] = []): Layout {
  const name = packageName(pkg);
  const handWritten = readHandWritten(overlays, name);
  const hasConfig = pkg.config.length > 0 && pkg.language.python.compatibility !== "kubernetes20";
  const tree = moduleTree(pkg, (module) => modulePath(pkg, module), [
    ...(hasConfig ? ["config"] : []),
    ...handWritten.map(({ module }) => module),
  ]);
  const leftOut = leftOutOverlays(pkg, (member) => {
    const stem = className(member.name);
    const names = member.kind === "object" ? [stem, `${stem}Args`] : [stem];
    return names.some((name) => supplies(handWritten, modulePath(pkg, member.module), name));
  });
  const context = {
    pkg,
    namer: new Namer(),
    uses: findShapeUses(pkg),
    isGenerated: (member: Definition) => !leftOut.has(member),
    classes: new Map(),
    objectClasses: { input: new Map(), plain: new Map(), output: new Map() },
  };

  const visit = (node: ModuleNode): ModuleLayout[] => {
    const below = node.children.map(visit);
    const module = layOutModule(context, node, {
      submodules: node.children.filter((_, index) => below[index]?.length).map(({ name }) => name),
      config: hasConfig && node.path === "config" ? pkg.config : [],
      handWritten: handWritten.filter(({ module }) => module === node.path),
    });
    const isEmpty = Object.values(module).every((part) => !Array.isArray(part) || !part.length);
    return isEmpty && node.parent ? [] : [module, ...below.flat()];
  };
  return {
    pkg,
    packageName: name,
    modules: visit(tree.get("") as ModuleNode),
    classes: context.classes,
    objectClasses: context.objectClasses,
    handWritten,
    diagnostics: context.namer.diagnostics,
  };
}

/** Without overlay files. */
export const layoutOf = oncePerPackage(layOut);

export function supplies(files: readonly HandWritten[], module: string, name: string): boolean {
  return files.some((file) => file.module === module && file.exported.has(name));
}
