import type { Path } from "@corbel/diagnostics";
import { unmark, type Value } from "@corbel/values";
import { type Mapping, shown } from "./mapping.ts";
import { membersOf } from "./traverse.ts";

/**
 * The places where a value has a fraction although an override shows an integer. Conversion keeps
 * such a number, but an SDK with an integer type cannot. A path stops at a secret.
 */
export function findFractions(mapping: Mapping, marked: Value): Path[] {
  const { value, secret } = unmark(marked);
  const visible = shown(mapping);
  if (typeof value === "number") {
    const isInteger = visible.kind === "primitive" && visible.pulumi === "integer";
    return isInteger && !Number.isInteger(value) ? [[]] : [];
  }
  const paths = membersOf(mapping, value).flatMap(
    ({ step, value: member, mapping: inner, field }) =>
      // Integers come only from overrides.
      inner && (!field || field.override.type || field.override.fields)
        ? findFractions(inner, member).map((path) => [step, ...path])
        : [],
  );
  return secret && paths.length > 0 ? [[]] : paths;
}
