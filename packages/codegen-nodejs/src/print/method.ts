import { hasResult, methodArguments, mustBeGiven, resultProperties } from "@corbel/codegen";
import type { Package, PackageFunction, Property } from "@corbel/schema";
import type { MethodNames } from "../plan/members.ts";
import { type DeclarationFile, plainly } from "./declaration-file.ts";
import { field, fieldList } from "./fields.ts";
import { literal } from "./syntax.ts";

export function deprecationWarning(
  name: string,
  message: string | undefined,
  indent: string,
): string {
  return message
    ? `${indent}pulumi.log.warn(${literal(`${name} is deprecated: ${message}`)});\n`
    : "";
}

/** The one property that stands for the whole result, under `liftSingleValueMethodReturns`. */
function liftedProperty(pkg: Package, fn: PackageFunction): Property | undefined {
  const properties = resultProperties(fn);
  const lifts = pkg.language.nodejs.liftSingleValueMethodReturns && !fn.plainResult;
  return lifts && properties?.length === 1 ? properties[0] : undefined;
}

export function declareMethod(
  file: DeclarationFile,
  pkg: Package,
  owner: string,
  { function: fn, name, args, result }: MethodNames,
): void {
  const optional = methodArguments(fn).some(mustBeGiven) ? "" : "?";
  const parameter = args ? `args${optional}: ${owner}.${args}` : "";
  const lifted = liftedProperty(pkg, fn);
  let value: string | undefined;
  if (lifted) value = file.typeOf(lifted, "output") + (lifted.required ? "" : " | undefined");
  else if (result) value = `${owner}.${result}`;
  else if (fn.returnType) value = file.typeOf(plainly(fn.returnType), "output");
  const returned =
    value && (fn.plainResult ? `${file.global("Promise")}<${value}>` : `pulumi.Output<${value}>`);
  file.write(`${file.doc(fn, "  ")}  ${name}(${parameter}): ${returned ?? "void"};\n`);
}

export function declareMethodTypes(
  file: DeclarationFile,
  owner: string,
  methods: readonly MethodNames[],
): void {
  if (!methods.some(({ args, result }) => args ?? result)) return;
  const indent = "  ";
  file.write(`\nexport declare namespace ${owner} {\n`);
  for (const { function: fn, args, result } of methods) {
    if (args) {
      file.writeInterface(args, methodArguments(fn), "input", { indent, isRequired: mustBeGiven });
    }
    if (result) {
      file.writeInterface(result, resultProperties(fn) ?? [], "output", { indent, readonly: true });
    }
  }
  file.write("}\n");
}

export function defineMethod(pkg: Package, owner: string, method: MethodNames): string {
  const { function: fn, name, result } = method;
  const fields = methodArguments(fn).map((input) =>
    field(pkg, input, { defaults: true, secret: input.secret }),
  );
  const token = literal(fn.token);
  let call = `utilities.call(this, ${token}, args, ${fieldList(fields, "    ")})`;
  const lifted = liftedProperty(pkg, fn);
  if (lifted) call += `.apply((result) => result[${literal(lifted.name)}])`;
  else if (!result && fn.returnType) call += ".apply(utilities.onlyValue)";
  if (fn.plainResult && hasResult(fn)) call = `utilities.plainResult(${token}, ${call})`;
  const warning = deprecationWarning(`${owner}.${name}`, fn.deprecationMessage, "    ");
  return `\n  ${name}(args) {\n${warning}    ${hasResult(fn) ? "return " : ""}${call};\n  }\n`;
}
