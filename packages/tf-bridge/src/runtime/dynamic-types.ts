// Pulumi has arrays and objects, where a dynamic value has lists or tuples, and maps or objects. The
// bridge has to guess which, and a provider that reads the value back may choose the other.
import { type CtyValue, cty, mapMembers, valueAt, valuesEqual } from "@corbel/cty";

/** A configuration in which each dynamic value that holds what the prior one does has its type too. */
export function withPriorTypes(config: CtyValue, prior: CtyValue): CtyValue {
  if (config.kind === "dynamic") {
    return valuesEqual(untyped(config), untyped(prior)) ? prior : config;
  }
  // A set's members cannot be told apart.
  if (config.kind === "set" || prior.kind === "null") return config;
  return mapMembers(config, (member, step) => withPriorTypes(member, valueAt(prior, [step])));
}

function untyped(value: CtyValue): CtyValue {
  if (value.kind === "dynamic") return untyped(value.value);
  if ("elements" in value) return cty.tuple(value.elements.map(untyped));
  if (!("entries" in value)) return value;
  return cty.object(Array.from(value.entries, ([key, member]) => [key, untyped(member)]));
}
