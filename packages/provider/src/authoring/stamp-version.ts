import { createDefinition, internalsOf, type ProviderDefinition } from "./definition.ts";

/**
 * The same provider under another version, as `corbel build --version` ships it. From then on, the
 * resources that its components make ask the engine for that version too.
 */
export function stampVersion(definition: ProviderDefinition, version: string): ProviderDefinition {
  const { model } = internalsOf(definition);
  for (const member of model.members) {
    // Each resource's class holds this object, and reads it whenever it registers a resource.
    if ("plugin" in member) Object.assign(member.plugin, { version });
  }
  return createDefinition({ ...model, version }, () => ({ ...definition.schema(), version }));
}
