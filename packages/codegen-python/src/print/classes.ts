import { mustBeGiven } from "@corbel/codegen";
import type { ObjectLayout, ResultLayout } from "../plan/module-layout.ts";
import type { Field } from "../plan/namer.ts";
import { OUTPUT, propertyAnnotation, type Spelling } from "./annotations.ts";
import { describe, describeParameters } from "./docs.ts";
import type { PythonFile } from "./python-file.ts";
import { bracketed, docstring, literal, quote } from "./syntax.ts";
import type { withPresets } from "./values.ts";

/** Properties that would hide a method of `dict`, as they do in published SDKs. */
const DICT_METHODS = new Set(
  "clear copy fromkeys get items keys pop popitem setdefault update values".split(" "),
);

/** Those that Pulumi's runtime and `json` call on any dict. */
const WALKING_METHODS = /^(?:items|keys|values)$/;

export function requiredFirst<T extends Field>(fields: readonly T[]): T[] {
  const required = fields.filter(({ property }) => property.required);
  return required.concat(fields.filter(({ property }) => !property.required));
}

/** The runtime learns a property's schema name and its type from this. */
export function getter(file: PythonFile, { property, name }: Field, type: string, isDict = false) {
  const { pulumi } = file;
  const { deprecationMessage } = property;
  const decorator =
    isDict && WALKING_METHODS.test(name)
      ? `${file.utilities}.dict_property`
      : file.builtin("property");
  return (
    `\n    @${decorator}\n` +
    `    @${pulumi}.getter${name === property.name ? "" : `(name=${quote(property.name)})`}\n` +
    (deprecationMessage ? `    @${pulumi}.deprecated(${quote(deprecationMessage)})\n` : "") +
    `    def ${name}(self) -> ${type}:` +
    (isDict && DICT_METHODS.has(name) ? "  # type: ignore[override]\n" : "\n") +
    docstring(describe(file, property), "        ") +
    `        return ${pulumi}.get(self, "${name}")\n`
  );
}

/** `type` is the property's annotation, for a caller that has it already. */
export function keywordParameter(
  file: PythonFile,
  { property, name }: Field,
  spelling: Spelling,
  type = propertyAnnotation(file, property, spelling),
): string {
  if (mustBeGiven(property)) return `${name}: ${type}`;
  const optional = property.required ? propertyAnnotation(file, property, spelling, true) : type;
  return `${name}: ${optional} = None`;
}

function initializer(parameters: readonly string[], body: string, byKeyword = true): string {
  if (parameters.length === 0) return "    def __init__(__self__) -> None:\n        pass\n";
  const all = byKeyword ? ["__self__", "*", ...parameters] : ["__self__", ...parameters];
  return `    def __init__${bracketed("()", all, "    ")} -> None:\n${body}`;
}

function assignment(file: PythonFile, { property, name }: Field, value = name): string {
  const set = `${file.pulumi}.set(__self__, "${name}", `;
  if (property.required) return `        ${set}${value})\n`;
  // An optional constant is sent only when it is asked for, as published SDKs send it.
  if (property.const !== undefined || value === name) {
    return `        if ${name} is not None:\n            ${set}${value})\n`;
  }
  return `        ${name} = ${value}\n        if ${name} is not None:\n            ${set}${name})\n`;
}

function classDocstring(text: string): string {
  return text === "" ? "" : `${docstring(text, "    ")}\n`;
}

export function argsClass(
  file: PythonFile,
  { name, shape, fields: unsorted }: Pick<ObjectLayout, "name" | "shape" | "fields">,
  description: string,
  presets: typeof withPresets,
): string {
  const fields = requiredFirst(unsorted);
  const spelling = { shape, wraps: shape === "input", dicts: false };
  let body = docstring(describeParameters(file, fields), "        ");
  let accessors = "";
  const parameters: string[] = [];
  for (const field of fields) {
    const { property, name } = field;
    if (property.deprecationMessage) {
      const warning = `warn_deprecated("${name}", ${quote(property.deprecationMessage)})`;
      body += `        if ${name} is not None:\n            ${file.utilities}.${warning}\n`;
    }
    body += assignment(file, field, presets(file, property, name));
    const type = propertyAnnotation(file, property, spelling);
    parameters.push(keywordParameter(file, field, spelling, type));
    accessors +=
      `${getter(file, field, type)}\n    @${name}.setter\n` +
      `    def ${name}(self, value: ${type}) -> None:\n` +
      `        ${file.pulumi}.set(self, "${name}", value)\n`;
  }
  const head = `\n\n@${file.pulumi}.input_type\nclass ${name}:\n${classDocstring(description)}`;
  return head + initializer(parameters, body) + accessors;
}

export function dictClass(file: PythonFile, { name, shape, fields, type }: ObjectLayout): string {
  const spelling = { shape, wraps: shape === "input", dicts: true };
  let body = docstring(describe(file, type), "    ");
  for (const { property, name } of requiredFirst(fields)) {
    const text = propertyAnnotation(file, property, spelling);
    const entry = mustBeGiven(property) ? text : `${file.utilities}.NotRequired[${text}]`;
    body += `    ${name}: ${entry}\n${docstring(describe(file, property), "    ")}`;
  }
  return `\n\nclass ${name}Dict(${file.utilities}.TypedDict):\n${body || "    pass\n"}`;
}

export function outputClass(file: PythonFile, { name, type, fields: unsorted }: ObjectLayout) {
  const fields = requiredFirst(unsorted);
  const parameters: string[] = [];
  let body = "";
  let getters = "";
  for (const field of fields) {
    const { property } = field;
    const annotated = propertyAnnotation(file, property, OUTPUT);
    parameters.push(keywordParameter(file, field, OUTPUT, annotated));
    const preset = property.const ?? property.default;
    const value =
      preset === undefined
        ? field.name
        : `${file.utilities}.first(${field.name}, ${literal(preset)})`;
    body += assignment(file, field, value);
    getters += getter(file, field, annotated, true);
  }
  const head = `\n\n@${file.pulumi}.output_type\nclass ${name}(${file.builtin("dict")}):\n`;
  return head + classDocstring(describe(file, type)) + initializer(parameters, body) + getters;
}

/** What a function or method returns. It is no dict, so that Outputs keep it whole. */
export function resultClass(file: PythonFile, { name, shape, fields }: ResultLayout): string {
  const { pulumi } = file;
  const parameters = fields.map(({ name }) => `${name}=None`);
  const body = fields.map(({ name }) => `        ${pulumi}.set(__self__, "${name}", ${name})\n`);
  const getters = fields.map((field) =>
    getter(file, field, propertyAnnotation(file, field.property, OUTPUT)),
  );
  const head = `@${pulumi}.output_type\nclass ${name}:\n${classDocstring(describe(file, shape))}`;
  return head + initializer(parameters, body.join(""), false) + getters.join("");
}
