import { type CtyValue, convertValue, cty, encodeMsgpack, isWhollyKnown } from "@corbel/cty";
import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import { calls } from "./calls.ts";
import { catalogue } from "./catalogue.ts";
import { decodeValue } from "./channel.ts";
import type { Connection } from "./connection.ts";
import type { FunctionParameter, FunctionSignature } from "./schemas.ts";

export async function callFunction(
  connection: Connection,
  name: string,
  signature: FunctionSignature,
  given: readonly CtyValue[],
): Promise<CtyValue> {
  const args = convertArguments(signature, given);
  if (args.some(({ value, allowsUnknown }) => !allowsUnknown && !isWhollyKnown(value))) {
    return cty.unknown;
  }
  const { result, failure } = await connection.call(calls.callFunction, {
    name,
    arguments: args.map(({ value, type }) => ({ msgpack: encodeMsgpack(value, type) })),
  });
  if (!failure) return decodeValue(result, signature.result);
  const path = failure.argument === undefined ? [] : [Number(failure.argument)];
  const message = connection.secrets.redact(failure.text);
  throw new DiagnosticError(catalogue("provider-error", path, message));
}

function convertArguments(
  { parameters, variadic }: FunctionSignature,
  given: readonly CtyValue[],
): (FunctionParameter & { value: CtyValue })[] {
  if (given.length < parameters.length || (!variadic && given.length > parameters.length)) {
    const expected = `${variadic ? "at least " : ""}${parameters.length}`;
    throw new DiagnosticError(catalogue("argument-count", [], { expected, found: given.length }));
  }
  const errors: Diagnostic[] = [];
  const args = given.map((argument, index) => {
    const parameter = (parameters[index] ?? variadic) as FunctionParameter;
    const { value, diagnostics } = convertValue(argument, parameter.type);
    errors.push(...diagnostics.map((found) => ({ ...found, path: [index, ...found.path] })));
    if (value.kind === "null" && !parameter.allowsNull)
      errors.push(catalogue("null-argument", [index]));
    return { ...parameter, value };
  });
  if (errors.length > 0) throw new DiagnosticError(errors);
  return args;
}
