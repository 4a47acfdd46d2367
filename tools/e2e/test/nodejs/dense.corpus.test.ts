import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeTree } from "@corbel/codegen";
import { nodejsEmitter } from "@corbel/codegen-nodejs";
import { bindPackage } from "@corbel/schema";
import { toolchain } from "@corbel-tools/toolchain";
import ts from "typescript";
import { expect, it } from "vitest";
import { scratchFolder } from "../../src/index.ts";
import { padded } from "./support.ts";

function generate(schema: unknown): string {
  const folder = scratchFolder();
  writeTree(folder, nodejsEmitter.emit(bindPackage(schema).package!));
  return join(folder, "index.d.ts");
}

it("gives a real provider the same names and types in the dense form", () => {
  const schema = JSON.parse(readFileSync(join(toolchain.corpus, "providers/docker.json"), "utf8"));
  const [usual, dense] = [generate(schema), generate(padded(schema))];
  expect(existsSync(join(dense, "../all-members.d.ts"))).toBe(true);

  const options = { strict: true, module: ts.ModuleKind.NodeNext, types: ["node"] };
  const program = ts.createProgram([usual, dense], options);
  const checker = program.getTypeChecker();
  const typesOf = (index: string): Map<string, ts.Type> => {
    const types = new Map<string, ts.Type>();
    const visit = (module: ts.Symbol, prefix: string): void => {
      for (const exported of checker.getExportsOfModule(module)) {
        const name = prefix + exported.name;
        const isAlias = exported.flags & ts.SymbolFlags.Alias;
        const symbol = isAlias ? checker.getAliasedSymbol(exported) : exported;
        if (symbol.flags & ts.SymbolFlags.Module) visit(symbol, `${name}.`);
        if (symbol.flags & ts.SymbolFlags.Type) {
          types.set(name, checker.getDeclaredTypeOfSymbol(symbol));
        }
        if (symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Function)) {
          types.set(`typeof ${name}`, checker.getTypeOfSymbol(symbol));
        }
      }
    };
    visit(checker.getSymbolAtLocation(program.getSourceFile(index)!)!, "");
    return types;
  };
  const [expected, actual] = [typesOf(usual), typesOf(dense)];
  // Assignability passes over an optional member that one side lacks.
  const members = (types: Map<string, ts.Type>) =>
    new Map(
      [...types].map(([key, type]) => [
        key,
        type
          .getProperties()
          .map(({ name }) => name)
          .sort(),
      ]),
    );
  expect(members(actual)).toEqual(members(expected));
  const differing = [...expected].flatMap(([name, type]) => {
    const twin = actual.get(name)!;
    const isSame = checker.isTypeAssignableTo(type, twin) && checker.isTypeAssignableTo(twin, type);
    return isSame ? [] : name;
  });
  expect(expected.size).toBeGreaterThan(200);
  expect(differing).toEqual([]);

  // A name that does not resolve is `any`, which would pass the comparison.
  const own = program
    .getSourceFiles()
    .filter(({ fileName }) => fileName.startsWith(join(dense, "..")));
  const errors = own.flatMap((file) => program.getSemanticDiagnostics(file));
  expect(errors.map(({ messageText }) => messageText)).toEqual([]);
});
