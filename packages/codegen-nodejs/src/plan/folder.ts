import { avoidDevices, type ModuleNode, moduleTree, NameScope } from "@corbel/codegen";
import type { Diagnostic, Path } from "@corbel/diagnostics";
import type { Package, PackageInfo } from "@corbel/schema";
import { report } from "../catalogue.ts";
import { folderName, namespaceName, RESERVED_EXPORTS } from "./identifiers.ts";

export interface Export {
  readonly name: string;
  /** The file that declares it, from the SDK's root and with no extension. */
  readonly file: string;
  /** A namespace is the whole of its file. */
  readonly kind: "type" | "value" | "namespace";
  /** Where the schema calls for it. Hand-written names and namespaces have no such place. */
  readonly path?: Path;
}

/** A folder of the SDK, whose index file exports what the folder's other files declare. */
export class Folder {
  readonly exports = new Map<string, Export>();
  /** Hand-written files, which load with the index because they may add to generated classes. */
  readonly overlayFiles: string[] = [];
  readonly #names = new NameScope({ reserved: RESERVED_EXPORTS });
  readonly #diagnostics: Diagnostic[];
  readonly #otherSpellings: Export[] = [];

  constructor(
    /** Empty, or ending in `/`. */
    readonly directory: string,
    /** How a program reaches it from the SDK's root. Empty, or ending in `.`. */
    readonly qualifier: string,
    diagnostics: Diagnostic[],
  ) {
    this.#diagnostics = diagnostics;
  }

  get index(): string {
    return `${this.directory}index`;
  }

  /** Where a dense SDK declares the folder's resources and functions. */
  get membersFile(): string {
    return `${this.directory}all-members`;
  }

  /** Exports something, with a suffix and a warning if its name is taken. */
  add(wanted: string, file: string, kind: Export["kind"], path?: Path): Export {
    const name = this.#names.claim(RESERVED_EXPORTS.has(wanted) ? `${wanted}_` : wanted);
    if (name !== wanted) this.#diagnostics.push(report("renamed", path ?? [], { wanted, name }));
    const added = { name, file, kind, path };
    this.exports.set(name, added);
    return added;
  }

  /** Exports what is declared elsewhere, if its name is free. */
  share(shared: Export): boolean {
    if (this.#names.has(shared.name)) return false;
    this.#names.add(shared.name);
    this.exports.set(shared.name, shared);
    return true;
  }

  addChild(segment: string, spellings: Iterable<string> = []): Folder {
    const directory = `${this.directory}${avoidDevices(segment)}/`;
    const child = this.add(namespaceName(segment), `${directory}index`, "namespace");
    for (const spelling of spellings) {
      this.#otherSpellings.push({ ...child, name: namespaceName(spelling) });
    }
    return new Folder(directory, `${this.qualifier}${child.name}.`, this.#diagnostics);
  }

  /** A module `myModule` is `mymodule`, and `myModule` too if no member has claimed that. */
  shareOtherSpellings(): void {
    for (const spelling of this.#otherSpellings) this.share(spelling);
  }
}

/** A module's path as the schema spells it, after `moduleToPackage`. */
export function moduleSegments(pkg: PackageInfo, module: string, separator: RegExp): string[] {
  const renames = pkg.language.nodejs.moduleToPackage ?? {};
  const path = Object.hasOwn(renames, module) ? (renames[module] as string) : module;
  return path === "" ? [] : path.split(separator);
}

export const MODULE_SEPARATOR = /\//;
/** Under `types.input` and `types.output`, `networking.k8s.io` is three namespaces. */
export const NAMESPACE_SEPARATOR = /[/.]/;

/** The schema's modules, arranged as folders are. One layout can be planted in several places. */
export class Layout {
  readonly nodes: ReadonlyMap<string, ModuleNode>;
  readonly #spellings = new Map<string, Set<string>>();

  constructor(pkg: Package, separator: RegExp, extraPaths: readonly string[] = []) {
    const pathOf = (module: string): string => {
      let path = "";
      for (const segment of moduleSegments(pkg, module, separator)) {
        path = childPath(path, segment);
        this.#spellings.set(path, (this.#spellings.get(path) ?? new Set<string>()).add(segment));
      }
      return path;
    };
    const extra = extraPaths.map((path) => (path ? path.split("/").reduce(childPath, "") : ""));
    this.nodes = moduleTree(pkg, pathOf, extra);
  }

  /** Gives a folder under `root` to each module that is wanted, or has a descendant that is. */
  plant(root: Folder, isWanted: (node: ModuleNode) => boolean): Map<ModuleNode, Folder> {
    const folders = new Map<ModuleNode, Folder>();
    const folderOf = (node: ModuleNode): Folder => {
      let folder = folders.get(node);
      if (!folder) {
        const parent = node.parent && folderOf(node.parent);
        folder = parent?.addChild(node.name, this.#spellings.get(node.path)) ?? root;
        folders.set(node, folder);
      }
      return folder;
    };
    for (const node of this.nodes.values()) if (!node.parent || isWanted(node)) folderOf(node);
    return folders;
  }
}

/** The root's `types` folder is the SDK's own. */
export function childPath(parent: string, segment: string): string {
  const name = folderName(segment);
  if (parent !== "") return `${parent}/${name}`;
  return name === "types" ? "types_" : name;
}
