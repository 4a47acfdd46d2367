import { type CtyObjectType, type CtyType, containsDynamic } from "./type.ts";
import { type CtyMapping, type CtyValue, cty } from "./value.ts";

/** The schema of a provider's configuration, a resource or a data source. */
export interface Schema {
  readonly version: number;
  readonly block: Block;
}

/** Blocks are plain data with Maps and Sets, so `v8.serialize` and `structuredClone` keep them. */
export interface Block {
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly blocks: ReadonlyMap<string, NestedBlock>;
  readonly description?: string;
  readonly deprecated?: boolean;
  readonly deprecationMessage?: string;
}

/** The schema of one attribute of a block, as the provider declares it. */
export interface Attribute {
  /** For a nested attribute, this is the type that `nested` implies. */
  readonly type: CtyType;
  /** Protocol 6 only. Its block has attributes and no blocks. */
  readonly nested?: NestedBlock;
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly sensitive?: boolean;
  readonly writeOnly?: boolean;
  readonly description?: string;
  readonly deprecated?: boolean;
  readonly deprecationMessage?: string;
}

/** A `group` is like a `single` that is never null. */
export type Nesting = "single" | "group" | "list" | "set" | "map";

/** A block inside another, with how it repeats and how often it may. */
export interface NestedBlock {
  readonly nesting: Nesting;
  readonly block: Block;
  readonly minItems?: number;
  /** Absent or 0 when there is no limit. */
  readonly maxItems?: number;
}

const blockTypes = new WeakMap<Block, CtyObjectType>();

/** The type of a block's values: an object of its attributes and child blocks. */
export function blockType(block: Block): CtyObjectType {
  let type = blockTypes.get(block);
  if (!type) {
    const attributes = new Map<string, CtyType>();
    for (const [name, attribute] of block.attributes) attributes.set(name, attribute.type);
    for (const [name, child] of block.blocks) attributes.set(name, childBlockType(child));
    type = { kind: "object", attributes };
    blockTypes.set(block, type);
  }
  return type;
}

/** The type of a nested attribute or child block: its object, or a collection of them. */
export function nestedType({ nesting, block }: NestedBlock): CtyType {
  const element = blockType(block);
  return nesting === "single" || nesting === "group" ? element : { kind: nesting, element };
}

function childBlockType(child: NestedBlock): CtyType {
  const type = nestedType(child);
  const dynamic = (type.kind === "list" || type.kind === "map") && containsDynamic(type);
  return dynamic ? { ...type, encodedAsDynamic: true } : type;
}

/** The value of a block in which nothing is set. */
export function emptyBlock(block: Block): CtyMapping {
  return cty.object([
    ...Array.from(block.attributes.keys(), (name) => [name, cty.null] as const),
    ...Array.from(block.blocks, ([name, child]) => [name, absentBlock(child)] as const),
  ]);
}

/** The value of a child block that is not given. An attribute that is not given is null. */
export function absentBlock({ nesting, block }: NestedBlock): CtyValue {
  if (nesting === "single") return cty.null;
  return nesting === "group" ? emptyBlock(block) : cty[nesting]([]);
}
