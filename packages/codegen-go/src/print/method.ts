import { methodArguments, resultProperties } from "@corbel/codegen";
import type { PackageFunction, Property } from "@corbel/schema";
import { isLifted } from "../plan/declarations.ts";
import { conversionMethods, nameFields } from "../plan/fields.ts";
import { hiddenName } from "../plan/identifiers.ts";
import { copyArguments, writeArgumentStruct } from "./arguments.ts";
import { applyConstants, applyDefaults } from "./defaults.ts";
import { docOf } from "./docs.ts";
import { type Field, typeFields, writeStruct } from "./fields.ts";
import type { GoFile } from "./go-file.ts";
import { pick, resultDoc, singleResultType } from "./result.ts";
import { wrapSecrets } from "./secrets.ts";
import { outputType, plainType } from "./spell.ts";
import { literal } from "./syntax.ts";
import { writeAccessors, writeOutputType } from "./variants.ts";

interface Result {
  /** What the method returns beside an error. */
  readonly type: string;
  /** The Output type that the runtime decodes the reply into. */
  readonly reply: string;
  /** The statements that return, given the Output `out`. */
  readonly finish: string;
}

export function writeMethod(file: GoFile, owner: string, name: string, fn: PackageFunction): void {
  const stem = file.plan.names.of(fn);
  const properties = methodArguments(fn);
  const fields = typeFields(file, nameFields(properties), true);
  let [parameter, prepare, inputs] = ["", "", "nil"];
  if (properties.length > 0) {
    const doc = `// ${stem}Args holds the inputs of ${owner}.${name}.\n`;
    writeArgumentStruct(file, doc, `${stem}Args`, fields);
    const [secrets, sent] = wrapSecrets(file, fields);
    parameter = `, args *${stem}Args`;
    prepare =
      copyArguments("args", `${stem}Args`) +
      applyConstants(file, fields, "input") +
      applyDefaults(file, fields, "input") +
      secrets;
    inputs = sent;
  }

  const result = writeResult(file, stem, fn);
  const call = `internal.Call(ctx, ${literal(fn.token)}, ${inputs}, ${result?.reply ?? "pulumi.AnyOutput"}{}, r)`;
  const [returns, body] = result
    ? [
        `(result ${result.type}, err error)`,
        `\tout, err := ${call}\n\tif err != nil {\n\t\treturn result, err\n\t}\n\t${result.finish}`,
      ]
    : ["error", `\t_, err := ${call}\n\treturn err`];
  file.write(`${docOf(file.plan, fn)}func (r *${owner}) ${name}(ctx *pulumi.Context${parameter}) ${returns} {
${prepare}${body}
}

`);
}

function writeResult(file: GoFile, stem: string, fn: PackageFunction): Result | undefined {
  const objectProperties = resultProperties(fn);
  const properties = objectProperties ?? wrappedPlainResult(fn);
  if (!properties) {
    if (!fn.returnType) return undefined;
    const type = singleResultType(file, fn.returnType);
    const reply = `map[string]${plainType(file, type)}`;
    const finish = `return out${pick(file, reply, "internal.Only(v)", type)}, nil`;
    return { type: outputType(file, type), reply: `internal.OutputOf[${reply}]`, finish };
  }

  const fields = typeFields(file, nameFields(properties), false);
  const [first] = fields;
  if (isLifted(fn)) {
    const hidden = hiddenName(`${stem}Result`);
    const reply = `internal.OutputOf[${hidden}]`;
    writeStruct(file, "", hidden, fields, "plain");
    if (!first) return undefined;
    const finish = `return out${pick(file, hidden, `v.${first.name}`, first.type, first.optional)}, nil`;
    return { type: outputType(file, first.type, first.optional), reply, finish };
  }

  const name = `${stem}Result`;
  const reply = `${name}Output`;
  writeStruct(file, resultDoc(file, fn), name, fields, "plain");
  writeOutputType(file, name, name);
  writeAccessors(file, name, fields, conversionMethods(name));
  if (!fn.plainResult) return { type: reply, reply, finish: `return out.(${reply}), nil` };

  const awaited = `internal.Await[${name}](ctx, ${literal(fn.token)}, out)`;
  if (objectProperties) return { type: name, reply, finish: `return ${awaited}` };
  const type = plainType(file, (first as Field).type);
  return { type, reply, finish: `v, err := ${awaited}\n\treturn v.Res, err` };
}

/** A plain result that is not an object arrives under the key `res`. */
function wrappedPlainResult({
  returnType,
  plainResult,
  path,
}: PackageFunction): Property[] | undefined {
  if (!returnType || !plainResult) return undefined;
  const flags = {
    plain: false,
    secret: false,
    replaceOnChanges: false,
    willReplaceOnChanges: false,
  };
  return [{ ...flags, name: "res", type: returnType, required: true, environment: [], path }];
}
