import { avoidDevices, type NameScope } from "@corbel/codegen";
import type { PackageInfo } from "@corbel/schema";
import { packageName } from "./identifiers.ts";

export interface GoPackage {
  /** From the SDK's root package, whose own folder is `""`. */
  readonly folder: string;
  readonly importPath: string;
  /** The name in its package clause. */
  readonly name: string;
}

/** Where one Pulumi package's SDK lives. */
export interface Layout {
  readonly modulePath: string;
  readonly importBasePath: string;
  /** The package of helpers that the generated code calls. */
  readonly runtime: GoPackage;
  folderOf(module: string): string;
  packageAt(folder: string): GoPackage;
  /** A file's path from the folder of `go.mod`. */
  filePath(home: GoPackage, file: string): string;
}

/** The go command refuses the names of Windows' devices on every system. */
const isDevice = (name: string): boolean => avoidDevices(name) !== name;

export function layoutOf(pkg: PackageInfo): Layout {
  const options = pkg.language.go;
  const importBasePath = options.importBasePath || defaultImportPath(pkg);
  const slash = importBasePath.lastIndexOf("/");
  const isFlat = slash === -1 || (Boolean(options.rootPackageName) && !pkg.supportPack);
  const modulePath =
    options.modulePath || (isFlat ? importBasePath : importBasePath.slice(0, slash));
  const runtimeFolder = safeSegment(options.internalModuleName || "internal");

  const packageAt = (folder: string): GoPackage => {
    const importPath = joinPath(importBasePath, folder);
    const name = (folder === "" && options.rootPackageName) || lastSegment(importPath);
    return { folder, importPath, name: packageName(name) };
  };
  const folders = new Map<string, string>();
  const renamed = new Map(Object.entries(options.moduleToPackage ?? {}));
  const folderOf = (module: string): string => {
    let folder = folders.get(module);
    if (folder === undefined) {
      folder = (renamed.get(module) ?? module)
        .toLowerCase()
        .split("/")
        .filter(Boolean)
        .map(safeSegment)
        .map((segment, index) => {
          const isRuntime = index === 0 && segment === runtimeFolder.toLowerCase();
          return segment === "internal" || isRuntime ? `${segment}_` : segment;
        })
        .join("/");
      folders.set(module, folder);
    }
    return folder;
  };

  return {
    modulePath,
    importBasePath,
    runtime: packageAt(runtimeFolder),
    folderOf,
    packageAt,
    filePath: (home, file) => joinPath(home.importPath.slice(modulePath.length + 1), file),
  };
}

export function isImportPath(path: string): boolean {
  return path
    .split("/")
    .every((segment) => /^\w[\w.~+-]*(?<!\.|~\d+)$/.test(segment) && !isDevice(segment));
}

/** Underscores are dropped, since Go reads `_test`, `_linux` and a leading one as instructions. */
export function claimFileName(files: NameScope, member: string): string {
  const stem = member
    .replace(/[^A-Za-z0-9]/g, "")
    .replace(/^[A-Z]+/, (capitals) => capitals.toLowerCase())
    .slice(0, 100);
  return `${files.claim(stem === "" || isDevice(stem) ? `${stem}Member` : stem)}.go`;
}

export function lastSegment(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function joinPath(parent: string, child: string): string {
  return parent && child ? `${parent}/${child}` : parent || child;
}

function defaultImportPath(pkg: PackageInfo): string {
  const major = Number.parseInt(pkg.version ?? "", 10);
  const version = major > 1 ? `/v${major}` : "";
  const path = pkg.supportPack
    ? `${repositoryOf(pkg)}/sdk/go${version}/${pkg.name.replaceAll("-", "")}`
    : `${repositoryOf(pkg)}/sdk${version}/go/${pkg.name}`;
  return path.split("/").filter(Boolean).map(safeSegment).join("/");
}

function repositoryOf({ name, namespace, repository, absent }: PackageInfo): string {
  const hostAndPath = repository?.replace(/^([\w+]+:\/\/)?([^/@]*@)?/, "").replace(/[?#].*/s, "");
  if (hostAndPath) return hostAndPath.replace(":", "/");
  // Of a package that was not supplied only the name is known, and most such are Pulumi's own.
  const owner = namespace || (absent ? "pulumi" : undefined);
  return owner ? `github.com/${owner}/pulumi-${name}` : `example.com/pulumi-${name}`;
}

/** One folder's name that the go command accepts, and that no generated file has. */
function safeSegment(segment: string): string {
  const legal = avoidDevices(segment.replace(/[^\w.-]|^[.-]/g, "_"), "_");
  return legal.replace(/^vendor$|\.(go|mod|json|)$/, "$&_");
}
