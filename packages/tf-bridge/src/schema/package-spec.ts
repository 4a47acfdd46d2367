import type { Schema } from "@corbel/cty";
import type { Diagnostic } from "@corbel/diagnostics";
import type { FunctionSpec, LanguageSpec, PackageSpec, ResourceSpec } from "@corbel/schema";
import type { FunctionSignature, ProviderSchemas } from "@corbel/tf-client";
import { RESERVED_SETTINGS } from "@corbel/values";
import {
  bridgeConfig,
  bridgeDataSource,
  bridgeEphemeral,
  bridgeFunction,
  bridgeListQuery,
  bridgeResource,
  type Identity,
} from "../members.ts";
import { checkFields, checkResource } from "../overrides/check.ts";
import { METADATA } from "../overrides/json-schema.ts";
import { overridesOf } from "../overrides/rules.ts";
import type { Overrides } from "../overrides/types.ts";
import { nameOf, type Tokens } from "../tokens.ts";
import { withConfigMethod } from "./config-method.ts";
import {
  configSpecs,
  dataSourceSpec,
  functionSpec,
  listInputsSpec,
  resourceSpec,
} from "./member-specs.ts";
import { TypeTable } from "./type-table.ts";

/** These give SDKs the public names of every other bridged package. */
const LANGUAGE: LanguageSpec = {
  go: { generateExtraInputTypes: true, respectSchemaVersion: true },
  nodejs: {
    compatibility: "tfbridge20",
    disableUnionOutputTypes: true,
    respectSchemaVersion: true,
  },
  python: { compatibility: "tfbridge20", pyproject: { enabled: true }, respectSchemaVersion: true },
};

/** Maps every bridged member, and reports the overrides that do not suit it. */
export function packageSpec(
  about: Identity & { readonly version: string },
  schemas: ProviderSchemas,
  tokens: Tokens,
  overrides: Overrides,
  diagnostics: Diagnostic[],
): PackageSpec {
  const { name, version } = about;
  const table = new TypeTable(name);
  const config = bridgeConfig(schemas.config, about, overrides);
  const context = { name, config: config.mapping };
  diagnostics.push(
    ...checkFields(config.mapping, overrides.config, ["config"], context, RESERVED_SETTINGS),
  );
  const settings = configSpecs(config, table);

  const resources: Record<string, ResourceSpec> = {};
  for (const [key, token] of tokens.resources) {
    const resource = bridgeResource(key, schemas.resources.get(key) as Schema, about, overrides);
    diagnostics.push(...checkResource(resource, context));
    resources[token] = resourceSpec(token, resource, table);
    for (const former of resource.overrides.deprecatedTokens ?? []) {
      const deprecationMessage = `Use ${nameOf(token)} in its place.`;
      resources[former] = {
        ...resourceSpec(former, resource, table),
        aliases: undefined,
        deprecationMessage,
      };
    }
  }
  const functions: Record<string, FunctionSpec> = {};
  for (const [key, token] of tokens.dataSources) {
    const source = bridgeDataSource(key, schemas.dataSources.get(key) as Schema, overrides);
    const at = ["dataSources", key, "fields"];
    diagnostics.push(...checkFields(source.mapping, source.overrides.fields, at, context));
    functions[token] = dataSourceSpec(token, source, table);
  }
  for (const [key, token] of tokens.functions) {
    const bridged = bridgeFunction(key, schemas.functions.get(key) as FunctionSignature);
    functions[token] = functionSpec(token, bridged, overridesOf(key, overrides.functions), table);
  }
  // Types are named in order. These two come last, so that they change no other member's names.
  for (const [key, token] of tokens.ephemeralResources) {
    const member = bridgeEphemeral(key, schemas.ephemeralResources?.get(key) as Schema, overrides);
    const at = ["ephemeralResources", key, "fields"];
    diagnostics.push(...checkFields(member.mapping, member.overrides.fields, at, context));
    functions[token] = dataSourceSpec(token, member, table);
  }
  for (const [key, token] of tokens.resources) {
    const query = schemas.listResources?.get(key);
    if (!query) continue;
    const listInputs = listInputsSpec(token, bridgeListQuery(key, query), table);
    resources[token] = { ...resources[token], listInputs };
  }
  diagnostics.push(...table.diagnostics);

  return withConfigMethod({
    name,
    version,
    description: `A Pulumi package for the Terraform provider ${about.prefix}.`,
    ...Object.fromEntries(
      Object.entries(overrides).filter(([key]) => Object.hasOwn(METADATA, key)),
    ),
    meta: { moduleFormat: "(.*)(?:/[^/]*)" },
    language: languageSpec(overrides.language),
    ...settings,
    resources,
    functions,
    types: table.types,
  });
}

function languageSpec(given: LanguageSpec = {}): LanguageSpec {
  const merged = Object.entries(LANGUAGE).map(([language, options]) => [
    language,
    Object.assign({}, options, given[language]),
  ]);
  return { ...given, ...Object.fromEntries(merged) };
}
