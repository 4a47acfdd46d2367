import { type CtyValue, cty, mapMembers, stepsOf, valueAt, valuesEqual } from "@corbel/cty";
import type { Path } from "@corbel/diagnostics";
import type { DiffRequest } from "@corbel/provider/host";
import type { Mapping } from "@corbel/tf-values";
import { equals, getAt, isArchive, isAsset, parsePropertyPath, walk } from "@corbel/values";

interface Pair {
  readonly config: CtyValue;
  readonly prior: CtyValue;
}

/**
 * Puts prior values into a configuration where it must not cause a change: at `ignoreChanges`, so
 * that drift there is left alone, and for an unchanged asset whose contents a refresh does not send.
 */
export function keepPrior(
  mapping: Mapping,
  { config, prior }: Pair,
  request: DiffRequest,
): CtyValue {
  let kept = config;
  for (const pattern of request.ignoreChanges) {
    kept = keepAt(mapping, { config: kept, prior }, parsePropertyPath(pattern), asConfig);
  }
  for (const path of unchangedAssets(request)) {
    kept = keepAt(mapping, { config: kept, prior }, path, (found, pair) =>
      found.kind === "asset" && valuesEqual(pair.config, cty.string("")) ? pair.prior : pair.config,
    );
  }
  return kept;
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

/** Follows a Pulumi path, with its wildcards, through Terraform values. */
function keepAt(
  mapping: Mapping,
  pair: Pair,
  path: Path,
  choose: (mapping: Mapping, pair: Pair) => CtyValue,
): CtyValue {
  const [step, ...rest] = path;
  if (step === undefined) return choose(mapping, pair);
  const { config, prior } = pair;
  const inner = (type: Mapping, at: string | number, remaining: Path): CtyValue =>
    keepAt(type, { config: valueAt(config, [at]), prior: valueAt(prior, [at]) }, remaining, choose);
  const wanted = (name: string | number): boolean => step === "*" || step === name;

  if (mapping.kind === "object" && prior.kind === "object") {
    return mapMembers(config, (member, key) => {
      const field = mapping.byKey.get(key as string);
      const takesPrior = field && wanted(field.name) && !isLeftAlone(field, member);
      return takesPrior ? inner(field.mapping, key, rest) : member;
    });
  }
  if (mapping.kind === "map" && config.kind !== "unknown") {
    const keys = [config, prior].flatMap(stepsOf) as string[];
    const entries = [...new Set(keys)]
      .map(
        (key) =>
          [key, wanted(key) ? inner(mapping.element, key, rest) : valueAt(config, [key])] as const,
      )
      .filter(([key, value]) => value.kind !== "null" || (!wanted(key) && hasKey(config, key)));
    return entries.length === 0 && config.kind === "null" ? config : cty.map(entries);
  }
  // A set's members have no index in the state. The engine has already kept their old inputs.
  if (!("flat" in mapping) || (mapping.kind === "set" && !mapping.flat)) return config;
  return mapMembers(config, (member, index) => {
    if (valueAt(prior, [index]).kind === "null") return member;
    if (mapping.flat) return inner(mapping.element, index, path);
    return wanted(index) ? inner(mapping.element, index, rest) : member;
  });
}

function hasKey(map: CtyValue, key: string): boolean {
  return map.kind === "map" && map.entries.has(key);
}

/** The state has no write-only values, and a computed field that is not set keeps its own. */
function isLeftAlone(
  field: { computed: boolean; writeOnly: boolean },
  configured: CtyValue,
): boolean {
  return field.writeOnly || (field.computed && configured.kind === "null");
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
