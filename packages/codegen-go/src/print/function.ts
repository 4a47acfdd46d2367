import { mustBeGiven, resultProperties, takesSecretDefault } from "@corbel/codegen";
import type { PackageFunction, Property } from "@corbel/schema";
import { conversionMethods, hasDefaultsMethod, nameFields } from "../plan/fields.ts";
import { hiddenName, parameterName } from "../plan/identifiers.ts";
import { hasGoOutputForm } from "../plan/variants.ts";
import { copyArguments } from "./arguments.ts";
import { applyConstants, applyDefaults, writeDefaultsMethod } from "./defaults.ts";
import { docOf } from "./docs.ts";
import { type Field, fieldType, type Shape, typeFields, writeStruct } from "./fields.ts";
import type { GoFile } from "./go-file.ts";
import { pick, resultDoc, singleResultType } from "./result.ts";
import { wrapSecrets } from "./secrets.ts";
import { outputType, plainType } from "./spell.ts";
import { indent, literal } from "./syntax.ts";
import { writeAccessors, writeElementType, writeOutputType } from "./variants.ts";

/** How one form of a function takes its arguments. */
interface Arguments {
  readonly parameters: string;
  readonly statements: string;
  /** The expression to send. */
  readonly inputs: string;
}

export function writeFunction(file: GoFile, fn: PackageFunction): void {
  const { plan } = file;
  const name = plan.names.of(fn);
  const result = `${name}Result`;
  const results = resultProperties(fn);
  const resultHasDefaults = results !== undefined && hasDefaultsMethod(plan.pkg, results);
  const argumentsIn = writeArguments(file, fn, name);
  file.need("internal", "pulumi");

  const doc = docOf(plan, fn);
  if (fn.plain) writeDirectForm(file, fn, doc, argumentsIn("plain"), resultHasDefaults);
  if (hasGoOutputForm(fn)) {
    const lead = `// ${name}Output is ${name} for arguments that may be Outputs.\n`;
    const deprecation = docOf(plan, { deprecationMessage: fn.deprecationMessage });
    const brief = deprecation ? `${lead}//\n${deprecation}` : lead;
    writeOutputForm(file, fn, fn.plain ? brief : doc, argumentsIn("input"));
  }

  if (!results) return;
  const fields = typeFields(
    file,
    nameFields(results, resultHasDefaults ? ["Defaults"] : []),
    false,
  );
  writeStruct(file, resultDoc(file, fn), result, fields, "plain");
  if (resultHasDefaults) writeDefaultsMethod(file, result, fields, "plain");
  if (hasGoOutputForm(fn)) {
    writeOutputType(file, result, result, resultDoc(file, fn));
    writeAccessors(file, result, fields, conversionMethods(result));
  }
}

