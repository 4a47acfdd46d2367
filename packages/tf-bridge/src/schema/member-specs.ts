import type { Block } from "@corbel/cty";
import type { FunctionSpec, ObjectTypeSpec, PackageSpec, ResourceSpec } from "@corbel/schema";
import type { ObjectMapping } from "@corbel/tf-values";
import type {
  BridgedDataSource,
  BridgedEphemeral,
  BridgedFunction,
  BridgedResource,
  Member,
} from "../members.ts";
import type { MemberOverride } from "../overrides/types.ts";
import { moduleOf, nameOf } from "../tokens.ts";
import {
  isRequiredInput,
  isRequiredOutput,
  namesOf,
  type Property,
  specsOf,
} from "./properties.ts";
import type { Owner, TypeTable } from "./type-table.ts";

export function configSpecs(
  { mapping }: Member,
  table: TypeTable,
): Pick<PackageSpec, "config" | "provider"> {
  const overridesPath = ["config"];
  const settings = table.properties(mapping, {
    module: "config",
    name: "",
    side: "output",
    overridesPath,
  });
  const own = table.properties(mapping, {
    module: "index",
    name: "Provider",
    side: "input",
    overridesPath,
  });
  return {
    config: { variables: specsOf(settings, "input"), defaults: namesOf(settings, isRequiredInput) },
    provider: {
      description: "Settings for the resources that name this provider among their options.",
      properties: specsOf(own, "output"),
      inputProperties: specsOf(inputsAmong(own), "input"),
      requiredInputs: namesOf(own, isRequiredInput),
    },
  };
}

export function resourceSpec(
  token: string,
  { terraformName, schema, mapping, overrides }: BridgedResource,
  table: TypeTable,
): ResourceSpec {
  const path = ["resources", terraformName, "fields"];
  const properties = table.properties(mapping, ownerOf(token, "input", path), overrides.shareTypes);
  return {
    ...documentation(schema.block, overrides),
    ...outputSpec(mapping, properties),
    inputProperties: specsOf(inputsAmong(properties), "input"),
    requiredInputs: namesOf(properties, isRequiredInput),
    stateInputs: { type: "object", properties: specsOf(properties, "output") },
    aliases: overrides.aliases?.map((type) => ({ type })),
  };
}

/** A data source, or an ephemeral resource, which differs in that its whole result is secret. */
export function dataSourceSpec(
  token: string,
  { kind, terraformName, schema, mapping, overrides }: BridgedDataSource | BridgedEphemeral,
  table: TypeTable,
): FunctionSpec {
  const isEphemeral = kind === "ephemeral";
  const path = [isEphemeral ? "ephemeralResources" : "dataSources", terraformName, "fields"];
  const properties = table.properties(
    mapping,
    ownerOf(token, "output", path),
    overrides.shareTypes,
  );
  const asSecret = (one: Property): Property => ({
    ...one,
    output: { ...one.output, secret: true },
  });
  return {
    ...documentation(schema.block, overrides),
    inputs: inputSpec(properties),
    outputs: outputSpec(mapping, isEphemeral ? properties.map(asSecret) : properties),
    // The direct form of a function gives bare values, which a program would store unencrypted.
    ...(isEphemeral && { plain: false }),
  };
}

/** `token` is that of the resource. */
export function listInputsSpec(
  token: string,
  { mapping }: Member,
  table: TypeTable,
): ObjectTypeSpec {
  const properties = table.properties(mapping, ownerOf(`${token}ListInputs`, "input", []));
  return inputSpec(properties) ?? { type: "object", properties: {} };
}

export function functionSpec(
  token: string,
  { signature, parameters, result }: BridgedFunction,
  overrides: MemberOverride | undefined,
  table: TypeTable,
): FunctionSpec {
  const inputs = inputSpec(table.properties(parameters, ownerOf(token, "input", [])));
  const owner = ownerOf(`${token}Result`, "output", []);
  const description = signature.description || signature.summary;
  const { deprecationMessage } = signature;
  return {
    ...documentation({ description, deprecationMessage }, overrides),
    inputs,
    multiArgumentInputs: inputs && parameters.fields.map(({ name }) => name),
    outputs:
      result.kind === "object"
        ? outputSpec(result, table.properties(result, owner))
        : table.typeSpec(result, owner),
  };
}

function ownerOf(token: string, side: Owner["side"], overridesPath: Owner["overridesPath"]): Owner {
  return { module: moduleOf(token), name: nameOf(token), side, overridesPath };
}

function inputsAmong(properties: readonly Property[]): Property[] {
  return properties.filter(({ field }) => field.input || field.override.ignoreInput);
}

function inputSpec(all: readonly Property[]): FunctionSpec["inputs"] {
  const inputs = inputsAmong(all);
  if (inputs.length === 0) return undefined;
  const required = namesOf(inputs, isRequiredInput);
  return { type: "object", properties: specsOf(inputs, "input"), required };
}

function outputSpec(mapping: ObjectMapping, properties: readonly Property[]): ObjectTypeSpec {
  const required = namesOf(properties, (field) => isRequiredOutput(field, mapping));
  return { type: "object", properties: specsOf(properties, "output"), required };
}

function documentation(
  own: Pick<Block, "description" | "deprecated" | "deprecationMessage">,
  overrides: MemberOverride = {},
): Pick<ResourceSpec, "description" | "deprecationMessage"> {
  const deprecation = own.deprecationMessage || (own.deprecated ? "Deprecated" : undefined);
  return {
    description: (overrides.description ?? own.description) || undefined,
    deprecationMessage: (overrides.deprecationMessage ?? deprecation) || undefined,
  };
}
