import type { Path } from "@corbel/diagnostics";
import type { Descriptor, Fields, Registry } from "@corbel/input-types";
import {
  equals,
  expandPath,
  getAt,
  getOwn,
  isArray,
  isObject,
  isSecret,
  isUnknown,
  type Properties,
  parsePropertyPath,
  setAt,
  type Unmarked,
  unmark,
  type Value,
} from "@corbel/values";
import type { Change } from "../api/resource.ts";

type Step = Path[number];

/** Every leaf that differs. Null is the same as absent, and an unknown differs from everything. */
export function findChanges(
  fields: Fields,
  olds: Properties,
  news: Properties,
  registry: Registry,
): Change[] {
  /** The types of one member or, with no step, of all. In a union there may be several. */
  function memberTypes(types: readonly Descriptor[], step?: Step): Descriptor[] {
    const found = types.flatMap(({ shape }): Descriptor | readonly Descriptor[] => {
      if (shape.kind === "array" || shape.kind === "map") return shape.element;
      if (shape.kind === "union") return memberTypes(shape.members, step);
      if (shape.kind === "ref")
        return memberTypes([registry.lookup(shape.name) ?? []].flat(), step);
      if (shape.kind !== "object") return [];
      return step === undefined
        ? Object.values(shape.fields)
        : (getOwn(shape.fields, `${step}`) ?? []);
    });
    return [...new Set(found)];
  }

  const replaces = (types: readonly Descriptor[]): boolean =>
    types.some(({ traits }) => traits.replaceOnChanges);

  /** Whether a value that comes or goes as a whole has, or may have, a replacing field in it. */
  function holdsReplacing(types: readonly Descriptor[], value: Value): boolean {
    const node = unmark(value).value;
    if (node === null) return false;
    if (isUnknown(node)) {
      const reachable = new Set(types);
      for (const type of reachable) for (const member of memberTypes([type])) reachable.add(member);
      return replaces([...reachable]);
    }
    return (
      replaces(types) ||
      stepsOf(node).some((step) => holdsReplacing(memberTypes(types, step), memberOf(node, step)))
    );
  }

  function compare(
    types: Descriptor[],
    old: Value,
    next: Value,
    path: Path,
    above: boolean,
  ): Change[] {
    const [before, after] = [unmark(old).value, unmark(next).value];
    const replace = above || replaces(types);
    if ((isArray(before) && isArray(after)) || (isObject(before) && isObject(after))) {
      const changes = [...new Set([...stepsOf(before), ...stepsOf(after)])].flatMap((step) =>
        compare(
          memberTypes(types, step),
          memberOf(before, step),
          memberOf(after, step),
          [...path, step],
          replace,
        ),
      );
      if (changes.length === 0 || !(isSecret(old) || isSecret(next))) return changes;
      // The keys within a secret are secret too.
      return [{ path, kind: "update", replace: changes.some((change) => change.replace) }];
    }
    if (!isUnknown(after) && equals(before, after, { ignoreMarks: true })) return [];
    const kind = before === null ? "add" : after === null ? "delete" : "update";
    return [
      { path, kind, replace: replace || holdsReplacing(types, old) || holdsReplacing(types, next) },
    ];
  }

  return compare(
    [{ shape: { kind: "object", name: "", fields }, traits: {} }],
    olds,
    news,
    [],
    false,
  );
}

function stepsOf(node: Unmarked): Step[] {
  if (isArray(node)) return [...node.keys()];
  return isObject(node) ? Object.keys(node) : [];
}

function memberOf(node: Unmarked, step: Step): Value {
  return (isArray(node) ? node[step as number] : getOwn(node as Properties, `${step}`)) ?? null;
}

/** The new inputs, with the old value at each path that the user ignores. */
export function ignoring(
  patterns: readonly string[],
  olds: Properties,
  news: Properties,
): Properties {
  let result = news;
  for (const pattern of patterns.map(parsePropertyPath)) {
    for (const path of [...expandPath(olds, pattern), ...expandPath(news, pattern)]) {
      const old = getAt(olds, path);
      // An old asset has only its hash, so an equal new one is the better copy.
      if (!equals(old, getAt(result, path))) result = setAt(result, path, old) ?? result;
    }
  }
  return result;
}
