// Terraform holds providers to these promises, unless they declare the legacy type system.
import {
  type Block,
  type CtySequence,
  type CtyValue,
  cty,
  isWhollyKnown,
  mapMembers,
  matchElements,
  stepsOf,
  valueAt,
  valueKey,
  valuesEqual,
} from "@corbel/cty";
import type { Path } from "@corbel/diagnostics";
import { isSingle, nestedAt } from "./blocks.ts";

/** Where a plan holds neither the configured value nor the prior one, and is not free to choose. */
export function unfaithfulPlan(
  block: Block,
  values: { readonly config: CtyValue; readonly prior: CtyValue; readonly planned: CtyValue },
  path: Path = [],
): Path[] {
  const object = valueAt(values.config, path);
  if (object.kind !== "object") return [];
  return [...object.entries].flatMap(([name, configured]) => {
    const here = [...path, name];
    const attribute = block.attributes.get(name);
    if (attribute?.writeOnly || (attribute?.computed && configured.kind === "null")) return [];
    const planned = valueAt(values.planned, here);
    const nested = nestedAt(block, name);
    // A nested attribute is judged as a whole before its members are. A block is not.
    if (attribute && isEither(planned, configured, valueAt(values.prior, here))) return [];
    if (!nested) return [here];
    if (isSingle(nested)) return unfaithfulPlan(nested.block, values, here);
    // The elements of a set cannot be told apart once the provider has filled them in.
    if (nested.nesting === "set") return [];
    return stepsOf(configured).flatMap((step) =>
      unfaithfulPlan(nested.block, values, [...here, step]),
    );
  });
}

/** The prior value may stand for the configured one, but neither may stand for null. */
function isEither(planned: CtyValue, configured: CtyValue, prior: CtyValue): boolean {
  const key = valueKey(planned);
  if (key === valueKey(configured)) return true;
  return configured.kind !== "null" && prior.kind !== "null" && key === valueKey(prior);
}

/** Where a result differs from a known part of its plan. */
export function unplannedResult(planned: CtyValue, result: CtyValue, path: Path = []): Path[] {
  if (planned.kind === "unknown") return [];
  if (isWhollyKnown(planned) && valuesEqual(planned, result)) return [];
  if (planned.kind !== result.kind) return [path];
  if (planned.kind === "dynamic") return isWhollyKnown(planned) ? [path] : [];
  if (planned.kind === "set") {
    return isWhollyKnown(planned) || losesMember(planned, result as CtySequence) ? [path] : [];
  }
  const steps = stepsOf(planned);
  if (steps.length === 0 || steps.length !== stepsOf(result).length) return [path];
  return steps.flatMap((step) =>
    unplannedResult(valueAt(planned, [step]), valueAt(result, [step]), [...path, step]),
  );
}

/** Whether a planned member of a set can be none of the result's. */
function losesMember({ elements }: CtySequence, result: CtySequence): boolean {
  const patterns = elements.map(withOpenSets);
  const partners = matchElements(patterns, result.elements);
  // Several planned members may turn out to be one, which the pairing gives to only the first.
  return patterns.some(
    (pattern, index) =>
      partners[index] === undefined &&
      result.elements.every((member) => unplannedResult(pattern, member).length > 0),
  );
}

/** An inner set that holds an unknown could become any set. */
function withOpenSets(value: CtyValue): CtyValue {
  if (isWhollyKnown(value)) return value;
  return value.kind === "set" ? cty.unknown : mapMembers(value, withOpenSets);
}
