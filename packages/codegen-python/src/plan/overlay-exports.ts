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
const COMPOUND = /^(?:Script|Body|StatementGroup|(?:Decorated|If|Try|With)Statement)$/;

/** What is under these conditions is not there when a program imports the file. */
const NEVER_ON_IMPORT = /^(?:(?:\w+\.)?TYPE_CHECKING|__name__ *== *["']__main__["'])$/;

/** Reads the names of a Python file, without running it. */
export function readNames(source: string): Names {
  // Most SDKs have no overlays, and must not wait for a parser to load.
  const python: { parser: typeof parser } = require("@lezer/python");
  const text = ({ from, to }: Node): string => source.slice(from, to);

  function statementsIn(node: Node): Node[] {
    if (!COMPOUND.test(node.name)) return [node];
    const isDead = node.name === "Body" && NEVER_ON_IMPORT.test(text(node.prevSibling ?? node));
    return isDead ? [] : childrenOf(node).flatMap(statementsIn);
  }

  const statements = statementsIn(python.parser.parse(source).topNode);
  const names = new Set(statements.flatMap(boundBy).map(text));
  const lists = statements
    .filter((statement) => text(statement).startsWith("__all__"))
    .map(({ lastChild }) => lastChild as Node);
  const items = lists
    .flatMap(childrenOf)
    .filter(({ name }) => !/^(?:[[\](),]|Comment)$/.test(name));
  const isListed =
    lists.length > 0 && lists.every(isSequence) && items.every(({ name }) => name === "String");
  if (!isListed) return { names, exported: names };
  return {
    names,
    exported: new Set(items.map((item) => text(item).replace(/^[a-z]*["']+|["']+$/gi, ""))),
  };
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
