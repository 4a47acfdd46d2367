import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findPackage } from "../plugin/node-modules.ts";
import { type Undeclared, writeDeclarations } from "./declarations.ts";

type Dependencies = Record<string, string>;

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly files: string[];
  readonly exports: Record<string, string | Record<"@corbel/source" | "types" | "default", string>>;
  readonly dependencies?: Dependencies;
  readonly devDependencies?: Dependencies;
  readonly scripts?: unknown;
}

const SCOPE = "@corbel/";

/**
 * Copies the CLI and the Corbel packages that it needs into `folder`, each as `file:` can install
 * it. They are not on npm, and a link to a checkout would work on this machine only.
 */
export function vendorCorbel(cliFolder: string, folder: string): void {
  const sources = new Map([["cli", realpathSync(cliFolder)]]);
  const undeclared: Undeclared[] = [];

  for (const [name, source] of sources) {
    const { scripts: _, devDependencies: __, ...manifest } = readManifest(source);
    const installed = (dependency: string): string =>
      realpathSync(findPackage(dependency, source) ?? join(source, "node_modules", dependency));
    const dependencies = Object.entries(manifest.dependencies ?? {}).map(([dependency, range]) => {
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

    const target = join(folder, name);
    mkdirSync(target, { recursive: true });
    for (const part of [...manifest.files, "LICENSE"]) {
      if (existsSync(join(source, part)))
        cpSync(join(source, part), join(target, part), { recursive: true });
    }
    // The source is not copied, so nothing may lead to it.
    const exports = Object.entries(manifest.exports).map(([entry, files]) => [
      entry,
      typeof files === "string" ? files : { types: files.types, default: files.default },
    ]);
    const entries = Object.values(manifest.exports).flatMap((files) =>
      typeof files === "string" ? [] : [files],
    );
    // `npm start` in a checkout builds only the JavaScript.
    if (entries.some(({ types }) => !existsSync(join(source, types)))) {
      undeclared.push({ source, target, entries: entries.map((files) => files["@corbel/source"]) });
    }
    const copy = {
      ...manifest,
      exports: Object.fromEntries(exports),
      dependencies: Object.fromEntries(dependencies),
    };
    writeFileSync(join(target, "package.json"), `${JSON.stringify(copy, null, 2)}\n`);
  }
  writeDeclarations(undeclared);
}

function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}
