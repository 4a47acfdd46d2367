import {
  environmentType,
  type GeneratedFile,
  hasDefault,
  objectsWithDefaults,
  takesSecretDefault,
} from "@corbel/codegen";
import type { Package, Property } from "@corbel/schema";
import { list, literal, script } from "./syntax.ts";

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
    const read = environment.length > 0 && environmentType(type);
    if (read) {
      text += `, env: ${list(environment)}, as: "${read.scalar}"${read.isList ? ", list: true" : ""}`;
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

/** One table of the defaults inside objects, with external ones, so that no other SDK is loaded. */
export function printObjectDefaults(pkg: Package): GeneratedFile {
  const objects = objectsWithDefaults(pkg);
  let body = "";
  for (const { token, properties } of objects) {
    const fields = properties
      .filter((held) => hasDefault(held) || (held.type.kind === "object" && objects.has(held.type)))
      .map((held) => field(pkg, held, { defaults: true, secret: takesSecretDefault(pkg, held) }));
    body += `\nexports[${literal(token)}] = ${fieldList(fields, "")};\n`;
  }
  return script("object-defaults", [], body);
}
