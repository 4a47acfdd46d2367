import {
  type Attribute,
  type Block,
  type CtyTypeJson,
  type NestedBlock,
  nestedType,
  type Schema,
  typeFromJson,
  typeToJson,
} from "@corbel/cty";
import type { FunctionParameter, FunctionSignature } from "@corbel/tf-client";

/** Each distinct block is written once, after those that it holds, and referred to by position. */
interface SchemaJson {
  readonly version: number;
  readonly blocks: readonly BlockJson[];
}

interface BlockJson extends Omit<Block, "attributes" | "blocks"> {
  readonly attributes: readonly (readonly [string, AttributeJson])[];
  readonly blocks: readonly (readonly [string, NestedJson])[];
}

type AttributeJson = Omit<Attribute, "type" | "nested"> & {
  readonly type: CtyTypeJson | NestedJson;
};

type NestedJson = Omit<NestedBlock, "block"> & { readonly block: number };

/** A provider's attributes recur in many of its members, as one object each. */
const written = new WeakMap<Attribute, AttributeJson>();

function plainToJson(attribute: Attribute): AttributeJson {
  let json = written.get(attribute);
  if (!json) {
    json = withType(attribute, typeToJson(attribute.type));
    written.set(attribute, json);
  }
  return json;
}

function withType(attribute: Attribute, type: AttributeJson["type"]): AttributeJson {
  const { nested: _nested, description: _description, ...flags } = attribute;
  return { ...flags, type };
}

export function schemaToJson({ version, block: root }: Schema): SchemaJson {
  const blocks: BlockJson[] = [];
  const positions = new Map<Block, number>();
  const nestedToJson = (nested: NestedBlock): NestedJson => ({
    ...nested,
    block: add(nested.block),
  });
  const attributeToJson = (attribute: Attribute): AttributeJson =>
    attribute.nested ? withType(attribute, nestedToJson(attribute.nested)) : plainToJson(attribute);
  function add(block: Block): number {
    const known = positions.get(block);
    if (known !== undefined) return known;
    const json = {
      ...block,
      description: undefined,
      attributes: Array.from(
        block.attributes,
        ([key, one]) => [key, attributeToJson(one)] as const,
      ),
      blocks: Array.from(block.blocks, ([key, one]) => [key, nestedToJson(one)] as const),
    };
    positions.set(block, blocks.length);
    return blocks.push(json) - 1;
  }
  add(root);
  return { version, blocks };
}

export function schemaFromJson({ version, blocks: stored }: SchemaJson): Schema {
  const blocks: Block[] = [];
  const readNested = (json: NestedJson): NestedBlock => ({
    ...json,
    block: blocks[json.block] as Block,
  });
  const readAttribute = ({ type, ...rest }: AttributeJson): Attribute => {
    if (typeof type === "string" || !("block" in type))
      return { type: typeFromJson(type), ...rest };
    const nested = readNested(type);
    return { type: nestedType(nested), nested, ...rest };
  };
  for (const json of stored) {
    blocks.push({
      ...json,
      attributes: new Map(json.attributes.map(([key, one]) => [key, readAttribute(one)])),
      blocks: new Map(json.blocks.map(([key, one]) => [key, readNested(one)])),
    });
  }
  return { version, block: blocks.at(-1) as Block };
}

type ParameterJson = Omit<FunctionParameter, "type"> & { readonly type: CtyTypeJson };

interface SignatureJson {
  readonly parameters: readonly ParameterJson[];
  readonly variadic: ParameterJson | undefined;
  readonly result: CtyTypeJson;
}

export function signatureToJson({
  parameters,
  variadic,
  result,
}: FunctionSignature): SignatureJson {
  const write = (one: FunctionParameter): ParameterJson => ({ ...one, type: typeToJson(one.type) });
  return {
    parameters: parameters.map(write),
    variadic: variadic && write(variadic),
    result: typeToJson(result),
  };
}

export function signatureFromJson({
  parameters,
  variadic,
  result,
}: SignatureJson): FunctionSignature {
  const read = (one: ParameterJson): FunctionParameter => ({
    ...one,
    type: typeFromJson(one.type),
  });
  return {
    parameters: parameters.map(read),
    variadic: variadic && read(variadic),
    result: typeFromJson(result),
  };
}
