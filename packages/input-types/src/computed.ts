import type { Path } from "@corbel/diagnostics";
import {
  equals,
  getAt,
  isArray,
  isObject,
  type Properties,
  type Unmarked,
  unmark,
  type Value,
  walk,
} from "@corbel/values";
import type { Descriptor, Fields } from "./descriptor.ts";
import { mergeFound } from "./merge.ts";
import { groupsOf, pairUp } from "./pairing.ts";
import type { Registry } from "./registry.ts";
import {
  mayBeFilledIn,
  memberOf,
  memberType,
  objectOf,
  type Step,
  type Typed,
  Typing,
} from "./typing.ts";

/** Which fields are filled. By default, the `computed()` ones. */
interface FillOptions {
  readonly registry?: Registry;
  /** Also, or only, the optional fields that no update can change, since a change to them replaces. */
  readonly replacing?: "also" | "only";
}

/**
 * The properties, with each `computed()` field that is left out, at any depth, set to what `fill`
 * gives for its path. It stays out where that is `undefined`.
 */
export function fillComputed(
  fields: Fields,
  properties: Properties,
  fill: (path: Path) => Value | undefined,
  { registry, replacing }: FillOptions = {},
): Properties {
  const typing = new Typing(registry);
  const above: Typed[] = [];
  return walk(properties, (node, path, descend) => {
    const parent = above[path.length - 1];
    const type = parent ? memberType(parent.shape, path.at(-1) ?? "") : objectOf(fields);
    const typed = typing.of(type, node);
    above[path.length] = typed;
    const result = descend(node);
    if (typed.shape.kind !== "object" || !isObject(result)) return result;
    const holders = above.slice(0, path.length + 1).flatMap(({ layers }) => layers);
    const isFilled = (field: Descriptor): boolean => {
      if (field.traits.computed) return replacing !== "only";
      if (!replacing || !mayBeFilledIn(field)) return false;
      return [...holders, field].some(({ traits }) => traits.replaceOnChanges);
    };
    const filled = Object.entries(typed.shape.fields)
      .filter(([key, field]) => isFilled(field) && unmark(memberOf(result, key)).value === null)
      .map(([key]) => [key, fill([...path, key])])
      .filter(([, value]) => value !== undefined);
    return filled.length > 0 ? { ...result, ...Object.fromEntries(filled) } : result;
  }) as Properties;
}

/**
 * New inputs, with what the service filled in earlier for the `computed()` fields that both they and
 * the old inputs leave out. In a list, a value follows its member, and is dropped if that changes.
 */
export function keepComputed(
  fields: Fields,
  old: { readonly inputs: Properties; readonly state: Properties },
  inputs: Properties,
  options: FillOptions = {},
): Properties {
  const inOldInputs = locator(fields, inputs, old.inputs, options.registry);
  const inState = locator(fields, inputs, old.state, options.registry);
  const earlier = (path: Path): Value | undefined => {
    const [given, stored] = [inOldInputs(path), inState(path)];
    if (given && getAt(old.inputs, given) !== undefined) return undefined;
    return stored && getAt(old.state, stored);
  };
  return fillComputed(fields, inputs, earlier, options);
}

/** Turns a path in `inputs` into that of the same thing in `other`, whose lists may have another order. */
function locator(
  fields: Fields,
  inputs: Properties,
  other: Properties,
  registry: Registry | undefined,
): (path: Path) => Path | undefined {
  const typing = new Typing(registry);
  const pairings = new Map<string, Map<number, number>>();

  function pair(element: Descriptor, olds: readonly Value[], news: readonly Value[]) {
    const fits = (old: number, next: number): boolean => {
      const [given, found] = [{ member: news[next] ?? null }, { member: olds[old] }];
      const seen = mergeFound({ member: element }, given, found, { registry, complete: true });
      return equals(seen, given, { ignoreMarks: true });
    };
    const groups = groupsOf(typing, element, olds, news);
    return new Map(groups.flatMap((group) => [...pairUp(group, fits)]));
  }

  return (path) => {
    const located: Step[] = [];
    let here = typing.of(objectOf(fields), inputs);
    let there: Unmarked = other;
    for (const step of path) {
      const type = memberType(here.shape, step);
      let partner: Step | undefined = step;
      if (isArray(here.node)) {
        const list = JSON.stringify(located);
        const pairs: Map<number, number> =
          pairings.get(list) ?? pair(type, isArray(there) ? there : [], here.node);
        pairings.set(list, pairs);
        partner = pairs.get(step as number);
      }
      if (partner === undefined) return undefined;
      located.push(partner);
      here = typing.of(type, memberOf(here.node, step));
      there = unmark(memberOf(there, partner)).value;
    }
    return located;
  };
}
