import { type CtyValue, valuesEqual } from "@corbel/cty";
import { isDiagnosticError, type Path } from "@corbel/diagnostics";
import type { DiffRequest } from "@corbel/provider/host";
import type { Plan, Resource } from "@corbel/tf-client";
import { toPulumiPath } from "@corbel/tf-values";
import { containsUnknown, equals, getAt, type Properties } from "@corbel/values";
import { withPlannedBlanks } from "./blanks.ts";
import { withPriorTypes } from "./dynamic-types.ts";
import { keepPrior, restoreIgnored } from "./keep-prior.ts";
import { respelledPaths } from "./normalised.ts";
import type { Operation } from "./operation.ts";
import type { Prior } from "./states.ts";

/** Plans the change from a prior state to a request's inputs. */
export async function planChange(
  operation: Operation,
  resource: Resource,
  request: DiffRequest,
  prior: Prior,
  { applying = false } = {},
): Promise<Plan> {
  const { mapping } = operation;
  const config = withPriorTypes(configOf(operation, request), prior.value);
  const value = operation.bridge.assets.relocate(mapping, prior.value);
  const planFrom = (from: CtyValue, respelled: readonly Path[]): Promise<Plan> => {
    const also = respelled.map((path) => toPulumiPath(mapping, path));
    const kept = keepPrior(mapping, { config, prior: from }, request, also);
    return operation.ask(
      resource.plan(
        kept,
        { ...prior, value: from },
        {
          restoreIgnored: (planned) =>
            restoreIgnored(mapping, planned, { config, prior: from }, request),
          isSameWriteOnly: (path) => isUnchanged(request, toPulumiPath(mapping, path)),
        },
      ),
    );
  };
  const plan = async (respelled: readonly Path[]): Promise<Plan> => {
    const first = await planFrom(value, respelled);
    const oldConfig = first.action === "replace" && lenientConfig(operation, request.oldInputs);
    if (!oldConfig) return first;
    const stored = { ...prior, value };
    const settled = withPlannedBlanks(mapping, stored, first, { config, oldConfig });
    if (valuesEqual(settled, value)) return first;
    const second = await planFrom(settled, respelled);
    if (second.action !== "none") return second.action === "replace" ? first : second;
    // Nothing will be applied, so the state stays as the provider gave it.
    return { ...second, prior: stored, planned: stored, inPlace: value };
  };
  const respelled = respelledPaths(prior.normalised ?? [], { config, prior: value });
  const quiet = await plan(respelled);
  if (!applying || respelled.length === 0 || quiet.action !== "update") return quiet;
  // The provider may have dropped a value and not respelled it, so an update sends the user's own.
  const literal = await plan([]);
  return literal.action === "replace" ? quiet : literal;
}

/**
 * Whether a request's inputs would fail their check. After a refresh the engine compares the stored
 * inputs unchecked, and they may follow an earlier version of the provider.
 */
export async function hasOutdatedInputs(
  operation: Operation,
  resource: Resource,
  { inputs }: DiffRequest,
): Promise<boolean> {
  try {
    const found = await resource.validate(operation.toConfig(inputs));
    return found.some(({ severity }) => severity === "error");
  } catch (error) {
    return isDiagnosticError(error) && !error.diagnostics[0]?.code.startsWith("tf-client/");
  }
}

function configOf(operation: Operation, request: DiffRequest): CtyValue {
  const inputs = operation.protect(request.inputs);
  try {
    return operation.toConfig(inputs);
  } catch (error) {
    if (!isDiagnosticError(error)) throw error;
    // Stored inputs may follow earlier overrides.
    return operation.toConfig(inputs, "earlier");
  }
}

/** Inputs that need not follow today's schema, as a configuration, if they still convert. */
export function lenientConfig(operation: Operation, inputs?: Properties): CtyValue | undefined {
  try {
    return inputs && operation.toConfig(operation.protect(inputs), "earlier");
  } catch (error) {
    if (!isDiagnosticError(error)) throw error;
    return undefined;
  }
}

function isUnchanged({ inputs, oldInputs }: DiffRequest, path: Path): boolean {
  const [before, after = null] = [oldInputs ?? {}, inputs].map((side) => getAt(side, path) ?? null);
  return !!oldInputs && !containsUnknown(after) && equals(before, after, { ignoreMarks: true });
}
