import {
  absentBlock,
  type Block,
  type CtyValue,
  cty,
  isWhollyKnown,
  mapMembers,
  type NestedBlock,
} from "@corbel/cty";
import type { Path } from "@corbel/diagnostics";

export function isSingle({ nesting }: NestedBlock): boolean {
  return nesting === "single" || nesting === "group";
}

/** The nested attribute or child block of that name, if it is either. */
export function nestedAt(block: Block, name: string | number): NestedBlock | undefined {
  return block.attributes.get(name as string)?.nested ?? block.blocks.get(name as string);
}

/** Whether a path leads to a write-only attribute, or into one. */
export function isWriteOnly(block: Block, [name, ...rest]: Path): boolean {
  if (name === undefined) return false;
  if (block.attributes.get(name as string)?.writeOnly) return true;
  const nested = nestedAt(block, name);
  return !!nested && isWriteOnly(nested.block, isSingle(nested) ? rest : rest.slice(1));
}

/** Replaces each object in the value of a nested attribute or child block. */
export function mapObjects(
  value: CtyValue,
  nested: NestedBlock,
  replace: (object: CtyValue) => CtyValue,
): CtyValue {
  return isSingle(nested) ? replace(value) : mapMembers(value, replace);
}

export function objectsOf(value: CtyValue, nested: NestedBlock): readonly CtyValue[] {
  if (isSingle(nested)) return [value];
  if ("elements" in value) return value.elements;
  return "entries" in value ? [...value.entries.values()] : [];
}

/** Older providers give null for a block with no items, where Terraform expects it empty. */
export function withEmptyBlocks(value: CtyValue, block: Block): CtyValue {
  if (block.blocks.size === 0) return value;
  return mapMembers(value, (member, name) => {
    const child = block.blocks.get(name as string);
    if (!child) return member;
    if (member.kind === "null") return absentBlock(child);
    return mapObjects(member, child, (object) => withEmptyBlocks(object, child.block));
  });
}

export function unknownsAsNull(value: CtyValue): CtyValue {
  if (value.kind === "unknown") return cty.null;
  return isWhollyKnown(value) ? value : mapMembers(value, unknownsAsNull);
}
