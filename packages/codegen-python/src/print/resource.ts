import {
  type GeneratedFile,
  isSentAsString,
  mustBeGiven,
  replaceOnChangesPaths,
  secretOutputs,
} from "@corbel/codegen";
import type { Layout } from "../plan/layout.ts";
import type { ResourceLayout } from "../plan/module-layout.ts";
import type { ResourceField } from "../plan/namer.ts";
import { OUTPUT, propertyAnnotation, type Spelling } from "./annotations.ts";
import { argsClass, getter } from "./classes.ts";
import { describe, describeParameters } from "./docs.ts";
import { deprecation, method } from "./function.ts";
import { PythonFile } from "./python-file.ts";
import { bracketed, docstring, quote, quoteList } from "./syntax.ts";
import { runtimeCanTranslate, toWire, withPresets, withSecrecy } from "./values.ts";

const KEYWORDS: Spelling = { shape: "input", wraps: true, dicts: true };

export function resourceFile(layout: Layout, own: ResourceLayout): GeneratedFile {
  const { resource, name, inputs, outputs, state, methods } = own;
  const file = new PythonFile(layout, own.file);
  file.declare([own, { name: own.argsClass }, ...inputs, ...outputs, ...state, ...methods]);
  for (const { parameters, result } of methods) {
    file.declare([...parameters, ...(result ? [result, ...result.fields] : [])]);
  }
  const { pulumi } = file;
  const kind = resource.isProvider ? "Provider" : resource.isComponent ? "Component" : "Custom";
  const base = `${pulumi}.${kind}Resource`;

  const args = { name: own.argsClass, shape: "input", fields: inputs } as const;
  file.write(argsClass(file, args, `The inputs of :class:\`${name}\`.`, withPresets));
  file.write(`\n\n@${pulumi}.type_token(${quote(resource.token)})\nclass ${name}(${base}):\n`);
  file.write(docstring(describe(file, resource), "    "));
  file.write(constructors(file, own));
  file.write(registration(file, own, base));
  if (kind === "Custom") file.write(lookups(file, own));
  for (const field of visibleOutputs(own)) {
    const type = propertyAnnotation(file, field.property, OUTPUT);
    file.write(getter(file, field, `${pulumi}.Output[${type}]`));
  }
  for (const each of methods) file.write(method(file, each));
  return file.finish([own.argsClass, name]);
}

/** The runtime never fills in an output that is named like the resource's own URN or ID. */
function visibleOutputs({ resource, outputs }: ResourceLayout): ResourceField[] {
  return outputs.filter(({ name }) => name !== "urn" && (name !== "id" || resource.isComponent));
}

function keywords(file: PythonFile, fields: readonly ResourceField[]): string[] {
  return fields.map(
    ({ parameter, property }) =>
      `${parameter}: ${propertyAnnotation(file, property, KEYWORDS, true)} = None`,
  );
}

function keywordDocs(file: PythonFile, fields: readonly ResourceField[]): string {
  return describeParameters(
    file,
    fields.map(({ property, parameter }) => ({ property, name: parameter })),
  );
}

function optionsParameter(file: PythonFile): string {
  return `opts: ${file.typing("Optional")}[${file.pulumi}.ResourceOptions] = None`;
}

function constructors(file: PythonFile, { inputs, argsClass }: ResourceLayout): string {
  const head = ["__self__", `resource_name: ${file.builtin("str")}`];
  const overload = (parameters: string[], docs: string): string =>
    `\n    @${file.typing("overload")}\n` +
    `    def __init__${bracketed("()", [...head, ...parameters], "    ")} -> None:\n` +
    `${docstring(docs, "        ")}        ...\n`;
  const args = inputs.some(({ property }) => mustBeGiven(property))
    ? `args: ${argsClass}`
    : `args: ${file.typing("Optional")}[${argsClass}] = None`;
  const renamed = inputs
    .filter(({ name, parameter }) => name !== parameter)
    .map(({ name, parameter }) => `, ${name}="${parameter}"`);
  return (
    overload([optionsParameter(file), ...keywords(file, inputs)], keywordDocs(file, inputs)) +
    overload([args, optionsParameter(file)], "") +
    "\n    def __init__(__self__, resource_name, *args, **kwargs):\n" +
    `        args, kwargs = ${file.utilities}.spread(${argsClass}, args, kwargs${renamed.join("")})\n` +
    "        __self__._internal_init(resource_name, *args, **kwargs)\n"
  );
}

