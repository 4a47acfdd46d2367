import { createRequire } from "node:module";
import type { parse } from "@babel/parser";
import type { OverlayFile } from "@corbel/codegen";
import { DiagnosticError } from "@corbel/diagnostics";
import { report } from "../catalogue.ts";

const require = createRequire(import.meta.url);

type Statement = ReturnType<typeof parse>["program"]["body"][number];
type Declarator = Extract<Statement, { type: "VariableDeclaration" }>["declarations"][number];
type Kind = "type" | "value";
type Named = readonly [name: string, kind: Kind];

/** The names in a file's top-level `export` statements, other than its default. */
export function exportedNames(file: OverlayFile): Map<string, Kind> {
  const statements = statementsOf(file);
  const locals = byName(statements.flatMap(declaredBy));
  const exported = statements.flatMap((statement): Named[] => {
    if (statement.type === "TSImportEqualsDeclaration" && statement.isExport) {
      return declaredBy(statement);
    }
    if (statement.type !== "ExportNamedDeclaration") return [];
    if (statement.declaration) return declaredBy(statement.declaration);
    return statement.specifiers.flatMap((specifier): Named[] => {
      if (specifier.exported.type !== "Identifier") return [];
      const isType =
        statement.exportKind === "type" ||
        (specifier.type === "ExportSpecifier" &&
          (specifier.exportKind === "type" ||
            (!statement.source && locals.get(specifier.local.name) === "type")));
      return [[specifier.exported.name, isType ? "type" : "value"]];
    });
  });
  return byName(exported.filter(([name]) => name !== "default"));
}

function statementsOf({ path, contents }: OverlayFile): Statement[] {
  // Most SDKs have no overlays, and must not wait for a parser to load.
  const babel: { parse: typeof parse } = require("@babel/parser");
  const source = new TextDecoder().decode(contents);
  try {
    return babel.parse(source, {
      sourceType: "module",
      // Whether the file is right is for the compiler to say. Only its outline matters here.
      errorRecovery: true,
      plugins: [
        ["typescript", { dts: path.endsWith(".d.ts") }],
        "decorators",
        "decoratorAutoAccessors",
      ],
    }).program.body;
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number; column: number } };
    if (!loc) throw error;
    const lineText = source.split(/\r?\n/)[loc.line - 1];
    const location = { file: path, line: loc.line, column: loc.column + 1, lineText };
    const text = message.replace(/ \(\d+:\d+\)$/, "");
    throw new DiagnosticError({ ...report("overlay-syntax", [], { text }), location });
  }
}

/** A name that is both, such as a constant and its type, counts as a value. */
function byName(names: readonly Named[]): Map<string, Kind> {
  const kinds = new Map<string, Kind>();
  for (const [name, kind] of names) if (kinds.get(name) !== "value") kinds.set(name, kind);
  return kinds;
}

function declaredBy(statement: Statement): Named[] {
  switch (statement.type) {
    case "ExportNamedDeclaration":
      return statement.declaration ? declaredBy(statement.declaration) : [];
    case "ImportDeclaration":
      return statement.specifiers.map((specifier) => {
        const own = "importKind" in specifier ? specifier.importKind : undefined;
        return [
          specifier.local.name,
          [statement.importKind, own].includes("type") ? "type" : "value",
        ];
      });
    case "VariableDeclaration":
      return statement.declarations.flatMap(({ id }) => boundBy(id)).map((name) => [name, "value"]);
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
      return [[statement.id.name, "type"]];
    case "TSModuleDeclaration":
      if (statement.id.type !== "Identifier" || statement.kind === "global") return [];
      return [[statement.id.name, holdsOnlyTypes(statement) ? "type" : "value"]];
    case "ClassDeclaration":
    case "FunctionDeclaration":
    case "TSDeclareFunction":
    case "TSEnumDeclaration":
    case "TSImportEqualsDeclaration":
      return statement.id ? [[statement.id.name, "value"]] : [];
    default:
      return [];
  }
}

/** Such a namespace leaves nothing in the JavaScript. */
function holdsOnlyTypes({ body }: Extract<Statement, { type: "TSModuleDeclaration" }>): boolean {
  if (!body) return true;
  const inner = body.type === "TSModuleBlock" ? body.body : [body];
  return inner.flatMap(declaredBy).every(([, kind]) => kind === "type");
}

/** The variables of a pattern such as `{ a, b: [c = 1], ...rest }`. */
function boundBy(pattern: Declarator["id"] | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ArrayPattern":
      return pattern.elements.flatMap(boundBy);
    case "ObjectPattern":
      return pattern.properties.flatMap((one) =>
        boundBy(one.type === "RestElement" ? one : (one.value as Declarator["id"])),
      );
    case "AssignmentPattern":
      return boundBy(pattern.left);
    case "RestElement":
      return boundBy(pattern.argument);
    default:
      return [];
  }
}
