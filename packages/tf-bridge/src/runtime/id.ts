import { type CtyValue, valueAt } from "@corbel/cty";
import type { Identity, Resource } from "@corbel/tf-client";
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

/** Programs hold such IDs in their `import` options, so this form must stay. */
const IDENTITY_ID = /^identity:(\{.*\})$/s;

/** The ID by which an object is imported through its identity. */
export function identityId({ json }: Identity): string {
  return `identity:${json}`;
}

/** What the provider is asked to import for an ID: the identity that it spells out, or else itself. */
export function importTarget(id: string): Parameters<Resource["import"]>[0] {
  const json = IDENTITY_ID.exec(id)?.[1];
  return json === undefined ? id : { json };
}
