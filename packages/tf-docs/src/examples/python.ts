import type { Type } from "@corbel/schema";
import type { Owner, Sdks } from "../sdks.ts";
import {
  commented,
  enclose,
  encloseShort,
  isPlainLines,
  LITERAL_BREAK,
  Naming,
  quote,
} from "./printer.ts";
import type { Declaration, Input, Program, Reference, ScalarKind, Value } from "./program.ts";

const INDENT = "    ";
const TYPES = { string: "str", number: "float", integer: "int", boolean: "bool" };

export function printPython(program: Program, sdks: Sdks): string {
  const naming = new Naming(program, sdks, "python");
  const uses = new Set<"pulumi" | "config" | "cast">();

  function value(given: Value): string {
    switch (given.kind) {
      case "scalar":
        if (typeof given.value === "boolean") return given.value ? "True" : "False";
        return typeof given.value === "string" ? literal(given.value) : String(given.value);
      case "template": {
        uses.add("pulumi");
        const parts = given.parts.map((part) =>
          typeof part === "string" ? literal(part) : value(part),
        );
        return encloseShort("pulumi.Output.concat(", parts, ")", INDENT);
      }
      case "array":
        return encloseShort("[", given.items.map(value), "]", INDENT);
      case "map":
        return enclose(
          "{",
          given.entries.map(([key, one]) => `${quote(key)}: ${value(one)}`),
          "}",
          INDENT,
        );
      case "object": {
        const name = naming.member(given.type, (names) =>
          names.find((one) => one.endsWith("Args")),
        );
        return enclose(`${name}(`, keywords(given.type, given.inputs), ")", INDENT);
      }
      case "setting": {
        uses.add("pulumi").add("config");
        const reader = given.type === "string" ? "" : `_${TYPES[given.type]}`;
        return `config.require${given.isSecret ? "_secret" : ""}${reader}(${quote(given.name)})`;
      }
      case "reference":
        return reference(given);
    }
  }

  function keywords(owner: Owner, inputs: readonly Input[]): string[] {
    return inputs.map((input) =>
      commented(
        input.comments,
        "#",
        `${naming.property(owner, input.property)}=${value(input.value)}`,
      ),
    );
  }

  function reference({ target, steps, type, needsAssertion }: Reference): string {
    const path = steps.map((step) =>
      "index" in step
        ? `[${JSON.stringify(step.index)}]`
        : `.${naming.read(step.owner, step.property)}`,
    );
    const code = naming.variable(target) + (path.join("") || ".id");
    // What is read through an Output has no static type to get in the way.
    if (!needsAssertion || steps.length > 1 || target.member.kind === "function") return code;
    uses.add("pulumi").add("cast");
    return `cast(pulumi.Output[${annotation(type)}], ${code})`;
  }

  function statement(declaration: Declaration): string {
    const { member, name, inputs, provider, dependsOn, comments } = declaration;
    const isResource = member.kind === "resource";
    const options = [
      ...(provider ? [`provider=${naming.variable(provider)}`] : []),
      ...(dependsOn.length > 0
        ? [`depends_on=[${dependsOn.map((one) => naming.variable(one)).join(", ")}]`]
        : []),
    ];
    if (options.length > 0) uses.add("pulumi");
    const optionsClass = isResource ? "ResourceOptions" : "InvokeOutputOptions";
    const parts = [
      ...(isResource ? [quote(name)] : []),
      ...keywords(member, inputs),
      ...(options.length > 0 ? [`opts=pulumi.${optionsClass}(${options.join(", ")})`] : []),
    ];
    const call = (inputs.length > 0 ? enclose : encloseShort)(
      `${naming.callee(declaration)}(`,
      parts,
      ")",
      INDENT,
    );
    return commented(comments, "#", `${naming.variable(declaration)} = ${call}`);
  }

  const statements = [
    ...program.declarations.map(statement),
    ...program.outputs.map((output) => {
      uses.add("pulumi");
      return commented(
        output.comments,
        "#",
        `pulumi.export(${quote(output.name)}, ${value(output.value)})`,
      );
    }),
  ];
  const imports = [
    ...(uses.has("cast") ? ["from typing import cast\n"] : []),
    ...(uses.has("pulumi") ? ["import pulumi"] : []),
    `import ${naming.from(sdks.provider)} as ${sdks.alias}`,
  ];
  const config = uses.has("config") ? ["config = pulumi.Config()"] : [];
  return [imports.join("\n"), ...config, ...statements].join("\n\n");
}

function literal(text: string): string {
  return isPlainLines(text) ? `"""${text.replaceAll("\n", LITERAL_BREAK)}"""` : quote(text);
}

function annotation(type: Type): string {
  if (type.kind === "array") return `list[${annotation(type.element.type)}]`;
  if (type.kind === "map") return `dict[str, ${annotation(type.element.type)}]`;
  return TYPES[type.kind as ScalarKind];
}
