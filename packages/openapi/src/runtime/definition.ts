import { definePackage, type Member, type ProviderDefinition } from "@corbel/provider";
import type { Api, ApiFunction, Resource } from "../model.ts";
import { Descriptors } from "./descriptors.ts";
import { functionOptions } from "./functions.ts";
import type { Hooks } from "./hooks.ts";
import { Client } from "./http.ts";
import { resourceOptions } from "./resources.ts";
import { endpointOf, settingsOf } from "./settings.ts";

/** The provider for some data. Each resource and function is read and defined when it is first used. */
export function defineApi(api: Api, hooks: Hooks = {}): ProviderDefinition {
  const { resources, functions, types } = api;
  const { name, version, metadata } = api.package;
  const pkg = definePackage({
    ...metadata,
    name,
    version,
    config: settingsOf(api.package),
    configure: ({ config }) => new Client(endpointOf(api.package, config), hooks),
  });
  const descriptors = new Descriptors(types);
  const members: Record<string, () => Member> = {};
  for (const key of resources.keys()) {
    members[key] = () =>
      pkg.resource(key, resourceOptions(resources.get(key) as Resource, types, descriptors));
  }
  for (const key of functions.keys()) {
    members[key] = () =>
      pkg.function(key, functionOptions(functions.get(key) as ApiFunction, types, descriptors));
  }
  return pkg.provider([], members);
}
