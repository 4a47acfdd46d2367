import { valuesEqual } from "@corbel/cty";
import type {
  Change,
  CheckRequest,
  CheckResult,
  DiffRequest,
  DiffResult,
} from "@corbel/provider/host";
import { applyDefaults, decodeConfig, type Field, type ObjectMapping } from "@corbel/tf-values";
import { getOwn, type Properties, unmark, type Value } from "@corbel/values";
import { checkInputs } from "./check.ts";
import { comparable } from "./comparable.ts";
import type { Operation } from "./operation.ts";

export async function checkConfig(
  operation: Operation,
  request: CheckRequest,
): Promise<CheckResult> {
  const { mapping, bridge } = operation;
  const { inputs, failures } = await checkInputs(
    operation,
    decodeConfig(mapping, request.inputs),
    { oldInputs: decodeConfig(mapping, request.oldInputs) },
    (config) => bridge.terraform.validateConfig(config),
  );
  // The engine finds the plugin again by its own keys, such as `version`.
  return { inputs: { ...request.inputs, ...inputs }, failures };
}

export async function configure(operation: Operation, given: Properties): Promise<void> {
  const { mapping, bridge, onWarning } = operation;
  // A destroy or refresh sends stored settings unchecked, and they may predate a default.
  const { inputs } = await applyDefaults(mapping, decodeConfig(mapping, given), {
    env: bridge.env,
  });
  bridge.config = operation.protect(inputs);
  await operation.ask(bridge.terraform.configure(operation.toConfig(inputs), { onWarning }));
}

/** Replacing a provider replaces all of its resources, so only `forceNew` on a set value does that. */
export function diffConfig(mapping: ObjectMapping, request: DiffRequest): DiffResult {
  const before = decodeConfig(mapping, request.oldInputs ?? request.state);
  const after = decodeConfig(mapping, request.inputs);
  const changes = mapping.fields.flatMap((field): Change[] => {
    const [old = null, now = null] = [before, after].map((config) => getOwn(config, field.name));
    const change = { path: [field.name], againstInputs: true };
    if (isSame(field, old, now)) return [];
    if (unmark(old).value === null) return [{ ...change, kind: "add" }];
    const kind = unmark(now).value === null ? "delete" : "update";
    return [{ ...change, kind, replace: field.forceNew }];
  });
  return { changes };
}

function isSame({ mapping }: Field, old: Value, now: Value): boolean {
  const [before, after] = [old, now].map((value) => comparable(mapping, value));
  return before !== undefined && after !== undefined && valuesEqual(before, after);
}
