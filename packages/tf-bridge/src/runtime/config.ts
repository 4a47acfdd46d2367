import { isWhollyKnown, valuesEqual } from "@corbel/cty";
import { DiagnosticError, describeDiagnostic } from "@corbel/diagnostics";
import type {
  Change,
  CheckRequest,
  CheckResult,
  DiffRequest,
  DiffResult,
} from "@corbel/provider/host";
import {
  applyDefaults,
  decodeConfig,
  type Field,
  type ObjectMapping,
  toPulumiValue,
} from "@corbel/tf-values";
import { getOwn, type Properties, secret, unmark, type Value } from "@corbel/values";
import { catalogue } from "./catalogue.ts";
import { checkInputs } from "./check.ts";
import { comparable } from "./comparable.ts";
import type { Bridge, Operation } from "./operation.ts";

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
  // A destroy or refresh sends stored settings unchecked, and they may predate a default,
  // or hold one that the provider has since dropped.
  const { inputs } = await applyDefaults(mapping, decodeConfig(mapping, given), {
    env: bridge.env,
  });
  bridge.config = operation.protect(inputs);
  for (const name of Object.keys(inputs)) {
    if (mapping.byName.has(name)) continue;
    operation.context.log.warn(describeDiagnostic(catalogue("removed-setting", [], name)));
  }
  const config = operation.toConfig(inputs, "earlier");
  await operation.ask(bridge.terraform.configure(config, { onWarning }));
  bridge.terraformConfig = config;
  bridge.listedIds.clear();
}

/** The settings as the provider has them. Each is secret, since a module cannot tell which are. */
export function terraformConfig(bridge: Bridge | undefined): Properties {
  const config = bridge?.terraformConfig;
  if (config?.kind !== "object" || !isWhollyKnown(config)) {
    throw new DiagnosticError(catalogue("unknown-settings", []));
  }
  const settings = Array.from(config.entries, ([key, value]) => [
    key,
    secret(toPulumiValue({ kind: "dynamic" }, value)),
  ]);
  return Object.fromEntries(settings);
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
    // A value in a type that the setting no longer has cannot be told from the new one.
    const replace = field.forceNew && comparable(field.mapping, old) !== undefined;
    return [{ ...change, kind, replace }];
  });
  return { changes };
}

function isSame({ mapping }: Field, old: Value, now: Value): boolean {
  const [before, after] = [old, now].map((value) => comparable(mapping, value));
  return before !== undefined && after !== undefined && valuesEqual(before, after);
}
