import { join, relative } from "node:path";
import ts from "typescript";
import { type PublishedPackage, sourceFiles } from "./packages.ts";

/** Each export of these packages for which an editor would show no comment, as `file:line name`. */
export function undocumentedExports(packages: readonly PublishedPackage[]): string[] {
  // Exports lead only to the packages' own source, so no library's types need to be read.
  const program = ts.createProgram(packages.flatMap(sourceFiles), {
    module: ts.ModuleKind.NodeNext,
    customConditions: ["@corbel/source"],
    noResolve: true,
    noLib: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  const found = new Set<string>();

  const visit = (module: ts.Symbol): void => {
    for (const exported of checker.getExportsOfModule(module)) {
      const isAlias = exported.flags & ts.SymbolFlags.Alias;
      const symbol = isAlias ? checker.getAliasedSymbol(exported) : exported;
      const [declaration] = symbol.declarations ?? [];
      // Another library's export, passed on, has that library's comment.
      if (!declaration) continue;
      if (ts.isSourceFile(declaration)) visit(symbol);
      else if (symbol.getDocumentationComment(checker).length === 0)
        found.add(`${placeOf(declaration)} ${exported.name}`);
    }
  };

  for (const { folder, entrySources } of packages) {
    for (const source of entrySources) {
      const file = program.getSourceFile(join(folder, source));
      const module = file && checker.getSymbolAtLocation(file);
      if (!module) throw new Error(`${join(folder, source)} is not a module.`);
      visit(module);
    }
  }
  return [...found].sort();
}

function placeOf(node: ts.Node): string {
  const file = node.getSourceFile();
  const { line } = file.getLineAndCharacterOfPosition(node.getStart());
  return `${relative("", file.fileName)}:${line + 1}`;
}
