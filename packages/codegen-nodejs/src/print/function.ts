import { type GeneratedFile, mustBeGiven, NameScope, takesSecretDefault } from "@corbel/codegen";
import type { PackageFunction, Property } from "@corbel/schema";
import { identifier, RESERVED_LOCALS } from "../plan/identifiers.ts";
import type { FunctionNames } from "../plan/members.ts";
import { isKubernetes, type Plan } from "../plan/plan.ts";
import type { ShapeKind } from "../plan/types.ts";
import { type DeclarationFile, plainly } from "./declaration-file.ts";
import { field, fieldList } from "./fields.ts";
import { deprecationWarning } from "./method.ts";
import { literal, script } from "./syntax.ts";

/** The names of positional parameters. */
function parameterNames(inputs: readonly Property[]): string[] {
  const scope = new NameScope({ reserved: RESERVED_LOCALS });
  scope.add("opts");
  scope.add("inputs");
  return inputs.map(({ name }) => scope.claim([identifier(name), `${identifier(name)}_`]));
}

export function declareFunction(
  file: DeclarationFile,
  fn: PackageFunction,
  { name, outputForm, args, outputArgs, result }: FunctionNames,
): void {
  const inputs = fn.inputs?.properties ?? [];
  const parameters = (shape: ShapeKind, type: string | undefined): string => {
    const positional = fn.multiArgumentInputs;
    if (!positional) return type ? `args${inputs.some(mustBeGiven) ? "" : "?"}: ${type}, ` : "";
    const names = parameterNames(positional);
    const lastNeeded = positional.findLastIndex(mustBeGiven);
    const printed = positional.map((input, index) => {
      const optional = !mustBeGiven(input);
      const typed = file.typeOf(input, shape, optional);
      if (index > lastNeeded) return `${names[index]}?: ${typed}, `;
      return `${names[index]}: ${typed}${optional ? " | undefined" : ""}, `;
    });
    return printed.join("");
  };
  const plainParameters = fn.plain && parameters("plain", args);
  const outputParameters = outputForm && parameters("input", outputArgs);
  const value = result ?? (fn.returnType ? file.typeOf(plainly(fn.returnType), "output") : "void");

  const doc = `\n${file.doc(fn)}`;
  if (fn.plain) {
    file.write(doc);
    const opts = "opts?: pulumi.InvokeOptions";
    file.declare(
      "function",
      name,
      `(${plainParameters}${opts}): ${file.global("Promise")}<${value}>`,
    );
  }
  if (outputForm) {
    file.write(doc);
    const opts = "opts?: pulumi.InvokeOutputOptions";
    file.declare("function", outputForm, `(${outputParameters}${opts}): pulumi.Output<${value}>`);
  }
  for (const [type, shape] of [
    [args, "plain"],
    [outputArgs, "input"],
  ] as const) {
    if (!type) continue;
    file.write(`\n${file.doc(fn.inputs ?? {})}`);
    file.writeInterface(type, inputs, shape, { isRequired: mustBeGiven });
  }
  if (result && fn.outputs) {
    file.write(`\n${file.doc(fn.outputs)}`);
    file.writeInterface(result, fn.outputs.properties, "output", { readonly: true });
  }
}

export function defineFunction(
  { pkg }: Plan,
  fn: PackageFunction,
  { file, name, outputForm, args, outputArgs }: FunctionNames,
): GeneratedFile {
  const inputs = fn.multiArgumentInputs ?? fn.inputs?.properties ?? [];
  // A secret argument makes the result secret, and no caller can wrap a default.
  const fields = inputs.map((input) =>
    field(pkg, input, { defaults: true, secret: takesSecretDefault(pkg, input) }),
  );
  const single = fn.returnType && fn.returnType.kind !== "object" ? "Single" : "";
  const warning = isKubernetes(pkg) ? "" : deprecationWarning(name, fn.deprecationMessage, "  ");

  const form = (exported: string, invoke: string, takesArgs: boolean): string => {
    let parameters = takesArgs ? ["args"] : [];
    let given = takesArgs ? "args" : "{}";
    if (fn.multiArgumentInputs) {
      parameters = parameterNames(inputs);
      // A computed key, since a literal `__proto__` would set the prototype.
      const entries = inputs.map((input, at) => `[${literal(input.name)}]: ${parameters[at]}`);
      given = `{ ${entries.join(", ")} }`;
    }
    return `
exports.${exported} = (${[...parameters, "opts"].join(", ")}) => {
${warning}  return utilities.invoke("${invoke}", ${literal(fn.token)}, ${given}, inputs, opts);
};
`;
  };
  let body = `\nconst inputs = ${fieldList(fields, "")};\n`;
  if (fn.plain) body += form(name, `invoke${single}`, args !== undefined);
  if (outputForm) body += form(outputForm, `invoke${single}Output`, outputArgs !== undefined);
  return script(file, warning ? ["pulumi", "utilities"] : ["utilities"], body);
}
