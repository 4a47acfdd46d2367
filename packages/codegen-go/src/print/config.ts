import { hasDefault } from "@corbel/codegen";
import type { PrimitiveName, Property, Type } from "@corbel/schema";
import { CORE } from "../plan/go-type.ts";
import { fromEnvironment, PARSERS, typedLiteral } from "./defaults.ts";
import { docOf } from "./docs.ts";
import type { GoFile } from "./go-file.ts";
import { literal } from "./syntax.ts";

export function writeConfigGetter(file: GoFile, variable: Property): void {
  const { plan } = file;
  const scalar = scalarOf(variable.type);
  const type = CORE[scalar].plain;
  const read = `${scalar === "string" ? "" : CORE[scalar].name}(ctx, ${literal(`${plan.pkg.name}:${variable.name}`)})`;
  file.need("config", "pulumi");

  let body = `\treturn config.Get${read}`;
  if (hasDefault(variable)) {
    const value = variable.default;
    const fallback =
      value === undefined
        ? "nil"
        : typedLiteral(scalar === "string" ? String(value) : value, scalar);
    body = `\tif v, err := config.Try${read}; err == nil {\n\t\treturn v\n\t}\n`;
    body +=
      variable.environment.length === 0
        ? `\treturn ${fallback}`
        : `\tv, _ := ${fromEnvironment(file, variable, fallback, PARSERS[scalar])}.(${type})\n\treturn v`;
  }
  const name = plan.names.of(variable);
  file.write(`${docOf(plan, variable)}func ${name}(ctx *pulumi.Context) ${type} {\n${body}\n}\n\n`);
}

/** Everything else is read as the text that the stack holds. */
function scalarOf({ kind }: Type): PrimitiveName {
  return kind === "boolean" || kind === "integer" || kind === "number" ? kind : "string";
}
