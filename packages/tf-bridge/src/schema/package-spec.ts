import type { Schema } from "@corbel/cty";
import type { Diagnostic } from "@corbel/diagnostics";
import type { FunctionSpec, LanguageSpec, PackageSpec, ResourceSpec } from "@corbel/schema";
import type { FunctionSignature, ProviderSchemas } from "@corbel/tf-client";
import { getOwn } from "@corbel/values";
import {
  bridgeConfig,
  bridgeDataSource,
  bridgeFunction,
  bridgeResource,
  type Identity,
  RESERVED_SETTINGS,
} from "../members.ts";
import { checkFields, checkResource } from "../overrides/check.ts";
import { METADATA } from "../overrides/json-schema.ts";
import type { Overrides } from "../overrides/types.ts";
import type { Tokens } from "../tokens.ts";
import { configSpecs, dataSourceSpec, functionSpec, resourceSpec } from "./member-specs.ts";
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
  }
  const functions: Record<string, FunctionSpec> = {};
  for (const [key, token] of tokens.dataSources) {
    const source = bridgeDataSource(key, schemas.dataSources.get(key) as Schema, overrides);
    const own = getOwn(overrides.dataSources ?? {}, key);
    const at = ["dataSources", key, "fields"];
    diagnostics.push(...checkFields(source.mapping, own?.fields, at, context));
    functions[token] = dataSourceSpec(token, source, own, table);
  }
  for (const [key, token] of tokens.functions) {
    const bridged = bridgeFunction(key, schemas.functions.get(key) as FunctionSignature);
    functions[token] = functionSpec(token, bridged, getOwn(overrides.functions ?? {}, key), table);
  }
  diagnostics.push(...table.diagnostics);

  return {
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
  };
}

function languageSpec(given: LanguageSpec = {}): LanguageSpec {
  const merged = Object.entries(LANGUAGE).map(([language, options]) => [
    language,
    Object.assign({}, options, given[language]),
  ]);
  return { ...given, ...Object.fromEntries(merged) };
}
