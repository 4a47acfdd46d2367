import { mustBeGiven } from "@corbel/codegen";
import { hiddenName } from "../plan/identifiers.ts";
import { hasNil } from "./defaults.ts";
import { type Field, writeStruct } from "./fields.ts";
import type { GoFile } from "./go-file.ts";
import { indent, literal } from "./syntax.ts";
import { writeElementType } from "./variants.ts";

// What constructors, getters and methods do with the struct that they are given. Each works on a
// copy called `inputs`, so that the caller can use its own again.

/** The struct of Inputs `name`, and the plain twin from which the runtime reads the types. */
export function writeArgumentStruct(
  file: GoFile,
  doc: string,
  name: string,
  fields: readonly Field[],
): void {
  const undocumented = fields.map((field) => ({ ...field, doc: "" }));
  writeStruct(file, doc, name, fields, "input");
  writeStruct(file, "", hiddenName(name), undocumented, "plain");
  writeElementType(file, name, hiddenName(name));
}

export function copyArguments(parameter: string, type: string): string {
  return `\tvar inputs ${type}\n\tif ${parameter} != nil {\n\t\tinputs = *${parameter}\n\t}\n`;
}

/** Statements that return `failure` and an error, when `when` holds and an argument is missing. */
export function requireArguments(
  file: GoFile,
  fields: readonly Field[],
  failure: string,
  when = "",
): string {
  const checks = fields
    .filter(({ property }) => mustBeGiven(property))
    .map((field) => {
      file.need("errors");
      // A plain number or struct cannot be told from its zero value.
      const missing = hasNil(field, "input") ? `inputs.${field.name}` : "args";
      const error = `errors.New(${literal(`missing required argument ${field.name}`)})`;
      return `\tif ${missing} == nil {\n\t\treturn ${failure}${error}\n\t}\n`;
    });
  const code = checks.join("");
  return code && when ? `\tif ${when} {\n${indent(code)}\t}\n` : code;
}
