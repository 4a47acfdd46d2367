import { createRequire } from "node:module";
import ts from "typescript";

export const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");

/**
 * What a program can name, from an SDK's index: exports at any depth, and the members of classes,
 * interfaces and enums. An optional member ends in `?`. Nothing outside the SDK is read.
 */
export function exportedNames(index: string): Set<string> {
  const root = index.slice(0, index.lastIndexOf("/"));
  const options = { noLib: true, types: [], module: ts.ModuleKind.NodeNext };
  const host = ts.createCompilerHost(options);
  const program = ts.createProgram([index], options, {
    ...host,
    fileExists: (file) => file.startsWith(root) && host.fileExists(file),
  });
  const checker = program.getTypeChecker();
  const names = new Set<string>();

  const visit = (exported: ts.Symbol, prefix: string): void => {
    const name = prefix + exported.name;
    names.add(name);
    const isAlias = exported.flags & ts.SymbolFlags.Alias;
    const symbol = isAlias ? checker.getAliasedSymbol(exported) : exported;
    if (symbol.flags & ts.SymbolFlags.Module) {
      for (const inner of checker.getExportsOfModule(symbol)) visit(inner, `${name}.`);
    }
    const types = [
      symbol.flags & ts.SymbolFlags.Type ? checker.getDeclaredTypeOfSymbol(symbol) : [],
      symbol.flags & ts.SymbolFlags.Value & ~ts.SymbolFlags.Module
        ? checker.getTypeOfSymbol(symbol)
        : [],
    ].flat();
    for (const member of types.flatMap((type) => type.getProperties())) {
      names.add(`${name}.${member.name}${member.flags & ts.SymbolFlags.Optional ? "?" : ""}`);
    }
  };
  const module = checker.getSymbolAtLocation(program.getSourceFile(index)!)!;
  for (const exported of checker.getExportsOfModule(module)) visit(exported, "");
  return names;
}

/** The names that ours lacks. A required member that we made optional breaks no caller. */
export function missingNames(ours: Set<string>, theirs: Set<string>): string[] {
  const isLoosened = (name: string) => /Args\.[^.]+$/.test(name) && ours.has(`${name}?`);
  return [...theirs].filter(
    (name) => !ours.has(name) && !isLoosened(name) && !name.endsWith(".__pulumiType"),
  );
}

/** With this many types an SDK is written in its dense form. They are left out, so they cost little. */
export function padded(schema: any) {
  const unused = { type: "object", isOverlay: true, properties: { a: { type: "string" } } };
  const filler = Array.from({ length: 3000 }, (_, at) => [`${schema.name}:pad/p:P${at}`, unused]);
  return { ...schema, types: { ...schema.types, ...Object.fromEntries(filler) } };
}
