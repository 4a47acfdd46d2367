import { type GeneratedFile, hasDefault, objectsWithDefaults } from "@corbel/codegen";
import type { Package, Property, Type } from "@corbel/schema";
import { literal, script } from "./syntax.ts";

export interface FieldRules {
  readonly required?: boolean;
  readonly secret?: boolean;
  readonly json?: boolean;
  /** Also applies `const`. */
  readonly defaults?: boolean;
}

/** A property as the SDK's utilities take it: its name, with rules if it has any. */
export function field(pkg: Package, property: Property, rules: FieldRules): string {
  const { name, type, environment } = property;
  let text = "";
  if (rules.required) text += ", required: true";
  if (rules.secret) text += ", secret: true";
  if (rules.json) text += ", json: true";
  if (rules.defaults) {
    if (property.const !== undefined) text += `, const: ${literal(property.const)}`;
    if (property.default !== undefined) text += `, default: ${literal(property.default)}`;
    if (environment.length > 0) {
      text += `, env: [${environment.map(literal).join(", ")}], as: "${scalarKind(type)}"`;
    }
    if (type.kind === "object" && objectsWithDefaults(pkg).has(type)) {
      text += `, object: ${literal(type.token)}`;
    }
  }
  return text === "" ? literal(name) : `{ name: ${literal(name)}${text} }`;
}

export function fieldList(fields: readonly string[], indent: string): string {
  if (fields.length === 0) return "[]";
  return `[\n${indent}  ${fields.join(`,\n${indent}  `)},\n${indent}]`;
}

/** How the text of an environment variable is read. */
function scalarKind(type: Type): "boolean" | "number" | "string" {
  switch (type.kind) {
    case "boolean":
    case "number":
      return type.kind;
    case "integer":
      return "number";
    case "enum":
      return scalarKind(type.base);
    case "union":
    case "overlay":
    case "absent":
      return type.fallback ? scalarKind(type.fallback) : "string";
    default:
      return "string";
  }
}

/** One table of the defaults inside objects, with external ones, so that no other SDK is loaded. */
export function printObjectDefaults(pkg: Package): GeneratedFile {
  const objects = objectsWithDefaults(pkg);
  let body = "";
  for (const { token, properties } of objects) {
    const fields = properties
      .filter((held) => hasDefault(held) || (held.type.kind === "object" && objects.has(held.type)))
      .map((held) => field(pkg, held, { defaults: true, secret: held.secret }));
    body += `\nexports[${literal(token)}] = ${fieldList(fields, "")};\n`;
  }
  return script("object-defaults", [], body);
}
