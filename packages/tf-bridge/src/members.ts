import type { Attribute, Block, Schema } from "@corbel/cty";
import type { FunctionSignature } from "@corbel/tf-client";
import {
  camelCase,
  type FieldOverride,
  type FieldOverrides,
  type Mapping,
  mapBlock,
  mapType,
  type ObjectMapping,
} from "@corbel/tf-values";
import { overridesOf, settingsOf } from "./overrides/rules.ts";
import type { DataSourceOverride, Overrides, ResourceOverride } from "./overrides/types.ts";
import { withoutPrefix } from "./tokens.ts";

/** What the names of members are made from. */
export interface Identity {
  /** The Pulumi package's name. */
  readonly name: string;
  /** The first word of Terraform's names. */
  readonly prefix: string;
  /** The provider's address, such as `registry.terraform.io/hashicorp/random`, if it is known. */
  readonly address?: string | undefined;
}

export interface Member {
  readonly terraformName: string;
  readonly schema: Schema;
  readonly mapping: ObjectMapping;
}

export interface BridgedResource extends Member {
  readonly kind: "resource";
  /** The Terraform attribute that gives the Pulumi ID, if one can. */
  readonly idKey: string | undefined;
  /** A provider checks this before it moves a state from another of its types. */
  readonly providerAddress: string;
  readonly overrides: ResourceOverride;
}

export interface BridgedDataSource extends Member {
  readonly kind: "dataSource";
  readonly overrides: DataSourceOverride;
}

export interface BridgedEphemeral extends Omit<BridgedDataSource, "kind"> {
  readonly kind: "ephemeral";
}

export interface BridgedFunction {
  readonly kind: "function";
  readonly terraformName: string;
  readonly signature: FunctionSignature;
  /** In positional order. A variadic parameter comes last, as a list. */
  readonly parameters: ObjectMapping;
  readonly result: Mapping;
}

export function bridgeConfig(schema: Schema, identity: Identity, overrides: Overrides): Member {
  const { block } = schema;
  const implied = has(block, "version") && {
    version: { name: freeName(block, [`${snakeName(identity)}_version`]) },
  };
  const mapping = mapBlock(block, merge(implied || {}, settingsOf(block, overrides)));
  return { terraformName: identity.prefix, schema, mapping };
}

export function bridgeResource(
  terraformName: string,
  schema: Schema,
  identity: Identity,
  overrides: Overrides,
): BridgedResource {
  const { block } = schema;
  const own = overridesOf(terraformName, overrides.resources, block, overrides);
  const implied: Record<string, FieldOverride> = {};
  const provider = snakeName(identity);
  if (has(block, "urn")) implied.urn = { name: freeName(block, [`${provider}_urn`]) };
  if (isPulumiId(block.attributes.get("id"), own.fields?.id)) {
    implied.id = { omit: true };
  } else if (has(block, "id")) {
    const rest = withoutPrefix(terraformName, identity.prefix);
    const stems = [rest, `${provider}_${rest}`, "resource", provider];
    implied.id = {
      name: freeName(
        block,
        stems.map((stem) => `${stem}_id`),
      ),
    };
  }
  const { autoName = true } = overrides;
  if (autoName && takesAutoName(block.attributes.get("name"), own.fields?.name)) {
    implied.name = { default: { autoName } };
  }

  const mapping = mapBlock(block, merge(implied, own.fields));
  const id = mapping.byKey.get(typeof own.id === "string" ? own.id : "id");
  const idKey = id?.mapping.kind === "primitive" && !id.secret ? id.key : undefined;
  // As in Terraform, a provider that names no address is HashiCorp's.
  const providerAddress = identity.address ?? `registry.terraform.io/hashicorp/${identity.prefix}`;
  return {
    kind: "resource",
    terraformName,
    schema,
    mapping,
    idKey,
    providerAddress,
    overrides: own,
  };
}

export function bridgeDataSource(
  terraformName: string,
  schema: Schema,
  overrides: Overrides,
): BridgedDataSource {
  const own = overridesOf(terraformName, overrides.dataSources, schema.block, overrides);
  const mapping = mapBlock(schema.block, own.fields);
  return { kind: "dataSource", terraformName, schema, mapping, overrides: own };
}

export function bridgeEphemeral(
  terraformName: string,
  schema: Schema,
  overrides: Overrides,
): BridgedEphemeral {
  const own = overridesOf(terraformName, overrides.ephemeralResources, schema.block, overrides);
  const mapping = mapBlock(schema.block, own.fields);
  return { kind: "ephemeral", terraformName, schema, mapping, overrides: own };
}

/** The query by which a type of resource is listed. */
export function bridgeListQuery(terraformName: string, schema: Schema): Member {
  return { terraformName, schema, mapping: mapBlock(schema.block) };
}

export function bridgeFunction(
  terraformName: string,
  signature: FunctionSignature,
): BridgedFunction {
  const { parameters, variadic } = signature;
  const attributes = new Map<string, Attribute>();
  // SDKs cannot put a required argument after an optional one.
  const lastRequired = parameters.findLastIndex(({ allowsNull }) => !allowsNull);
  [...parameters, ...(variadic ? [variadic] : [])].forEach((parameter, index) => {
    const base = camelCase(parameter.name) || `arg${index + 1}`;
    let name = base;
    for (let count = 2; attributes.has(name); count++) name = base + count;
    attributes.set(name, {
      type: index < parameters.length ? parameter.type : { kind: "list", element: parameter.type },
      required: !parameter.allowsNull && index < parameters.length,
      optional: true,
      description: parameter.description,
    });
  });
  const fields = [...attributes.keys()].map(
    (name, index) => [name, { name, optional: index > lastRequired }] as const,
  );
  return {
    kind: "function",
    terraformName,
    signature,
    parameters: mapBlock({ attributes, blocks: new Map() }, Object.fromEntries(fields)),
    result: mapType(signature.result),
  };
}

/** A string that the provider alone chooses is the Pulumi ID, and no property. */
function isPulumiId(id: Attribute | undefined, override: FieldOverride = {}): boolean {
  if (!id?.computed || id.optional || override.name || (override.secret ?? id.sensitive)) {
    return false;
  }
  return id.type.kind === "string" || override.type === "string";
}

function takesAutoName(name: Attribute | undefined, override: FieldOverride = {}): boolean {
  const { omit, computedOnly, asset, type = "string" } = override;
  const isInput = Boolean(name?.required || name?.optional) && !omit && !computedOnly;
  return isInput && name?.type.kind === "string" && type === "string" && !asset;
}

function has(block: Block, key: string): boolean {
  return block.attributes.has(key) || block.blocks.has(key);
}

function snakeName({ name }: Identity): string {
  return name.replaceAll("-", "_");
}

function freeName(block: Block, candidates: readonly string[]): string {
  const free = candidates.find((key) => !has(block, key) && !/^\d/.test(key));
  return free ? camelCase(free) : freeName(block, [`terraform_${candidates.at(-1)}`]);
}

function merge(implied: FieldOverrides, given: FieldOverrides = {}): FieldOverrides {
  const both = Object.entries(implied).map(([key, override]) => [
    key,
    { ...override, ...given[key] },
  ]);
  return { ...given, ...Object.fromEntries(both) };
}
