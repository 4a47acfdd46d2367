import type { Path } from "@corbel/diagnostics";
import {
  isArray,
  isObject,
  isSecret,
  isUnknown,
  type Properties,
  type Value,
} from "@corbel/values";
import type { Descriptor, Fields } from "./descriptor.ts";
import { forPairs, groupsOf, pairUp } from "./pairing.ts";
import type { Registry } from "./registry.ts";
import { beneath, memberOf, memberType, objectOf, stepsOf, type Typed, Typing } from "./typing.ts";

/** One difference between the old inputs and the new. */
export interface Change {
  readonly path: Path;
  readonly kind: "add" | "update" | "delete";
  readonly replace: boolean;
}

/**
 * Every leaf that differs, as the fields' types compare. Outside a list null is the same as absent,
 * and an unknown differs from everything. A set's new member has its new index, and a removed one its
 * old index. A change inside a secret is reported at the secret, whose keys are secret too.
 */
export function findChanges(
  fields: Fields,
  olds: Properties,
  news: Properties,
  options: {
    readonly registry?: Registry;
    /** For `olds` whose unknowns were copied from `news`, and so are the same values. */
    readonly unknownsMatch?: boolean;
  } = {},
): Change[] {
  const type = objectOf(fields);
  const typing = new Typing(options.registry, options.unknownsMatch);
  return compare(typing, [type, olds], [type, news], []);
}

/** Each side has its own type, since they may be different members of a union. */
type Side = readonly [type: Descriptor, value: Value];

const isReplacing = ({ traits }: Descriptor): boolean => traits.replaceOnChanges === true;

const anyReplaces = (changes: readonly Change[]): boolean => changes.some(({ replace }) => replace);

/** The changes at and beneath `path`, leaving aside what the types above it demand. */
export function compare(typing: Typing, old: Side, next: Side, path: Path): Change[] {
  const [before, after] = [typing.of(...old), typing.of(...next)];
  const replace = [...before.layers, ...after.layers].some(isReplacing);
  const changes = compareMembers(typing, before, after, path);
  if (changes ? changes.length === 0 : typing.sameLeaf(before, after.node)) return [];
  if (typing.declaredSame(before, after.node)) return [];
  if (!changes) {
    const kind = before.node === null ? "add" : after.node === null ? "delete" : "update";
    const inside = holdsReplacing(typing, old) || holdsReplacing(typing, next);
    return [{ path, kind, replace: replace || inside }];
  }
  if (isSecret(old[1]) || isSecret(next[1])) {
    return [{ path, kind: "update", replace: replace || anyReplaces(changes) }];
  }
  return replace ? changes.map((change) => ({ ...change, replace })) : changes;
}

/** `undefined` unless both are lists or both are objects. */
function compareMembers(
  typing: Typing,
  before: Typed,
  after: Typed,
  path: Path,
): Change[] | undefined {
  if (isArray(before.node) && isArray(after.node)) {
    if (after.shape.kind === "array" && after.shape.unordered) {
      return compareSets(typing, after.shape.element, before.node, after.node, path);
    }
  } else if (!isObject(before.node) || !isObject(after.node)) {
    return undefined;
  }
  const [olds, news] = [stepsOf(before.node), stepsOf(after.node)];
  return [...new Set([...olds, ...news])].flatMap((step): Change[] => {
    const changes = compare(
      typing,
      [memberType(before.shape, step), memberOf(before.node, step)],
      [memberType(after.shape, step), memberOf(after.node, step)],
      beneath(path, step),
    );
    const isShared = typeof step === "string" || (step < olds.length && step < news.length);
    if (isShared || changes.length > 0) return changes;
    // A null in a list still takes a place.
    return [{ path: [...path, step], kind: step < news.length ? "add" : "delete", replace: false }];
  });
}

function compareSets(
  typing: Typing,
  element: Descriptor,
  olds: readonly Value[],
  news: readonly Value[],
  path: Path,
): Change[] {
  const oldAt = (index: number): Side => [element, olds[index] ?? null];
  const newAt = (index: number): Side => [element, news[index] ?? null];
  const between = forPairs(olds, news, (old, next) =>
    compare(typing, oldAt(old), newAt(next), beneath(path, next)),
  );
  const same = (old: number, next: number): boolean => between(old, next).length === 0;

  const removed = new Set(olds.keys());
  const added = new Set(news.keys());
  for (const group of groupsOf(typing, element, olds, news)) {
    for (const [next, old] of pairUp(group, same)) {
      removed.delete(old);
      added.delete(next);
    }
    // What is left over may only repeat another member.
    for (const old of group.olds) {
      if (removed.has(old) && group.news.some((next) => same(old, next))) removed.delete(old);
    }
    for (const next of group.news) {
      if (added.has(next) && group.olds.some((old) => same(old, next))) added.delete(next);
    }
  }

  // A member that moved and was edited replaces the resource only if the edit itself does.
  const risky = {
    olds: [...removed].filter((index) => holdsReplacing(typing, oldAt(index))),
    news: [...added].filter((index) => holdsReplacing(typing, newAt(index))),
  };
  const edited = pairUp(risky, (old, next) => !anyReplaces(between(old, next)));
  const editedOlds = new Set(edited.values());
  const replacing = new Set([
    ...risky.olds.filter((index) => !editedOlds.has(index)),
    ...risky.news.filter((index) => !edited.has(index)),
  ]);

  return [...new Set([...removed, ...added])]
    .sort((a, b) => a - b)
    .flatMap((index): Change[] => {
      const replace = replacing.has(index);
      // A diff holds one change for each path.
      if (removed.has(index) && added.has(index)) {
        return between(index, index).map((change) => ({ ...change, replace }));
      }
      return [{ path: [...path, index], kind: added.has(index) ? "add" : "delete", replace }];
    });
}

/** Whether a value that comes or goes as a whole has, or may have, a replacing field in it. */
function holdsReplacing(typing: Typing, [type, value]: Side): boolean {
  const { node, shape, layers } = typing.of(type, value);
  if (node === null) return false;
  if (isUnknown(node) || shape.kind === "union") return typing.reaches(type, isReplacing);
  return (
    layers.some(isReplacing) ||
    stepsOf(node).some((step) =>
      holdsReplacing(typing, [memberType(shape, step), memberOf(node, step)]),
    )
  );
}
