// Writes down the guesses that programs and stored state depend on, which a later document could change.
import type { Members } from "../discover/members.ts";
import { propertyName } from "../infer/types.ts";
import type { Resource } from "../model.ts";
import { plain } from "../words.ts";
import type { Config, FieldsConfig, ResourceConfig } from "./types.ts";

/** The config, with an entry for each resource, function and type. */
export function pin(
  config: Config,
  { resources, functions }: Members,
  types: Config["types"],
): Config {
  const plans = [...resources].map(([name, { plan, made }]) => {
    const [create, read, update, remove] = [plan.create, plan.read, plan.update, plan.delete].map(
      (one) => one?.key,
    );
    const given = config.resources?.[name];
    const id = idOf(made);
    return [
      name,
      { create, read, update, delete: remove, id, ...given, fields: fieldsOf(made, given) },
    ];
  });
  const given = config.functions || {};
  const calls = [...functions].map(([name, { call }]) => [
    name,
    { call: call.key, ...given[name] },
  ]);
  return {
    ...config,
    resources: Object.fromEntries(plans),
    functions: config.functions !== false && Object.fromEntries(calls),
    types,
  };
}

/** The field that was taken to fill the object's path, where the create's own path does not. */
function idOf({ identity, create, inputs, outputs }: Resource): string | undefined {
  const own = [...inputs, ...outputs].find(({ property }) => property === identity.at(-1));
  return own && !Object.values(create.parameters).includes(own.property) ? own.key : undefined;
}

/** The names that were made up, such as `thingId` for `id`, which a new `thing_id` would take. */
function fieldsOf(
  { inputs, outputs }: Resource,
  { fields = {} }: ResourceConfig = {},
): FieldsConfig | undefined {
  const all = [...inputs, ...outputs];
  const named = all
    .filter(({ key, property }) => property !== propertyName(key))
    .filter((field) =>
      all.every((other) => other === field || plain(other.key) !== plain(field.key)),
    )
    .map(({ key, property }) => [key, { name: property, ...fields[key] }]);
  const merged = { ...fields, ...Object.fromEntries(named) };
  return Object.keys(merged).length > 0 ? merged : undefined;
}
