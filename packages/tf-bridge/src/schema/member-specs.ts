import type { Block } from "@corbel/cty";
import type { FunctionSpec, ObjectTypeSpec, PackageSpec, ResourceSpec } from "@corbel/schema";
import type { ObjectMapping } from "@corbel/tf-values";
import type { BridgedDataSource, BridgedFunction, BridgedResource, Member } from "../members.ts";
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
  const properties = table.properties(mapping, ownerOf(token, "input", path));
  return {
    ...documentation(schema.block, overrides),
    ...outputSpec(mapping, properties),
    inputProperties: specsOf(inputsAmong(properties), "input"),
    requiredInputs: namesOf(properties, isRequiredInput),
    stateInputs: { type: "object", properties: specsOf(properties, "output") },
    aliases: overrides.aliases?.map((type) => ({ type })),
  };
}

export function dataSourceSpec(
  token: string,
  { terraformName, schema, mapping }: BridgedDataSource,
  overrides: MemberOverride | undefined,
  table: TypeTable,
): FunctionSpec {
  const path = ["dataSources", terraformName, "fields"];
  const properties = table.properties(mapping, ownerOf(token, "output", path));
  return {
    ...documentation(schema.block, overrides),
    inputs: inputSpec(properties),
    outputs: outputSpec(mapping, properties),
  };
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
  return properties.filter(({ field }) => field.input);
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
