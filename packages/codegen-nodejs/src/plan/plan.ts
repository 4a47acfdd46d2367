import {
  leftOutOverlays,
  type ModuleNode,
  type OverlayFile,
  oncePerPackage,
} from "@corbel/codegen";
import type { Package, PackageInfo } from "@corbel/schema";
import { Folder, Layout, MODULE_SEPARATOR } from "./folder.ts";
import { HandWritten } from "./hand-written.ts";
import { type MemberNames, nameMembers } from "./members.ts";
import { readOverlayModules } from "./overlay-files.ts";
import { nameEnums, nameObjects, type TypeNames } from "./types.ts";

/** Every name and file of one SDK. All names are settled here, before any text is printed. */
export interface Plan extends MemberNames, TypeNames {
  readonly pkg: Package;
  /** The root is first. */
  readonly moduleFolders: readonly Folder[];
  readonly typesRoot: Folder;
  readonly handWritten: HandWritten;
  /** Its types are written to spare the compiler's memory, at some cost to their readers. */
  readonly isDense: boolean;
}

/** Near this many members, an import from the root costs the compiler 100 MB. */
const DENSE_FROM = 3000;

export function isKubernetes(pkg: PackageInfo): boolean {
  return pkg.language.nodejs.compatibility === "kubernetes20";
}

export function planSdk(pkg: Package, overlays: readonly OverlayFile[]): Plan {
  const names: MemberNames & TypeNames = {
    resources: new Map(),
    functions: new Map(),
    config: new Map(),
    objects: { input: new Map(), plain: new Map(), output: new Map() },
    enums: new Map(),
    typeFolders: [],
    diagnostics: [],
  };
  const variables = isKubernetes(pkg) ? [] : pkg.config;
  const variablesOf = (node: ModuleNode) => (node.path === "config" ? variables : []);
  const overlayModules = readOverlayModules(overlays);
  const layout = new Layout(pkg, MODULE_SEPARATOR, [
    "config",
    ...overlayModules.map(({ module }) => module),
  ]);
  const handWritten = new HandWritten(overlayModules, layout.nodes);
  const leftOut = leftOutOverlays(pkg, (member) => handWritten.find(member) !== undefined);

  const root = new Folder("", "", names.diagnostics);
  const typesRoot = root.addChild("types");
  nameObjects(pkg, typesRoot, leftOut, names);
  nameEnums(layout, typesRoot, leftOut, names);

  const modules = layout.plant(
    root,
    (node) =>
      [...node.resources, ...node.functions, ...node.enums].some((found) => !leftOut.has(found)) ||
      node.overlays.some(({ bindings }) => bindings.nodejs) ||
      variablesOf(node).length > 0 ||
      handWritten.hasFiles(node),
  );
  for (const [node, folder] of modules) {
    nameMembers(node, folder, variablesOf(node), leftOut, names);
    // An enum whose name a resource has taken is still under `types.enums`.
    for (const self of node.enums.flatMap((type) => names.enums.get(type) ?? []))
      folder.share(self);
    handWritten.exportFiles(node, folder);
  }
  for (const [node, folder] of modules) {
    for (const overlay of node.overlays) handWritten.place(overlay, node, folder, names.resources);
  }

  const size = pkg.resources.length + pkg.functions.length + pkg.types.length;
  // An overlay can add to a class only in the file that declares it.
  const isDense =
    pkg.language.nodejs.denseTypes ?? (size >= DENSE_FROM && overlayModules.length === 0);
  const plan = {
    ...names,
    isDense,
    pkg,
    moduleFolders: [...modules.values()],
    typesRoot,
    handWritten,
  };
  for (const folder of allFolders(plan)) folder.shareOtherSpellings();
  return plan;
}

/** Without overlay files. */
export const planOf = oncePerPackage((pkg) => planSdk(pkg, []));

export function allFolders({ moduleFolders, typesRoot, typeFolders }: Plan): Folder[] {
  return [...moduleFolders, typesRoot, ...typeFolders.map(({ folder }) => folder)];
}
