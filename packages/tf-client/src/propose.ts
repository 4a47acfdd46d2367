import {
  type Block,
  type CtyValue,
  cty,
  emptyBlock,
  isWhollyKnown,
  mapMembers,
  matchElements,
  type NestedBlock,
  valueAt,
} from "@corbel/cty";
import { isSingle, mapObjects, nestedAt, objectsOf } from "./blocks.ts";

/**
 * What Terraform proposes to a provider: the configuration, with the prior values of the computed
 * attributes that it leaves null.
 */
export function proposeState(block: Block, prior: CtyValue, config: CtyValue): CtyValue {
  return proposeObject(block, prior.kind === "null" ? emptyBlock(block) : prior, config);
}

function proposeObject(block: Block, prior: CtyValue, config: CtyValue): CtyValue {
  return mapMembers(config, (configured, name) => {
    const before = valueAt(prior, [name]);
    const attribute = block.attributes.get(name as string);
    const nested = nestedAt(block, name);
    if (attribute?.writeOnly) return cty.null;
    if (attribute?.computed && configured.kind === "null") {
      return attribute.optional && nested && wasConfigured(nested, before) ? configured : before;
    }
    return nested ? proposeNested(nested, before, configured) : configured;
  });
}

function proposeNested(nested: NestedBlock, prior: CtyValue, config: CtyValue): CtyValue {
  const { block } = nested;
  if (isSingle(nested)) return proposeObject(block, prior, config);
  if (config.kind !== "set" || prior.kind !== "set") {
    return mapMembers(config, (object, step) =>
      proposeObject(block, valueAt(prior, [step]), object),
    );
  }
  // Null matches no object, and so keeps an element with unknowns from taking a partner.
  const patterns = config.elements.map((object) =>
    isWhollyKnown(object) ? withComputedUnknown(block, object) : cty.null,
  );
  const partners = matchElements(patterns, prior.elements);
  return mapMembers(config, (object, index) =>
    proposeObject(block, prior.elements[partners[index as number] ?? -1] ?? cty.null, object),
  );
}

/** Opens up the places where a prior element may differ. Nothing may differ in an inner set. */
function withComputedUnknown(block: Block, object: CtyValue): CtyValue {
  return mapMembers(object, (member, name) => {
    if (member.kind === "null") {
      return block.attributes.get(name as string)?.computed ? cty.unknown : member;
    }
    const nested = nestedAt(block, name);
    if (!nested || nested.nesting === "set") return member;
    return mapObjects(member, nested, (inner) => withComputedUnknown(nested.block, inner));
  });
}

/** Whether a nested attribute holds something that only a configuration could have put there. */
function wasConfigured(nested: NestedBlock, prior: CtyValue): boolean {
  return objectsOf(prior, nested).some((object) =>
    [...nested.block.attributes].some(([name, attribute]) => {
      const member = valueAt(object, [name]);
      if (member.kind === "null") return false;
      return !attribute.computed || (!!attribute.nested && wasConfigured(attribute.nested, member));
    }),
  );
}
