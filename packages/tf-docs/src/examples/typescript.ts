import type { Owner, Sdks } from "../sdks.ts";
import {
  commented,
  enclose,
  encloseShort,
  isPlainLines,
  LITERAL_BREAK,
  Naming,
  quote,
  wordsOf,
} from "./printer.ts";
import type { Declaration, Input, Program, Reference, Value } from "./program.ts";

const INDENT = "    ";
const READERS = { string: "", number: "Number", integer: "Number", boolean: "Boolean" };
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

export function printTypeScript(program: Program, sdks: Sdks): string {
  const naming = new Naming(program, sdks, "nodejs");
  const uses = new Set<"pulumi" | "config">();

  function value(given: Value): string {
    switch (given.kind) {
      case "scalar": {
        if (typeof given.value !== "string") return String(given.value);
        return isPlainLines(given.value) ? `\`${inTemplate(given.value)}\`` : quote(given.value);
      }
      case "template": {
        uses.add("pulumi");
        const parts = given.parts.map((part) =>
          typeof part === "string" ? inTemplate(part) : `\${${value(part)}}`,
        );
        return `pulumi.interpolate\`${parts.join("")}\``;
      }
      case "array": {
        const items = given.items.map(value);
        return items.length === 1 ? `[${items[0]}]` : encloseShort("[", items, "]", INDENT);
      }
      case "map":
        return enclose(
          "{",
          given.entries.map(([key, one]) => `${keyOf(key)}: ${value(one)}`),
          "}",
          INDENT,
        );
      case "object":
        return object(given.type, given.inputs);
      case "setting":
        uses.add("pulumi").add("config");
        return `config.require${given.isSecret ? "Secret" : ""}${READERS[given.type]}(${quote(given.name)})`;
      case "reference":
        return reference(given);
    }
  }

  function object(owner: Owner, inputs: readonly Input[]): string {
    const items = inputs.map((input) => {
      const key = keyOf(naming.property(owner, input.property));
      return commented(input.comments, "//", `${key}: ${value(input.value)}`);
    });
    return enclose("{", items, "}", INDENT);
  }

  /** An Output has the members of its value, but not of one that may be undefined. */
  function reference({ target, steps, needsAssertion }: Reference): string {
    const parts = steps.map((step) => {
      if ("index" in step) return { code: `[${JSON.stringify(step.index)}]`, mayBeAbsent: false };
      const name = naming.read(step.owner, step.property);
      return {
        code: IDENTIFIER.test(name) ? `.${name}` : `[${quote(name)}]`,
        mayBeAbsent: !step.property.required,
      };
    });
    const variable = naming.variable(target);
    const [first = { code: ".id", mayBeAbsent: false }, ...rest] = parts;
    if (rest.length === 0 && !needsAssertion) return variable + first.code;
    // A resource holds Outputs, and a function's result is one.
    const isResource = target.member.kind === "resource";
    const path = [{ ...first, code: isResource ? "v" : `v${first.code}` }, ...rest].map(
      ({ code, mayBeAbsent }, at) =>
        mayBeAbsent && (needsAssertion || at < rest.length) ? `${code}!` : code,
    );
    return `${variable}${isResource ? first.code : ""}.apply((v) => ${path.join("")})`;
  }

  function statement(declaration: Declaration): string {
    const { member, name, inputs, provider, dependsOn, comments } = declaration;
    const options = [
      ...(provider ? [`provider: ${naming.variable(provider)}`] : []),
      ...(dependsOn.length > 0
        ? [`dependsOn: [${dependsOn.map((one) => naming.variable(one)).join(", ")}]`]
        : []),
    ];
    const isResource = member.kind === "resource";
    const parts = [
      ...(isResource ? [quote(name)] : []),
      ...(isResource || member.inputs ? [object(member, inputs)] : []),
      ...(options.length > 0 ? [`{ ${options.join(", ")} }`] : []),
    ];
    const call = `${isResource ? "new " : ""}${naming.callee(declaration)}(${parts.join(", ")})`;
    return commented(comments, "//", `const ${naming.variable(declaration)} = ${call};`);
  }

  const statements = [
    ...program.declarations.map(statement),
    ...program.outputs.map((output) =>
      commented(
        output.comments,
        "//",
        `export const ${naming.claim(wordsOf(output.name))} = ${value(output.value)};`,
      ),
    ),
  ];
  const imports = [
    ...(uses.has("pulumi") ? ['import * as pulumi from "@pulumi/pulumi";'] : []),
    `import * as ${sdks.alias} from ${quote(naming.from(sdks.provider))};`,
  ];
  const config = uses.has("config") ? ["const config = new pulumi.Config();"] : [];
  return [imports.join("\n"), ...config, ...statements].join("\n\n");
}

function keyOf(name: string): string {
  return IDENTIFIER.test(name) ? name : quote(name);
}

function inTemplate(text: string): string {
  // A `$` at the end may come to stand before the next part's `{`.
  const escaped = (piece: string): string =>
    quote(piece)
      .slice(1, -1)
      .replace(/`|\$(?=\{|$)/g, "\\$&");
  return text.replace(/[^\n"]+/g, escaped).replaceAll("\n", LITERAL_BREAK);
}
