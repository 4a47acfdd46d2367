import { avoidDevices, environmentType, type GeneratedFile } from "@corbel/codegen";
import type { Property, Type } from "@corbel/schema";
import type { Layout } from "../plan/layout.ts";
import type { ModuleLayout } from "../plan/module-layout.ts";
import type { Field } from "../plan/namer.ts";
import { annotation, OUTPUT } from "./annotations.ts";
import { describe } from "./docs.ts";
import { functionExports } from "./function.ts";
import { PythonFile } from "./python-file.ts";
import { bracketed, docstring, quote, quoteList } from "./syntax.ts";
import { withPresets } from "./values.ts";

const CONFIG_READERS: Partial<Record<Type["kind"], string>> = {
  boolean: "get_bool",
  integer: "get_int",
  number: "get_float",
};

/** A module's `__init__.py`. */
export function initFile(layout: Layout, module: ModuleLayout): GeneratedFile {
  const { path, resources, functions, enums, inputs, outputs, config, handWritten } = module;
  const file = new PythonFile(layout, path === "" ? "__init__" : `${path}/__init__`);
  const lazy = [
    ...module.submodules,
    ...(outputs.length > 0 ? ["outputs"] : []),
    ...(module.hasVars ? ["vars"] : []),
  ];
  for (const name of [...lazy, ...functions.flatMap(functionExports)]) file.scope.add(name);
  file.declare([...resources, ...enums, ...inputs, ...config]);

  if (lazy.length > 0 || config.length > 0) writeOnDemand(file, lazy, config);

  const stems = [...resources, ...functions, ...enums.slice(0, 1), ...inputs.slice(0, 1)].map(
    ({ file }) => file.slice(file.lastIndexOf("/") + 1),
  );
  const imports = [
    ...stems.map((stem) => importAll(file, stem)),
    // Hand-written files come last, so that they can import generated names.
    ...handWritten.map(({ stem }) => `from .${stem} import *\n`),
  ];
  if (imports.length > 0) file.write(`\n${imports.join("")}`);
  if (path === "") file.write(registration(file));
  return file.finish();
}

/** The runtime finds `prn___.py` as `prn`, but a type checker needs the name on disk. */
function importAll(file: PythonFile, stem: string): string {
  const [usual, onDisk] = [stem, avoidDevices(stem)].map((name) => `from .${name} import *\n`);
  if (usual === onDisk) return usual as string;
  return `if ${file.use("typing", "_typing")}.TYPE_CHECKING:\n    ${onDisk}else:\n    ${usual}`;
}

/** `config/vars.py`, the other place in which programs look for the settings. */
export function varsFile(layout: Layout, { path, config }: ModuleLayout): GeneratedFile {
  const file = new PythonFile(layout, `${path}/vars`);
  file.declare(config);
  writeOnDemand(file, [], config);
  return file.finish();
}

function writeOnDemand(file: PythonFile, lazy: readonly string[], config: readonly Field[]): void {
  // Type checkers never see the `__getattr__` that this installs, so they still catch a typo.
  file.write(`\nif ${file.use("typing", "_typing")}.TYPE_CHECKING:\n`);
  for (const name of lazy) file.write(`    from . import ${avoidDevices(name)} as ${name}\n`);
  for (const field of config) file.write(configDeclaration(file, field));
  const getters = config.map((field) => configGetter(file, field));
  const args = ["__name__", quoteList(lazy)];
  if (config.length > 0) args.push(bracketed("{}", getters, "    "));
  file.write(`else:\n    ${file.utilities}.provide_on_demand(${args.join(", ")})\n`);
}

/** Whatever is not a number or a boolean is read as text, as published SDKs read it. */
function configType({ type }: Property): Type {
  const base = type.kind === "enum" ? type.base : type;
  return CONFIG_READERS[base.kind] ? base : { kind: "string" };
}

function configDeclaration(file: PythonFile, { property, name }: Field): string {
  const text = annotation(file, configType(property), OUTPUT);
  const isCertain = (property.const ?? property.default) !== undefined;
  const declared = isCertain ? text : `${file.typing("Optional")}[${text}]`;
  return `    ${name}: ${declared}\n${docstring(describe(file, property), "    ")}`;
}

function configGetter(file: PythonFile, { property, name }: Field): string {
  const reader = CONFIG_READERS[configType(property).kind] ?? "get";
  const value = `${file.utilities}.config().${reader}(${quote(property.name)})`;
  // What is read from the stack as text is read from the environment as text too.
  const read = environmentType(property.type);
  const asRead = read && !read.isList ? property : { ...property, type: configType(property) };
  return `"${name}": lambda: ${withPresets(file, asRead, value)}`;
}

/** Lets the runtime turn a reference to one of this package's resources back into an instance. */
function registration(file: PythonFile): string {
  const entries = file.layout.modules.flatMap(({ resources }) =>
    resources.map(({ resource, qualified }) => `${quote(resource.token)}: "${qualified}"`),
  );
  return `\n${file.utilities}.register(${bracketed("{}", entries, "")})\n`;
}
