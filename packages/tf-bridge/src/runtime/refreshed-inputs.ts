import { isDiagnosticError } from "@corbel/diagnostics";
import type { DiffRequest, ReadRequest } from "@corbel/provider/host";
import type { Resource, ResourceState } from "@corbel/tf-client";
import { toInputs } from "@corbel/tf-values";
import { equals, getOwn, type Properties, setAt } from "@corbel/values";
import { changesOf } from "./changes.ts";
import type { Operation } from "./operation.ts";
import { planChange } from "./planning.ts";
import type { Prior } from "./states.ts";

/**
 * The stored inputs after a refresh. An input may differ from a state that has not drifted: the
 * provider may store it in another form, such as a hash, or the two may really disagree, as after a
 * failed update. Only in the second case does it take the state's value, and a plan tells which.
 */
export async function refreshedInputs(
  operation: Operation,
  resource: Resource,
  request: ReadRequest & { readonly inputs: Properties },
  { prior, found }: { readonly prior: Prior; readonly found: ResourceState },
): Promise<Properties> {
  const { mapping } = operation;
  const old = request.inputs;
  const literal = toInputs(mapping, found.value, old);
  if (equals(literal, old)) return literal;
  let inputs = toInputs(mapping, found.value, old, prior.value);
  if (equals(literal, inputs)) return inputs;
  try {
    const unchanged: DiffRequest = { ...request, oldInputs: old, ignoreChanges: [] };
    const plan = await planChange(operation, resource, unchanged, prior);
    for (const { path } of changesOf(mapping, plan, unchanged)) {
      inputs = setAt(inputs, path.slice(0, 1), getOwn(literal, `${path[0]}`)) ?? inputs;
    }
  } catch (error) {
    // Inputs from an earlier version of the provider may no longer plan.
    if (!isDiagnosticError(error)) throw error;
  }
  return inputs;
}
