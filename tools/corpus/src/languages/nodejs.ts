import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { nodejsEmitter } from "@corbel/codegen-nodejs";
import { toolchain } from "@corbel-tools/toolchain";
import ts from "typescript";
import type { Failures, Language, Sdk } from "../language.ts";

export const language: Language = {
  emitter: nodejsEmitter,
  exception({ package: pkg }) {
    // An absent package's types are `any`, and only its classes need the package itself.
    const missing = pkg.externals.filter(
      ({ absent, name }) => absent && !existsSync(published(name)),
    );
    const text = (): string =>
      [...nodejsEmitter.emit(pkg)]
        .flatMap(({ path, contents }) => (path.endsWith(".d.ts") ? contents : []))
        .join("");
    const needed = missing.find(({ name }) => text().includes(`from "@pulumi/${name}"`));
    return needed && `needs @pulumi/${needed.name}`;
  },
  async compile(sdks, work) {
    sdks.forEach(linkDependencies);
    const { failures, entryPoints } = typeCheck(sdks);
    const list = join(work, "entry-points.json");
    writeFileSync(list, JSON.stringify(entryPoints));
    const loader = join(import.meta.dirname, "nodejs-load.mjs");
    const output = execFileSync(process.execPath, [loader, list], { maxBuffer: 2 ** 28 });
    return new Map([...(JSON.parse(String(output)) as [string, string][]), ...failures]);
  },
};

function published(name: string): string {
  return join(toolchain.publishedSdks, "node_modules/@pulumi", name);
}

function manifestOf(folder: string): { name: string } {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/** A referenced package is our SDK of its schema, or else its published SDK. */
function linkDependencies({ folder, dependencies, package: pkg }: Sdk): void {
  const renamed = pkg.language.nodejs.providerNameToModuleName;
  const targets = new Map<string, string>();
  for (const { absent, name } of pkg.externals) {
    if (absent && existsSync(published(name))) targets.set(`@pulumi/${name}`, published(name));
  }
  for (const other of dependencies) {
    if (!existsSync(other.folder)) continue;
    targets.set(renamed?.[other.package.name] ?? manifestOf(other.folder).name, other.folder);
  }
  for (const [name, target] of targets) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(target, link);
  }
}

interface EntryPoint {
  readonly id: string;
  readonly file: string;
  /** What its types say that it exports at run time. */
  readonly values: string[];
}

/** One strict program for all the SDKs, in which every type file of theirs is checked. */
function typeCheck(sdks: readonly Sdk[]): { failures: Failures; entryPoints: EntryPoint[] } {
  const filesOf = new Map(sdks.map((sdk) => [sdk, typeFiles(sdk.folder)]));
  const program = ts.createProgram([...filesOf.values()].flat(), {
    strict: true,
    skipLibCheck: false,
    noEmit: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    types: ["node"],
  });
  const checker = program.getTypeChecker();
  const isValue = (symbol: ts.Symbol): boolean => {
    const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    const typeOnly = symbol.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration);
    return (target.flags & ts.SymbolFlags.Value) !== 0 && !typeOnly;
  };

  const failures: Failures = new Map();
  const entryPoints: EntryPoint[] = [];
  for (const [{ id, folder }, files] of filesOf) {
    const sources = files.map((file) => program.getSourceFile(file) as ts.SourceFile);
    const errors = sources.flatMap((source) => [
      ...program.getSyntacticDiagnostics(source),
      ...program.getSemanticDiagnostics(source),
    ]);
    if (errors.length > 0) {
      const host = { getCanonicalFileName: String, getCurrentDirectory: () => folder };
      failures.set(id, ts.formatDiagnostics(errors, { ...host, getNewLine: () => "\n" }));
    }
    for (const source of sources.filter(({ fileName }) => fileName.endsWith("/index.d.ts"))) {
      const module = checker.getSymbolAtLocation(source);
      const values = module ? checker.getExportsOfModule(module).filter(isValue) : [];
      const file = source.fileName.replace(/\.d\.ts$/, ".js");
      entryPoints.push({ id, file, values: values.map(({ name }) => name) });
    }
  }
  return { failures, entryPoints };
}

function typeFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : typeFiles(path);
    return entry.name.endsWith(".ts") ? [path] : [];
  });
}
