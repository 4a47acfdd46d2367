import {
  type Attribute,
  type Block,
  blockType,
  type CtyValue,
  convertValue,
  cty,
  emptyBlock,
  fromPlain,
  mapMembers,
  type NestedBlock,
  type Nesting,
  nestedType,
} from "@corbel/cty";

export const text = (flags: Partial<Attribute>): Attribute => ({
  type: { kind: "string" },
  ...flags,
});

export function block(members: Record<string, Attribute | NestedBlock>): Block {
  const entries: [string, any][] = Object.entries(members);
  return {
    attributes: new Map(entries.filter(([, member]) => "type" in member)),
    blocks: new Map(entries.filter(([, member]) => "nesting" in member)),
  };
}

export const child = (nesting: Nesting, members: Parameters<typeof block>[0]): NestedBlock => ({
  nesting,
  block: block(members),
});

export const nestedAttribute = (nested: NestedBlock, flags: Partial<Attribute>): Attribute => ({
  type: nestedType(nested),
  nested,
  ...flags,
});

/** A block's value from plain data, in which `"?"` is unknown and what is left out is null. */
export function blockValue(of: Block, data: any): CtyValue {
  const blur = (value: CtyValue): CtyValue =>
    value.kind === "string" && value.value === "?" ? cty.unknown : mapMembers(value, blur);
  const given = cty.object([...emptyBlock(of).entries, ...(blur(fromPlain(data)) as any).entries]);
  return convertValue(given, blockType(of)).value;
}
