import { type GeneratedFile, hasOutputForm } from "@corbel/codegen";
import type { PackageFunction } from "@corbel/schema";
import type { Layout } from "../plan/layout.ts";
import type { FunctionLayout, MethodLayout } from "../plan/module-layout.ts";
import type { Field } from "../plan/namer.ts";
import { annotation, OUTPUT, propertyAnnotation, type Spelling } from "./annotations.ts";
import { keywordParameter, requiredFirst, resultClass } from "./classes.ts";
import { describe, describeParameters } from "./docs.ts";
import { PythonFile } from "./python-file.ts";
import { bracketed, docstring, hang, paragraphs, quote } from "./syntax.ts";
import { toWire, withPresets, withSecrecy } from "./values.ts";

export function functionExports({ fn, name, file, result }: FunctionLayout): string[] {
  return [
    ...(result?.file === file ? [result.name, `Awaitable${result.name}`] : []),
    ...(fn.plain ? [name] : []),
    ...(hasOutputForm(fn) ? [`${name}_output`] : []),
  ];
}

export function functionFile(layout: Layout, own: FunctionLayout): GeneratedFile {
  const { fn, name, parameters, result } = own;
  const file = new PythonFile(layout, own.file);
  const exported = functionExports(own);
  for (const name of exported) file.scope.add(name);
  file.declare([...parameters, ...(result?.fields ?? [])]);

  let plainResult = result ? result.name : singleResult(file, fn);
  let awaitableResult = plainResult;
  if (result) {
    const isOwn = result.file === own.file;
    if (!isOwn) plainResult = file.fromRoot(result.qualified);
    awaitableResult = `${plainResult.slice(0, -result.name.length)}Awaitable${result.name}`;
    if (isOwn) {
      const generator = `${file.typing("Generator")}[${file.typing("Any")}, None, ${plainResult}]`;
      file.write(
        `\n\n${resultClass(file, result)}\n\nclass ${awaitableResult}(${plainResult}):\n` +
          `    def __await__(self) -> ${generator}:\n` +
          `        return ${file.utilities}.resolved(${plainResult}(**self.__dict__))\n`,
      );
    }
  }

  const docs = docstring(
    paragraphs(describe(file, fn), describeParameters(file, parameters)),
    "    ",
  );
  const form = (wraps: boolean, resultType: string): string => {
    const { pulumi } = file;
    const spelling: Spelling = { shape: "plain", wraps, dicts: true };
    const options = wraps
      ? `${file.typing("Union")}[${pulumi}.InvokeOptions, ${pulumi}.InvokeOutputOptions]`
      : `${pulumi}.InvokeOptions`;
    const signature = [
      ...parameters.map(
        ({ name, property }) =>
          `${name}: ${propertyAnnotation(file, property, spelling, true)} = None`,
      ),
      `opts: ${file.typing("Optional")}[${options}] = None`,
    ];
    const args = [
      quote(fn.token),
      bracketed("{}", argumentEntries(file, parameters, spelling), "        "),
      "opts",
      ...(resultType === "None" ? [] : [`${result ? "result" : "single"}=${resultType}`]),
    ];
    const suffix = wraps ? "_output" : "";
    const returns = wraps ? `${pulumi}.Output[${resultType}]` : resultType;
    return (
      `\n\ndef ${name}${suffix}${bracketed("()", signature, "")} -> ${returns}:\n${docs}` +
      deprecation(file, fn, name, "    ") +
      `    return ${file.utilities}.invoke${suffix}${bracketed("()", args, "    ")}\n`
    );
  };
  if (fn.plain) file.write(form(false, awaitableResult));
  if (hasOutputForm(fn)) file.write(form(true, plainResult));
  return file.finish(exported);
}

/** A method and its result class, indented for the resource's class. */
export function method(file: PythonFile, { fn, name, parameters, result }: MethodLayout): string {
  const spelling: Spelling = { shape: "input", wraps: true, dicts: true };
  const fields = requiredFirst(parameters);
  const [lifted] =
    file.layout.pkg.language.python.liftSingleValueMethodReturns && result?.fields.length === 1
      ? result.fields
      : [];
  const resultType = result
    ? file.fromRoot(result.qualified)
    : fn.returnType && singleResult(file, fn);
  const valueType = lifted ? propertyAnnotation(file, lifted.property, OUTPUT) : resultType;
  const entries = ['"__self__": __self__', ...argumentEntries(file, fields, spelling)];
  const args = [
    quote(fn.token),
    bracketed("{}", entries, "            "),
    ...(resultType ? [`${result ? "result" : "single"}=${resultType}`] : []),
    ...(lifted ? [`member="${lifted.name}"`] : []),
  ];
  const signature = [
    "__self__",
    ...(fields.length > 0 ? ["*"] : []),
    ...fields.map((field) => keywordParameter(file, field, spelling)),
  ];
  const returns = !valueType
    ? "None"
    : fn.plainResult
      ? valueType
      : `${file.pulumi}.Output[${valueType}]`;
  const call = `${file.utilities}.${fn.plainResult ? "call_plain" : "call"}`;
  return (
    (result ? `\n    ${hang(resultClass(file, result), "    ")}` : "") +
    `\n    def ${name}${bracketed("()", signature, "    ")} -> ${returns}:\n` +
    docstring(paragraphs(describe(file, fn), describeParameters(file, fields)), "        ") +
    deprecation(file, fn, name, "        ") +
    `        ${valueType ? "return " : ""}${call}${bracketed("()", args, "        ")}\n`
  );
}

export function deprecation(
  file: PythonFile,
  { deprecationMessage }: { readonly deprecationMessage?: string },
  name: string,
  indent: string,
): string {
  if (!deprecationMessage) return "";
  return `${indent}${file.utilities}.warn_deprecated("${name}", ${quote(deprecationMessage)})\n`;
}

function singleResult(file: PythonFile, { returnType }: PackageFunction): string {
  return returnType ? annotation(file, returnType, OUTPUT) : "None";
}

/** The runtime knows nothing of a call's argument types, so they leave here with the schema's keys. */
function argumentEntries(file: PythonFile, fields: readonly Field[], { shape, wraps }: Spelling) {
  return fields.map(({ property, name }) => {
    const value = toWire(file, property.type, shape, withPresets(file, property, name));
    return `${quote(property.name)}: ${wraps ? withSecrecy(file, property, value) : value}`;
  });
}
