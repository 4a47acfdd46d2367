// Decides which members of one list stand for which of another.
import { isObject, unmark, type Value } from "@corbel/values";
import type { Descriptor } from "./descriptor.ts";
import { memberOf, memberType, type Typing } from "./typing.ts";

/** The indices, in each list, of members that may be the same as one another. */
export interface Group {
  readonly olds: number[];
  readonly news: number[];
}

/**
 * Splits two lists so that members of different groups surely differ, which spares a large set from
 * comparing every pair. It goes by the scalars that all members have, and that compare exactly.
 */
export function groupsOf(
  typing: Typing,
  element: Descriptor,
  olds: readonly Value[],
  news: readonly Value[],
): Group[] {
  const nodes = [...olds, ...news].map((member) => unmark(member).value);
  const isExact = (type: Descriptor): boolean => {
    const shape = typing.shapeOf(type);
    const loose = type.traits.equals || type.traits.writeOnly || shape.kind === "union";
    return !loose && !(shape.kind === "string" && shape.json);
  };
  const scalar = (value: Value): Value => {
    const node = unmark(value).value;
    return typeof node === "object" ? null : node;
  };
  const shape = typing.shapeOf(element);
  const shared = Object.keys(isObject(nodes[0]) ? nodes[0] : {}).filter(
    (key) =>
      isExact(memberType(shape, key)) &&
      nodes.every((node) => scalar(memberOf(node, key)) !== null),
  );
  const groups = new Map<string, Group>();
  for (const [index, node] of nodes.entries()) {
    const key = isExact(element)
      ? JSON.stringify([node, ...shared.map((name) => memberOf(node, name))].map(scalar))
      : "";
    const group = groups.get(key) ?? { olds: [], news: [] };
    groups.set(key, group);
    if (index < olds.length) group.olds.push(index);
    else group.news.push(index - olds.length);
  }
  return [...groups.values()];
}

/**
 * Pairs as many members as can be, each at most once, and gives the old index for each new one.
 * Taking the first that fits is not enough: a member with fewer fields fits more partners.
 */
export function pairUp(
  { olds, news }: Group,
  fits: (old: number, next: number) => boolean,
): Map<number, number> {
  const oldOf = new Map<number, number>();
  const newOf = new Map<number, number>();
  const free = new Set(olds);

  /** Looks for a chain of members that can each move to another partner, ending at a free one. */
  function place(start: number): void {
    const queue = [start];
    const wantedBy = new Map<number, number>();
    for (const next of queue) {
      for (const old of free) {
        if (!fits(old, next)) continue;
        free.delete(old);
        wantedBy.set(old, next);
        for (let at: number | undefined = old; at !== undefined; ) {
          const taker = wantedBy.get(at) as number;
          const given = oldOf.get(taker);
          oldOf.set(taker, at);
          newOf.set(at, taker);
          at = given;
        }
        return;
      }
      for (const [old, holder] of newOf) {
        if (wantedBy.has(old) || !fits(old, next)) continue;
        wantedBy.set(old, next);
        queue.push(holder);
      }
    }
  }

  for (const next of news) if (free.size > 0) place(next);
  return oldOf;
}

type Test = (a: number, b: number) => boolean;

/** Pairs members as `pairUp` does, and finds those left over that only repeat a paired one. */
export function pairMembers(
  groups: readonly Group[],
  { fits, sameOlds, sameNews }: { fits: Test; sameOlds: Test; sameNews: Test },
): { oldOf: Map<number, number>; repeats: { olds: Set<number>; news: Set<number> } } {
  const oldOf = new Map<number, number>();
  const repeats = { olds: new Set<number>(), news: new Set<number>() };
  for (const { olds, news } of groups) {
    const first = new Set<number>();
    for (const old of olds) if (![...first].some((other) => sameOlds(other, old))) first.add(old);
    // A repeat must not take the only partner of another member, so it waits for the second round.
    const pairs = pairUp({ olds: [...first], news }, fits);
    const rest = {
      olds: olds.filter((old) => !first.has(old)),
      news: news.filter((next) => !pairs.has(next)),
    };
    for (const [next, old] of pairUp(rest, fits)) pairs.set(next, old);
    for (const [next, old] of pairs) oldOf.set(next, old);

    const leftOver = (all: number[], paired: number[], same: Test): number[] =>
      all.filter((index) => !paired.includes(index) && paired.some((other) => same(other, index)));
    for (const old of leftOver(rest.olds, [...pairs.values()], sameOlds)) repeats.olds.add(old);
    for (const next of leftOver(rest.news, [...pairs.keys()], sameNews)) repeats.news.add(next);
  }
  return { oldOf, repeats };
}

/** Up to this many pairs, it is cheap to work out and keep a result for each. */
const FEW_PAIRS = 10_000;

/** Remembers `work` for short lists. Without that, nested sets would take exponential time. */
export function forPairs<T>(
  olds: readonly Value[],
  news: readonly Value[],
  work: (old: number, next: number) => T,
): (old: number, next: number) => T {
  if (olds.length * news.length > FEW_PAIRS) return work;
  const results = new Map<number, T>();
  return (old, next) => {
    const key = old * news.length + next;
    if (!results.has(key)) results.set(key, work(old, next));
    return results.get(key) as T;
  };
}

/** Pairs the members that differ least or, where there are too many to try, goes by their order. */
export function pairClosest(
  olds: readonly number[],
  news: readonly number[],
  distance: (old: number, next: number) => number,
): Map<number, number> {
  const count = olds.length * news.length;
  if (count <= 1 || count > FEW_PAIRS) {
    return new Map(news.slice(0, olds.length).map((next, at) => [next, olds[at] as number]));
  }
  const candidates = news
    .flatMap((next) => olds.map((old) => ({ old, next, distance: distance(old, next) })))
    .sort((a, b) => a.distance - b.distance);
  const oldOf = new Map<number, number>();
  const free = new Set(olds);
  for (const { old, next } of candidates) {
    if (!oldOf.has(next) && free.delete(old)) oldOf.set(next, old);
  }
  return oldOf;
}
