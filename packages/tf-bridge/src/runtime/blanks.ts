// Terraform's older SDK stores "", 0 or false for a field that is not set, where the framework stores
// null, and a new version may give such a field a default of false. A provider that has moved on
// often takes that for a change, and replaces an object that nobody has touched.
import { type CtyValue, cty, mapMembers, valueAt, valuesEqual } from "@corbel/cty";
import type { Path } from "@corbel/diagnostics";
import type { Plan } from "@corbel/tf-client";
import type { Mapping } from "@corbel/tf-values";
import { matchesPath } from "@corbel/values";
import { withoutNewDefaults } from "./new-defaults.ts";
import type { Prior } from "./states.ts";

/**
 * A prior state that spells "not set" as the plan does, where that alone forces a replacement and
 * the configuration is as it was last deployed.
 */
export function withPlannedBlanks(
  mapping: Mapping,
  prior: Prior,
  { inPlace, replacePaths }: Plan,
  { config, oldConfig }: { readonly config: CtyValue; readonly oldConfig: CtyValue },
): CtyValue {
  const beforeDefaults = withoutNewDefaults(mapping, inPlace, { prior: prior.value, config });

  function settle(stored: CtyValue, path: Path): CtyValue {
    if (!replacePaths.some((cause) => matchesPath(cause, path) || matchesPath(path, cause))) {
      return stored;
    }
    const planned = valueAt(inPlace, path);
    if (hasFields(stored) && hasFields(planned)) {
      return mapMembers(stored, (member, step) => settle(member, [...path, step]));
    }
    // Where the provider that wrote the state tells zero from null, any other difference is drift.
    if (prior.exact && !valuesEqual(stored, valueAt(beforeDefaults, path))) return stored;
    const isUnchanged = valuesEqual(valueAt(config, path), valueAt(oldConfig, path));
    return isUnchanged && valuesEqual(blanked(stored), blanked(planned)) ? planned : stored;
  }
  return settle(prior.value, []);
}

/** An object, or a list of them. A set's members cannot be told apart, so it is judged whole. */
function hasFields(value: CtyValue): boolean {
  return (value.kind === "list" ? value.elements[0] : value)?.kind === "object";
}

/** A value with null for `""`, 0, `false` or an empty collection, in itself and in its fields. */
export function blanked(value: CtyValue): CtyValue {
  return isBlank(value) ? cty.null : inside(value);
}

function inside(value: CtyValue): CtyValue {
  return mapMembers(value, value.kind === "object" ? blanked : inside);
}

/** Whether a value is `""`, 0, `false` or an empty collection. */
function isBlank(value: CtyValue): boolean {
  if (value.kind === "string" || value.kind === "bool") return !value.value;
  if (value.kind === "number") return value.decimal === "0";
  if (value.kind === "map") return value.entries.size === 0;
  return "elements" in value && value.elements.length === 0;
}
