import { posix } from "node:path";
import type { ModuleNode } from "@corbel/codegen";
import { DiagnosticError } from "@corbel/diagnostics";
import type { Definition, Member, Overlay, Resource } from "@corbel/schema";
import { report } from "../catalogue.ts";
import type { Export, Folder } from "./folder.ts";
import { className, identifier, RESERVED_LOCALS } from "./identifiers.ts";
import type { ResourceNames } from "./members.ts";
import type { OverlayModule } from "./overlay-files.ts";

type Classes = ReadonlyMap<Resource, ResourceNames>;

/** A name in another npm package. */
export interface ForeignExport {
  readonly name: string;
  readonly specifier: string;
}

/** What overlay files supply, and so where each name that the schema calls hand-written is found. */
export class HandWritten {
  /** Where each overlay without a body lives. One that TypeScript does not have is missing. */
  readonly homes = new Map<Overlay, Export | ForeignExport>();
  /** Those that no file supplies, by the file that declares them as aliases of their fallbacks. */
  readonly aliases = new Map<string, Overlay[]>();
  /** Those whose name turned out to be a generated class. */
  readonly resources = new Map<Overlay, Resource>();
  readonly #modules: readonly OverlayModule[];
  readonly #supplied = new Map<Member, readonly Export[]>();

  constructor(modules: readonly OverlayModule[], nodes: ReadonlyMap<string, ModuleNode>) {
    this.#modules = modules;
    for (const path of new Set(modules.map(({ module }) => module))) {
      const { resources, objects, enums } = nodes.get(path) as ModuleNode;
      const exports = this.#in(path).flatMap((module) => module.exports);
      for (const member of [...resources, ...objects, ...enums]) {
        if (member.isOverlay) this.#supplied.set(member, exports);
      }
    }
  }

  /** The hand-written form of an overlay with a body. An object may be `T`, `TArgs` or both. */
  find(member: Definition & { readonly kind: string }, asInput = false): Export | undefined {
    const name = className(member.name);
    const suffixes = member.kind !== "object" ? [""] : asInput ? ["Args", ""] : ["", "Args"];
    const exports = this.#supplied.get(member) ?? [];
    return suffixes.flatMap((suffix) => exports.filter((found) => found.name === name + suffix))[0];
  }

  hasFiles(node: ModuleNode): boolean {
    return this.#in(node.path).length > 0;
  }

  exportFiles(node: ModuleNode, folder: Folder): void {
    for (const { path, file, hasCode, exports } of this.#in(node.path)) {
      if (hasCode) folder.overlayFiles.push(file);
      const clash = exports.find((found) => !folder.share(found));
      if (clash) {
        const details = { file: path, name: clash.name };
        throw new DiagnosticError(report("overlay-name-taken", [], details));
      }
    }
  }

  /** Call it once the module's folder has all its other exports. */
  place(overlay: Overlay, node: ModuleNode, folder: Folder, classes: Classes): void {
    const binding = overlay.bindings.nodejs;
    if (!binding) return;
    const name = binding.name ? identifier(binding.name) : className(overlay.name);
    const from = binding.import;
    if (from !== undefined && !from.startsWith(".")) {
      this.homes.set(overlay, { name, specifier: from });
      return;
    }
    const inModule = folder.exports.get(name);
    const home =
      (from === undefined ? undefined : this.#exportAt(from, name)) ??
      (overlay.resource && !binding.name ? classes.get(overlay.resource)?.self : undefined) ??
      (inModule && namesType(inModule) ? inModule : undefined);
    this.homes.set(overlay, home ?? this.#declareAlias(overlay, name, folder));
    const resource = home && node.resources.find((other) => classes.get(other)?.self === home);
    if (resource) this.resources.set(overlay, resource);
  }

  #declareAlias(overlay: Overlay, name: string, folder: Folder): Export {
    const file = `${folder.directory}fallback-types`;
    if (!this.aliases.has(file)) this.aliases.set(file, []);
    this.aliases.get(file)?.push(overlay);
    return folder.add(RESERVED_LOCALS.has(name) ? `${name}_` : name, file, "type", overlay.path);
  }

  /** `specifier` names a file, or a module that has the name in one of its files. */
  #exportAt(specifier: string, name: string): Export | undefined {
    const target = posix.join("/", specifier).replace(/^\/|\/$|(?:\.d)?\.[jt]s$/g, "");
    return this.#modules
      .filter(({ file, module }) => file === target || module === target)
      .flatMap(({ exports }) => exports)
      .find((found) => found.name === name);
  }

  #in(path: string): OverlayModule[] {
    return this.#modules.filter(({ module }) => module === path);
  }
}

/** Classes and enums are types as well as values. Functions and namespaces are not. */
function namesType({ kind, path }: Export): boolean {
  return kind === "type" || (kind === "value" && !["functions", "config"].includes(`${path?.[0]}`));
}