/** Declares the structs of the arguments. */
function writeArguments(
  file: GoFile,
  fn: PackageFunction,
  name: string,
): (shape: Shape) => Arguments {
  if (!fn.inputs) return () => ({ parameters: "", statements: "", inputs: "nil" });
  const { properties } = fn.inputs;
  const hasDefaults = hasDefaultsMethod(file.plan.pkg, properties);
  const named = nameFields(properties, hasDefaults ? ["Defaults"] : []);
  const fields = typeFields(file, named, hasGoOutputForm(fn));
  const visible = fn.multiArgumentInputs ? hiddenName(name) : name;
  const types = { plain: `${visible}Args`, input: `${visible}OutputArgs` };

  const doc = docOf(file.plan, fn.inputs);
  writeStruct(file, doc, types.plain, fields, "plain");
  if (hasDefaults) writeDefaultsMethod(file, types.plain, fields, "plain");
  if (hasGoOutputForm(fn)) {
    writeStruct(file, doc, types.input, fields, "input");
    writeElementType(file, types.input, types.plain);
  }

  const positional = fn.multiArgumentInputs
    ?.flatMap((property) => fields.filter((field) => field.property === property))
    .map((field): [Field, string] => {
      const wanted = parameterName(field.property.name);
      return [field, file.scope.claim([wanted, `${wanted}Arg`])];
    });

  return (shape) => {
    const type = types[shape];
    const fill =
      applyConstants(file, fields, shape) + (hasDefaults ? applyDefaults(file, fields, shape) : "");
    // A secret argument makes the result secret, and no caller can wrap a default.
    const isSecret = (property: Property): boolean => takesSecretDefault(file.plan.pkg, property);
    const [secrets, sent] =
      shape === "input" && hasDefaults
        ? wrapSecrets(file, fields, { isSecret, struct: "inputs" })
        : ["", "inputs"];
    if (positional) {
      const parameters = positional.map(
        ([field, name]) => `, ${name} ${fieldType(file, field, shape)}`,
      );
      const values = positional.map(([field, name]) => `${field.name}: ${name}`);
      const statements = `\tinputs := ${type}{${values.join(", ")}}\n${fill}${secrets}`;
      return { parameters: parameters.join(""), statements, inputs: sent };
    }
    const parameters = `, args ${shape === "plain" ? "*" : ""}${type}`;
    if (fill === "") return { parameters, statements: "", inputs: "args" };
    if (shape === "input")
      return { parameters, statements: `\tinputs := args\n${fill}${secrets}`, inputs: sent };
    if (!fields.some(({ property }) => mustBeGiven(property))) {
      return { parameters, statements: copyArguments("args", type) + fill, inputs: "inputs" };
    }
    // With nil for arguments, the provider must see that they are missing, and not zero values.
    const statements = `\tif args != nil {\n\t\tinputs := *args\n${indent(fill)}\t\targs = &inputs\n\t}\n`;
    return { parameters, statements, inputs: "args" };
  };
}

function writeDirectForm(
  file: GoFile,
  fn: PackageFunction,
  doc: string,
  { parameters, statements, inputs }: Arguments,
  resultHasDefaults: boolean,
): void {
  const name = file.plan.names.of(fn);
  const invoke = (into: string): string =>
    `internal.Invoke(ctx, ${literal(fn.token)}, ${inputs}, ${into}, opts)`;
  let [returns, body] = ["error", `\treturn ${invoke("&struct{}{}")}`];
  if (resultProperties(fn)) {
    returns = `(*${name}Result, error)`;
    body = `\tvar result ${name}Result
\tif err := ${invoke("&result")}; err != nil {
\t\treturn nil, err
\t}
\treturn ${resultHasDefaults ? "result.Defaults()" : "&result"}, nil`;
  } else if (fn.returnType) {
    const type = plainType(file, singleResultType(file, fn.returnType));
    returns = `(${type}, error)`;
    body = `\tvar result map[string]${type}
\terr := ${invoke("&result")}
\treturn internal.Only(result), err`;
  }
  file.write(`${doc}func ${name}(ctx *pulumi.Context${parameters}, opts ...pulumi.InvokeOption) ${returns} {
${statements}${body}
}

`);
}

function writeOutputForm(
  file: GoFile,
  fn: PackageFunction,
  doc: string,
  { parameters, statements, inputs }: Arguments,
): void {
  const name = file.plan.names.of(fn);
  let returns = resultProperties(fn) ? `${name}ResultOutput` : "pulumi.AnyOutput";
  let [reply, finish] = [returns, `.(${returns})`];
  if (fn.returnType && !resultProperties(fn)) {
    const type = singleResultType(file, fn.returnType);
    const entries = `map[string]${plainType(file, type)}`;
    returns = outputType(file, type);
    reply = `internal.OutputOf[${entries}]`;
    finish = pick(file, entries, "internal.Only(v)", type);
  }
  file.write(`${doc}func ${name}Output(ctx *pulumi.Context${parameters}, opts ...pulumi.InvokeOption) ${returns} {
${statements}\treturn internal.InvokeOutput(ctx, ${literal(fn.token)}, ${inputs}, ${reply}{}, opts)${finish}
}

`);
}