function registration(file: PythonFile, own: ResourceLayout, base: string): string {
  const { resource, inputs, outputs } = own;
  const { pkg } = file.layout;
  const { utilities } = file;
  const options = Object.entries({
    aliases: resource.aliases,
    secret_outputs: secretOutputs(resource),
    replace_on_changes: replaceOnChangesPaths(pkg, resource),
  }).flatMap(([key, list]) => (list.length > 0 ? `, ${key}=${quoteList(list)}` : []));

  const entries = inputs.map(({ property, name, parameter }) => {
    let value = withPresets(file, property, parameter);
    if (property.required && property.const === undefined && property.default === undefined) {
      value = `${utilities}.required(opts, "${parameter}", ${value})`;
    }
    const asJson = resource.isProvider && !isSentAsString(property.type);
    if (asJson || !runtimeCanTranslate(file, property.type)) {
      value = toWire(file, property.type, "input", value);
    }
    if (asJson) value = `${utilities}.to_json(${value})`;
    return `"${name}": ${withSecrecy(file, property, value)}`;
  });
  const values = bracketed("{}", [...entries, ...onlyIn(outputs, inputs)], "            ");

  const parameters = ["opts", ...inputs.map(({ parameter }) => parameter), "__props__"];
  const signature = ["__self__", "resource_name", ...parameters.map((name) => `${name}=None`)];
  const args = [
    "__self__",
    quote(resource.isProvider ? pkg.name : resource.token),
    "resource_name, __props__, opts",
    ...(resource.isComponent ? ["remote=True"] : []),
    ...(pkg.parameterization || pkg.extensionParameterization
      ? [`package_ref=${utilities}.get_package()`]
      : []),
  ];
  const isQuiet = pkg.language.python.compatibility === "kubernetes20";
  return (
    `\n    def _internal_init${bracketed("()", signature, "    ")}:\n` +
    (isQuiet ? "" : deprecation(file, resource, own.name, "        ")) +
    `        opts = ${utilities}.resource_options(opts${options.join("")})\n` +
    "        if __props__ is None:\n" +
    `            __props__ = ${utilities}.properties(${own.argsClass}, ${values})\n` +
    `        ${base}.__init__(${args.join(", ")})\n`
  );
}

/** The runtime makes an Output for each key that it is given, so outputs go in as `None`. */
function onlyIn(outputs: readonly ResourceField[], given: readonly ResourceField[]): string[] {
  const names = new Set(given.map(({ name }) => name));
  return outputs.filter(({ name }) => !names.has(name)).map(({ name }) => `"${name}": None`);
}

/** The static methods `get` and `exists`. */
function lookups(file: PythonFile, own: ResourceLayout): string {
  const { resource, state, outputs, methods } = own;
  const { pulumi, utilities } = file;
  const text = file.builtin("str");
  const shared = [`id: ${pulumi}.Input[${text}]`, optionsParameter(file), ...keywords(file, state)];
  const entries = state.map(({ property, name, parameter }) => {
    const value = withSecrecy(file, property, toWire(file, property.type, "input", parameter));
    return `"${name}": (${quote(property.name)}, ${value})`;
  });
  const define = (name: string, signature: string[], returns: string, docs: string): string =>
    `\n    @${file.builtin("staticmethod")}\n` +
    `    def ${name}${bracketed("()", signature, "    ")} -> ${returns}:\n` +
    docstring(`${docs} Any other arguments help to find it.`, "        ");

  const self = file.reference(own);
  const all = bracketed("{}", [...entries, ...onlyIn(outputs, state)], "        ");
  const get =
    define("get", [`resource_name: ${text}`, ...shared], self, "Reads a resource by its ID.") +
    `        return ${utilities}.read(${self}, resource_name, id, opts, ${all})\n`;
  // Published SDKs had outputs of this name before they had the method.
  if ([...outputs, ...methods].some(({ name }) => name === "exists")) return get;
  const answer = `${pulumi}.Output[${file.builtin("bool")}]`;
  const given = bracketed("{}", entries, "        ");
  return (
    get +
    define("exists", shared, answer, "Asks whether a resource with this ID exists.") +
    `        return ${utilities}.exists(${quote(resource.token)}, id, opts, ${given})\n`
  );
}
