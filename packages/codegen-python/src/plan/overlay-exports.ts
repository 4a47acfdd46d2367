import { createRequire } from "node:module";
import type { parser } from "@lezer/python";

const require = createRequire(import.meta.url);

type Node = ReturnType<typeof parser.parse>["topNode"];

/** What a Python file has at its top level. */
export interface Names {
  /** All that it defines, assigns or imports. */
  readonly names: ReadonlySet<string>;
  /** Those that `import *` takes: the ones in its `__all__`, if it has one that is written out. */
  readonly exported: ReadonlySet<string>;
}

/** Statements that hold others of the same scope. */
const COMPOUND =
  /^(?:Script|Body|StatementGroup|(?:Decorated|If|Try|With|Match)Statement|MatchBody|MatchClause)$/;

/** What is under these conditions is not there when a program imports the file. */
const NEVER_ON_IMPORT =
  /^\(?(?:(?:\w+\.)?TYPE_CHECKING|__name__ *== *["']__main__["']|["']__main__["'] *== *__name__)\)?$/;
/** The same goes for what follows the body of this one. */
const ALWAYS_ON_IMPORT = /^not +(?:\w+\.)?TYPE_CHECKING$/;

/** Reads the names of a Python file, without running it. */
export function readNames(source: string): Names {
  // Most SDKs have no overlays, and must not wait for a parser to load.
  const python: { parser: typeof parser } = require("@lezer/python");
  const text = ({ from, to }: Node): string => source.slice(from, to);

  function statementsIn(node: Node): Node[] {
    if (!COMPOUND.test(node.name)) return [node];
    const isDead = node.name === "Body" && NEVER_ON_IMPORT.test(text(node.prevSibling ?? node));
    const children = isDead ? [] : childrenOf(node);
    const always = children.findIndex(
      (child) => child.name === "UnaryExpression" && ALWAYS_ON_IMPORT.test(text(child)),
    );
    return (always === -1 ? children : children.slice(0, always + 2)).flatMap(statementsIn);
  }

  const statements = statementsIn(python.parser.parse(source).topNode);
  const names = new Set(statements.flatMap(boundBy).map(text));
  return { names, exported: listedIn(statements, text) ?? names };
}

/** Follows each change to `__all__`. It gives nothing if there is none, or one is worked out. */
function listedIn(
  statements: readonly Node[],
  text: (node: Node) => string,
): Set<string> | undefined {
  let listed: string[] | undefined;
  for (const statement of statements.filter((one) => /^__all__\b/.test(text(one)))) {
    const call = statement.getChild("CallExpression");
    const isCall = statement.name === "ExpressionStatement" && call !== null;
    const operator = isCall
      ? call.firstChild?.lastChild
      : (statement.getChild("AssignOp") ?? statement.getChild("UpdateOp"));
    if (!operator) continue;
    const operands = childrenOf(isCall ? (call.lastChild as Node) : statement);
    const items = operands.filter(({ from }) => from >= operator.to).flatMap(itemsIn);
    const action = text(operator);
    const isWrittenOut = items.every(({ name }) => name === "String");
    if (!isWrittenOut || !/^(?:\+?=|append|extend|remove)$/.test(action)) return undefined;
    const names = items.map((item) => text(item).replace(/^[a-z]*["']+|["']+$/gi, ""));
    // Under `if` or `try`, either of two assignments may be the one that runs.
    if (action === "=" && statement.parent?.name === "Script") listed = names;
    else if (action === "remove") listed = listed?.filter((name) => !names.includes(name));
    else listed = [...(listed ?? []), ...names];
  }
  return listed && new Set(listed);
}

/** The items of lists and tuples, which may be added together. */
function itemsIn(node: Node): Node[] {
  if (/^(?:[[\](),]|Comment|ArithOp)$/.test(node.name)) return [];
  const isGroup = isSequence(node) || node.name === "BinaryExpression";
  return isGroup ? childrenOf(node).flatMap(itemsIn) : [node];
}

function boundBy(statement: Node): Node[] {
  const children = childrenOf(statement);
  const last = (kind: string): number => children.findLastIndex(({ name }) => name === kind);
  switch (statement.name) {
    case "ClassDefinition":
    case "FunctionDefinition":
    case "TypeDefinition":
      return statement.getChildren("VariableName").slice(0, 1);
    case "AssignStatement":
      // An annotation alone has no `=`, and binds nothing.
      return children.slice(0, last("AssignOp") + 1).flatMap(targetsIn);
    case "ImportStatement":
      return importedBy(children.slice(last("import")));
    default:
      return [];
  }
}

/** Each item binds its first name, as in `a.b`, or else the one after `as`. */
function importedBy(parts: readonly Node[]): Node[] {
  const bound: Node[] = [];
  for (const part of parts) {
    if (part.name === "as") bound.pop();
    else if (part.name === "VariableName" && part.prevSibling?.name !== ".") bound.push(part);
  }
  return bound;
}

function targetsIn(node: Node): Node[] {
  if (node.name === "VariableName") return [node];
  return isSequence(node) ? childrenOf(node).flatMap(targetsIn) : [];
}

function isSequence({ name }: Node): boolean {
  return /^(?:Tuple|Array|Parenthesized)Expression$/.test(name);
}

function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}
