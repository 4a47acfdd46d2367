import type {
  EnumType,
  ObjectType,
  Overlay,
  Package,
  PackageFunction,
  Resource,
} from "@corbel/schema";
import { compareText } from "../text.ts";

/**
 * One module of an SDK, with its own members and its place in the tree that `moduleTree` builds.
 */
export interface ModuleNode {
  /** The language's own path, with `/` between its parts. The root's is `""`. */
  readonly path: string;
  /** The last part of the path. */
  readonly name: string;
  readonly parent: ModuleNode | undefined;
  readonly children: readonly ModuleNode[];
  /** The root's begin with the provider, unless the package is an extension. */
  readonly resources: readonly Resource[];
  readonly functions: readonly PackageFunction[];
  readonly objects: readonly ObjectType[];
  readonly enums: readonly EnumType[];
  readonly overlays: readonly Overlay[];
}

type OpenNode = {
  [Key in keyof ModuleNode]: ModuleNode[Key] extends readonly (infer Item)[]
    ? Item[]
    : ModuleNode[Key];
};

/**
 * A language's modules by path, parents before children. `pathOf` turns the schema's module into
 * the language's, and modules that it gives one path are merged. `extraPaths` adds modules that the
 * schema lacks, such as `config`. Every module's ancestors are there, even with no members.
 */
export function moduleTree(
  pkg: Package,
  pathOf: (module: string) => string,
  extraPaths: Iterable<string> = [],
): ReadonlyMap<string, ModuleNode> {
  const nodes = new Map<string, OpenNode>();
  const nodeAt = (path: string): OpenNode => {
    let node = nodes.get(path);
    if (node) return node;
    const slash = path.lastIndexOf("/");
    const parent = path === "" ? undefined : nodeAt(path.slice(0, Math.max(slash, 0)));
    const members = { resources: [], functions: [], objects: [], enums: [], overlays: [] };
    node = { path, name: path.slice(slash + 1), parent, children: [], ...members };
    parent?.children.push(node);
    nodes.set(path, node);
    return node;
  };

  const root = nodeAt("");
  if (!pkg.extensionParameterization) root.resources.push(pkg.provider);
  for (const module of pkg.modules) {
    const node = nodeAt(pathOf(module.name));
    for (const resource of module.resources) node.resources.push(resource);
    for (const fn of module.functions) node.functions.push(fn);
    for (const overlay of module.overlays) node.overlays.push(overlay);
    for (const type of module.types) {
      if (type.kind === "enum") node.enums.push(type);
      else node.objects.push(type);
    }
  }
  for (const path of extraPaths) nodeAt(path);
  for (const node of nodes.values()) node.children.sort((a, b) => compareText(a.name, b.name));
  return new Map([...nodes].sort(([a], [b]) => compareText(a, b)));
}
