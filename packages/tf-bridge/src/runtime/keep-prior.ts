// Puts prior values where a plan must see no change. Paths are Pulumi's, and values Terraform's.
import { type CtyValue, cty, mapMembers, stepsOf, valueAt, valuesEqual } from "@corbel/cty";
import type { Path } from "@corbel/diagnostics";
import type { DiffRequest } from "@corbel/provider/host";
import type { Field, Mapping } from "@corbel/tf-values";
import { equals, getAt, isArchive, isAsset, parseIgnoreChanges, walk } from "@corbel/values";
import { pairMembers, pathsBeneath } from "./pair-members.ts";

interface Pair {
  readonly config: CtyValue;
  readonly prior: CtyValue;
}

interface Keeping {
  /** The value to use at the end of a path. */
  choose(mapping: Mapping, pair: Pair): CtyValue;
  /** A set's members are in the provider's order, where the user's index means nothing. */
  readonly reordered?: boolean;
}

/**
 * Puts prior values into a configuration where it must not cause a change: at `ignoreChanges`, so
 * that drift there is left alone, at the paths in `also`, and for an unchanged asset whose contents
 * a refresh does not send.
 */
export function keepPrior(
  mapping: Mapping,
  { config, prior }: Pair,
  request: DiffRequest,
  also: readonly Path[] = [],
): CtyValue {
  const ignored = [...parseIgnoreChanges(request.ignoreChanges), ...also];
  const kept = keepAt(mapping, { config, prior }, ignored, { choose: asConfig });
  return keepAt(mapping, { config: kept, prior }, unchangedAssets(request), {
    choose: (found, pair) =>
      found.kind === "asset" && valuesEqual(pair.config, cty.string("")) ? pair.prior : pair.config,
  });
}

/** Undoes the changes in a legacy provider's plan that are ignored, or that hash a hash. */
export function restoreIgnored(
  mapping: Mapping,
  planned: CtyValue,
  { config, prior }: Pair,
  { ignoreChanges }: DiffRequest,
): CtyValue {
  const pair = { config: unhashed(planned, { config, prior }), prior };
  return keepAt(mapping, pair, parseIgnoreChanges(ignoreChanges), {
    choose: (_mapping, found) => found.prior,
    reordered: true,
  });
}

/** Text that is configured just as it is stored is no change. An import can leave a hash as an input. */
function unhashed(planned: CtyValue, { config, prior }: Pair): CtyValue {
  if (planned.kind === "string")
    return config.kind === "string" && valuesEqual(config, prior) ? prior : planned;
  if (planned.kind !== "object" && planned.kind !== "list") return planned;
  return mapMembers(planned, (member, step) =>
    unhashed(member, { config: valueAt(config, [step]), prior: valueAt(prior, [step]) }),
  );
}

function unchangedAssets({ inputs, oldInputs = {} }: DiffRequest): Path[] {
  const paths: Path[] = [];
  walk(inputs, (node, path, descend) => {
    const isFile = isAsset(node) || isArchive(node);
    if (isFile && equals(node, getAt(oldInputs, path), { ignoreMarks: true }))
      paths.push([...path]);
    return descend(node);
  });
  return paths;
}

/** Follows all the paths at once, since each of them may bear on which set members are partners. */
function keepAt(mapping: Mapping, pair: Pair, paths: readonly Path[], how: Keeping): CtyValue {
  const { config, prior } = pair;
  if (paths.length === 0) return config;
  if (paths.some(({ length }) => length === 0)) return how.choose(mapping, pair);
  const inner = (type: Mapping, at: string | number, beneath: readonly Path[]): CtyValue =>
    keepAt(type, { config: valueAt(config, [at]), prior: valueAt(prior, [at]) }, beneath, how);

  if (mapping.kind === "object" && prior.kind === "object") {
    return mapMembers(config, (member, key) => {
      const field = mapping.byKey.get(key as string);
      if (!field) return member;
      const beneath = pathsBeneath(paths, field.name);
      return isLeftAlone(field, member, beneath) ? member : inner(field.mapping, key, beneath);
    });
  }
  if (mapping.kind === "map" && config.kind !== "unknown") {
    const entries = [...new Set([config, prior].flatMap(stepsOf) as string[])].flatMap((key) => {
      const beneath = pathsBeneath(paths, key);
      const value = inner(mapping.element, key, beneath);
      const stays = value.kind !== "null" || (beneath.length === 0 && hasKey(config, key));
      return stays ? [[key, value] as const] : [];
    });
    // The engine leaves an empty map where it has taken out the only key.
    const isAbsent = entries.length === 0 && (config.kind === "null" || prior.kind === "null");
    return isAbsent ? cty.null : cty.map(entries);
  }
  if (!("flat" in mapping) || !("elements" in config) || !("elements" in prior)) return config;
  const isSet = mapping.kind === "set" && !mapping.flat;
  const beneath = config.elements.map((_member, index) =>
    mapping.flat ? paths : pathsBeneath(paths, isSet && how.reordered ? "*" : index),
  );
  const partners = isSet
    ? pairMembers(mapping.element, config.elements, prior.elements, beneath)
    : prior.elements;
  return mapMembers(config, (member, index) => {
    const partner = partners[index as number] ?? cty.null;
    if (partner.kind === "null") return member;
    const memberPaths = beneath[index as number] as Path[];
    return keepAt(mapping.element, { config: member, prior: partner }, memberPaths, how);
  });
}

function hasKey(map: CtyValue, key: string): boolean {
  return map.kind === "map" && map.entries.has(key);
}

/**
 * The state has no write-only values. A computed field that is not set takes its prior value, which a
 * default would otherwise override, but only as a whole: setting a part would clear the rest.
 */
function isLeftAlone(field: Field, configured: CtyValue, beneath: readonly Path[]): boolean {
  if (field.writeOnly) return true;
  if (!field.computed || configured.kind !== "null") return false;
  return !field.input || beneath.every(({ length }) => length > 0);
}

/** The prior value, without what a configuration may not set. */
function asConfig(mapping: Mapping, { prior }: Pick<Pair, "prior">): CtyValue {
  return mapMembers(prior, (member, step) => {
    if ("element" in mapping) return asConfig(mapping.element, { prior: member });
    const field = mapping.kind === "object" && mapping.byKey.get(step as string);
    if (!field) return member;
    return field.input ? asConfig(field.mapping, { prior: member }) : field.absent;
  });
}
