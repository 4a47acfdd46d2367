import { type CtyValue, valueAt } from "@corbel/cty";
import { DiagnosticError, isDiagnosticError } from "@corbel/diagnostics";
import type { InvokeResult } from "@corbel/provider/host";
import { toPulumiValue } from "@corbel/tf-values";
import {
  containsSecret,
  containsUnknown,
  isObject,
  mark,
  type Properties,
  secret,
} from "@corbel/values";
import type { BridgedDataSource, BridgedEphemeral, BridgedFunction } from "../plugin-data.ts";
import { checkInputs } from "./check.ts";
import type { Operation } from "./operation.ts";

export async function readDataSource(
  operation: Operation,
  { terraformName, schema }: BridgedDataSource,
  args: Properties,
): Promise<InvokeResult> {
  const { bridge, onWarning } = operation;
  const source = await bridge.terraform.dataSource(terraformName, { schema, onWarning });
  const { inputs, failures } = await checkInputs(operation, args, {}, source.validate);
  // With an unknown argument the read waits, and a preview takes what is missing as unknown.
  if (failures?.length || containsUnknown(inputs)) return { result: {}, failures };
  const value = await operation.ask(
    operation.interruptibly(() => source.read(operation.toConfig(inputs))),
  );
  return { result: value.kind === "object" ? operation.toOutputs(value, inputs) : {} };
}

/** What this opens stays open, and is renewed, until the run ends. */
export async function openEphemeral(
  operation: Operation,
  { terraformName, schema }: BridgedEphemeral,
  args: Properties,
): Promise<InvokeResult> {
  const { bridge, context, onWarning } = operation;
  const resource = await bridge.terraform.ephemeralResource(terraformName, { schema, onWarning });
  const { inputs, failures } = await checkInputs(operation, args, {}, resource.validate);
  if (failures?.length || containsUnknown(inputs)) return { result: {}, failures };
  const opened = await operation.ask(
    operation.interruptibly(() => resource.open(operation.toConfig(inputs))),
  );
  if (context.signal.aborted) {
    await operation.ask(opened.close());
    context.signal.throwIfAborted();
  }
  const outputs = Object.entries(operation.toOutputs(opened.value, inputs));
  return { result: Object.fromEntries(outputs.map(([name, value]) => [name, secret(value)])) };
}

export async function callFunction(
  operation: Operation,
  member: BridgedFunction,
  args: Properties,
): Promise<InvokeResult> {
  const { inputs, failures } = await checkInputs(operation, args, {}, async () => []);
  if (failures?.length || containsUnknown(inputs)) return { result: {}, failures };
  const returned = await operation.ask(call(operation, member, operation.toConfig(inputs)));
  const value = toPulumiValue(member.result, returned);
  const result = member.result.kind === "object" && isObject(value) ? value : { result: value };
  // As in Terraform, whatever a function makes of a secret is secret.
  const marks = { secret: containsSecret(inputs) };
  return {
    result: Object.fromEntries(
      Object.entries(result).map(([key, item]) => [key, mark(item, marks)]),
    ),
  };
}

async function call(
  { bridge }: Operation,
  { terraformName, signature, parameters: { fields } }: BridgedFunction,
  config: CtyValue,
): Promise<CtyValue> {
  const args = fields.flatMap(({ key }, index) => {
    const value = valueAt(config, [key]);
    if (index < signature.parameters.length) return [value];
    return "elements" in value ? value.elements : [];
  });
  try {
    return await bridge.terraform.callFunction(terraformName, args, { signature });
  } catch (error) {
    if (!isDiagnosticError(error) || !error.diagnostics.some(({ path }) => path.length > 0))
      throw error;
    const keyAt = (index: number): string[] => [(fields[index] ?? fields.at(-1))?.key ?? ""];
    throw new DiagnosticError(
      error.diagnostics.map((found) => ({ ...found, path: keyAt(found.path[0] as number) })),
    );
  }
}
