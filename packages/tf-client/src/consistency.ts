// Terraform holds providers to these promises, unless they declare the legacy type system.
import {
  type Block,
  type CtyValue,
  isWhollyKnown,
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
    if (!nested) {
      const allowed = configured.kind === "null" ? [] : [valueAt(values.prior, here)];
      const key = valueKey(planned);
      return [configured, ...allowed].some((value) => valueKey(value) === key) ? [] : [here];
    }
    if (isSingle(nested)) return unfaithfulPlan(nested.block, values, here);
    // The elements of a set cannot be told apart once the provider has filled them in.
    if (nested.nesting === "set") return [];
    return stepsOf(configured).flatMap((step) =>
      unfaithfulPlan(nested.block, values, [...here, step]),
    );
  });
}

/** Where a result differs from a known part of its plan. */
export function unplannedResult(planned: CtyValue, result: CtyValue, path: Path = []): Path[] {
  if (planned.kind === "unknown") return [];
  if (isWhollyKnown(planned) && valuesEqual(planned, result)) return [];
  if (planned.kind !== result.kind) return [path];
  if (planned.kind === "set" || planned.kind === "dynamic") {
    return isWhollyKnown(planned) ? [path] : [];
  }
  const steps = stepsOf(planned);
  if (steps.length === 0 || steps.length !== stepsOf(result).length) return [path];
  return steps.flatMap((step) =>
    unplannedResult(valueAt(planned, [step]), valueAt(result, [step]), [...path, step]),
  );
}
