import type { Type } from "@corbel/schema";
import type { Owner, Sdks } from "../sdks.ts";
import { NotConvertible } from "./hcl.ts";
import {
  commented,
  enclose,
  indented,
  isPlainLines,
  LITERAL_BREAK,
  Naming,
  quote,
} from "./printer.ts";
import type { Declaration, Input, Program, Reference, ScalarKind, Value } from "./program.ts";
import { isScalar } from "./values.ts";

const PULUMI = "github.com/pulumi/pulumi/sdk/v3/go/pulumi";
const TYPES = { string: "String", number: "Float64", integer: "Int", boolean: "Bool" };
/** What a package of the SDK cannot be imported as. */
const TAKEN = new Set(["main", "init", "ctx", "err", "cfg", "nil", "error", "true", "false"]);

export function printGo(program: Program, sdks: Sdks): string {
  const naming = new Naming(program, sdks, "go");
  /** Import paths, by the name that the program uses. */
  const imports = new Map([["pulumi", PULUMI]]);

  function need(name: string, path: string): void {
    if (TAKEN.has(name) || (imports.get(name) ?? path) !== path) {
      throw new NotConvertible(`needs Go's package ${name}, whose name is taken`);
    }
    imports.set(name, path);
  }

  function named(owner: Owner, pick: (names: readonly string[]) => string | undefined): string {
    const name = naming.member(owner, pick);
    need(name.slice(0, name.indexOf(".")), naming.from(owner));
    return name;
  }

  /** Collections are named from the inside out: `pulumi.StringArrayMap`, or `pulumi.Map` of anything. */
  function typeName(type: Type): string {
    if ("element" in type)
      return typeName(type.element.type) + (type.kind === "array" ? "Array" : "Map");
    if (type.kind === "any") return "pulumi.";
    return type.kind === "object"
      ? named(type, ([name]) => name)
      : `pulumi.${TYPES[type.kind as ScalarKind]}`;
  }

  function argsOf(owner: Owner): string {
    return named(owner, (names) => names.find((name) => name === `${names[0]}Args`));
  }

  function value(given: Value): string {
    switch (given.kind) {
      case "scalar":
        return `pulumi.${TYPES[given.type]}(${typeof given.value === "string" ? literal(given.value) : given.value})`;
      case "template": {
        const format = given.parts.map((part) =>
          typeof part === "string" ? part.replaceAll("%", "%%") : "%v",
        );
        const values = given.parts.flatMap((part) => (typeof part === "string" ? [] : value(part)));
        return `pulumi.Sprintf(${[literal(format.join("")), ...values].join(", ")})`;
      }
      case "array":
        return enclose(`${typeName(given.type)}{`, given.items.map(value), "}", "\t");
      case "map":
        return composite(
          typeName(given.type),
          given.entries.map(([key, one]) => [quote(key), value(one), []]),
        );
      case "object":
        return struct(`&${argsOf(given.type)}`, given.type, given.inputs);
      case "setting": {
        need("config", `${PULUMI}/config`);
        const reader = given.type === "string" ? "" : TYPES[given.type];
        const code = `cfg.Require${given.isSecret ? "Secret" : ""}${reader}(${quote(given.name)})`;
        return given.isSecret ? code : `pulumi.${TYPES[given.type]}(${code})`;
      }
      case "reference":
        return reference(given);
    }
  }

  function struct(name: string, owner: Owner, inputs: readonly Input[]): string {
    return composite(
      name,
      inputs.map((one) => [naming.property(owner, one.property), value(one.value), one.comments]),
    );
  }

  function reference({ target, steps, type, needsAssertion }: Reference): string {
    const path = steps.map((step) => {
      if ("property" in step) {
        return `.${naming.read(step.owner, step.property)}${step.owner.kind === "resource" ? "" : "()"}`;
      }
      const { index } = step;
      return typeof index === "number"
        ? `.Index(pulumi.Int(${index}))`
        : `.MapIndex(pulumi.String(${quote(index)}))`;
    });
    return (
      naming.variable(target) +
      (path.join("") || ".ID()") +
      (needsAssertion && isScalar(type) ? ".Elem()" : "")
    );
  }

  function statement(declaration: Declaration): string {
    const { member, name, inputs, provider, dependsOn, isUsed } = declaration;
    const variable = isUsed ? naming.variable(declaration) : "_";
    const dependencies = dependsOn.map((one) => naming.variable(one)).join(", ");
    const options = [
      ...(provider ? [`pulumi.Provider(${naming.variable(provider)})`] : []),
      ...(dependencies ? [`pulumi.DependsOn([]pulumi.Resource{${dependencies}})`] : []),
    ];
    if (member.kind === "function") {
      const callee = named(member, (names) => names.find((one) => one.endsWith("Output")));
      const args = member.inputs ? [struct(`${callee}Args`, member, inputs)] : [];
      return `${variable} ${isUsed ? ":=" : "="} ${callee}(${["ctx", ...args, ...options].join(", ")})`;
    }
    const args = inputs.length > 0 ? struct(`&${argsOf(member)}`, member, inputs) : "nil";
    const call = `${named(member, (names) => names[1])}(${["ctx", quote(name), args, ...options].join(", ")})`;
    const check = "err != nil {\n\treturn err\n}";
    return isUsed ? `${variable}, err := ${call}\nif ${check}` : `if _, err := ${call}; ${check}`;
  }

  const statements = [
    ...program.declarations.map((one) => commented(one.comments, "//", statement(one))),
    ...program.outputs.map((one) =>
      commented(one.comments, "//", `ctx.Export(${quote(one.name)}, ${value(one.value)})`),
    ),
  ];
  if (imports.get("config") === `${PULUMI}/config`)
    statements.unshift('cfg := config.New(ctx, "")');
  const lines = [...imports]
    .sort(([, a], [, b]) => (a < b ? -1 : 1))
    .map(([name, path]) => `\t${path.endsWith(`/${name}`) ? "" : `${name} `}${quote(path)}`);
  return `package main

import (
${lines.join("\n")}
)

func main() {
\tpulumi.Run(func(ctx *pulumi.Context) error {
${indented(statements.join("\n"), "\t\t")}
\t\treturn nil
\t})
}`;
}

type Row = readonly [key: string, value: string, comments: readonly string[]];

/** As gofmt does, this aligns the values in each run of rows that take one line. */
function composite(name: string, rows: readonly Row[]): string {
  const isShort = (row: Row | undefined): row is Row => row !== undefined && !/[\n\0]/.test(row[1]);
  const items = rows.map(([key, value, comments], index) => {
    let width = key.length;
    for (const way of isShort(rows[index]) ? [-1, 1] : []) {
      for (let at = index + way; isShort(rows[at]); at += way)
        width = Math.max(width, rows[at]?.[0].length ?? 0);
    }
    return commented(comments, "//", `${`${key}:`.padEnd(width + 1)} ${value}`);
  });
  return enclose(`${name}{`, items, "}", "\t");
}

function literal(text: string): string {
  return isPlainLines(text) ? `\`${text.replaceAll("\n", LITERAL_BREAK)}\`` : quote(text);
}
