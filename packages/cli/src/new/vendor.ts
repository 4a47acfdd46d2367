import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findPackage } from "../plugin/node-modules.ts";

type Dependencies = Record<string, string>;

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly files: string[];
  readonly exports: Record<string, string | Record<string, string>>;
  readonly dependencies?: Dependencies;
  readonly devDependencies?: Dependencies;
  readonly scripts?: unknown;
}

const SCOPE = "@corbel/";

/**
 * Copies this CLI and the Corbel packages that it needs into `folder`, each as `file:` can install
 * it. They are not on npm, and a link to a checkout would work on this machine only.
 */
export function vendorCorbel(folder: string): void {
  let cli = import.meta.dirname;
  while (!existsSync(join(cli, "package.json"))) cli = dirname(cli);
  const sources = new Map([["cli", cli]]);

  for (const [name, source] of sources) {
    const { scripts: _, devDependencies = {}, ...manifest } = readManifest(source);
    const installed = (dependency: string): string =>
      realpathSync(findPackage(dependency, source) ?? join(source, "node_modules", dependency));
    // A checkout in which only the JavaScript was built has its types in its source.
    const typesInSource = name !== "cli" && !existsSync(join(source, "dist/index.d.ts"));
    const typings = Object.entries(devDependencies).filter(([key]) => key.startsWith("@types/"));
    const needs = [
      ...Object.entries(manifest.dependencies ?? {}),
      ...(typesInSource ? typings : []),
    ];

    const dependencies = needs.map(([dependency, range]) => {
      if (!dependency.startsWith(SCOPE)) {
        const fromCatalog = range.startsWith("catalog:");
        return [
          dependency,
          fromCatalog ? `^${readManifest(installed(dependency)).version}` : range,
        ];
      }
      const sibling = dependency.slice(SCOPE.length);
      if (!sources.has(sibling)) sources.set(sibling, installed(dependency));
      return [dependency, `file:../${sibling}`];
    });
    const exports = Object.entries(manifest.exports).map(([entry, target]) => [
      entry,
      typesInSource && typeof target !== "string"
        ? { ...target, types: target["@corbel/source"] }
        : target,
    ]);

    const target = join(folder, name);
    mkdirSync(target, { recursive: true });
    for (const part of [...manifest.files, "LICENSE", ...(typesInSource ? ["src"] : [])]) {
      if (existsSync(join(source, part)))
        cpSync(join(source, part), join(target, part), { recursive: true });
    }
    const copy = {
      ...manifest,
      exports: Object.fromEntries(exports),
      dependencies: Object.fromEntries(dependencies),
    };
    writeFileSync(join(target, "package.json"), `${JSON.stringify(copy, null, 2)}\n`);
  }
}

function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}
