import { type CtyValue, valueAt } from "@corbel/cty";
import { type Properties, removeMarks } from "@corbel/values";
import type { BridgedResource } from "../plugin-data.ts";

/** The engine refuses an empty ID. This is the stand-in that upstream's bridge stores. */
export const MISSING_ID = "missing ID";

export function idOf(
  { idKey, overrides }: BridgedResource,
  state: CtyValue,
  outputs: Properties,
): string {
  if (typeof overrides.id === "function")
    return overrides.id(removeMarks(outputs).value) || MISSING_ID;
  const id = idKey === undefined ? undefined : valueAt(state, [idKey]);
  if (id?.kind === "number") return id.decimal;
  return (id?.kind === "string" && id.value) || MISSING_ID;
}
