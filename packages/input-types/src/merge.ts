import type { Path } from "@corbel/diagnostics";
import {
  getOwn,
  isArray,
  isObject,
  mark,
  type Properties,
  removeMarks,
  restoreMarks,
  setOwn,
  type Unmarked,
  unmark,
  type Value,
} from "@corbel/values";
import { compare } from "./changes.ts";
import type { Descriptor, Fields } from "./descriptor.ts";
import type { Concrete } from "./kinds.ts";
import { forPairs, groupsOf, pairClosest, pairMembers } from "./pairing.ts";
import type { Registry } from "./registry.ts";
import {
  beneath,
  mayBeFilledIn,
  memberOf,
  memberType,
  objectOf,
  stepsOf,
  type Typed,
  Typing,
} from "./typing.ts";

/** How `mergeFound` treats a field that only one side has. */
export interface MergeOptions {
  readonly registry?: Registry;
  /**
   * Takes a found value for an optional field that is not stored, as a resource's outputs should.
   * By default it is left out, as its inputs should, since what the user never set cannot drift.
   */
  readonly fill?: boolean;
  /** What was found is all there is, so a field that it lacks is absent, write-only or not. */
  readonly complete?: boolean;
  /**
   * Whether a field that was not found stays as stored. By default every one does. One that holds
   * only write-only values stays whatever this says.
   */
  readonly keepsMissing?: (field: Descriptor) => boolean;
}

/**
 * What a service reports, laid over what is stored, so that only real drift makes a difference. At
 * any depth, a value that compares the same keeps its stored spelling, and a field that is left out
 * or is write-only stays as stored. A field given as `undefined` or null is removed. Secrets stay
 * secret. With nothing stored, as in an import, it gives all that was found but write-only fields.
 */
export function mergeFound(
  fields: Fields,
  stored: Properties | undefined,
  found: object,
  options: MergeOptions = {},
): Properties {
  const merger = new Merger(new Typing(options.registry), options);
  const bare = removeMarks(found as Properties);
  const merged = merger.merge(objectOf(fields), stored ?? null, bare.value, []) as Properties;
  return restoreMarks(merged, [...bare.marks, ...removeMarks(stored ?? {}).marks]);
}

class Merger {
  /** Tells whether a found member of a list is a stored one, whatever the service has filled in. */
  readonly #matcher: Merger;

  constructor(
    private readonly typing: Typing,
    private readonly options: MergeOptions,
  ) {
    this.#matcher = options.fill ? new Merger(typing, { ...options, fill: false }) : this;
  }

  /** Gives `stored` itself when nothing differs. `found` has no marks. */
  merge(type: Descriptor, stored: Value, found: Value, path: Path): Value {
    const old = this.typing.of(type, stored);
    let merged = found as Unmarked;
    if (this.#hides(old) || (old.node === null && this.#hides(this.typing.of(type, found)))) {
      return stored;
    }
    const shape = this.#shapeFor(type, old, merged);
    const related = shape.kind === "object" ? shape === old.shape : shape.kind === old.shape.kind;
    const base = related ? old.node : null;
    if (isArray(merged)) {
      merged = this.#list(shape, isArray(base) ? base : undefined, merged, path);
    } else if (isObject(merged)) {
      merged = this.#object(shape, isObject(base) ? base : undefined, merged, path);
    } else if (this.typing.sameLeaf(old, merged)) {
      merged = old.node;
    }
    const same = Object.is(merged, old.node) || this.typing.declaredSame(old, merged);
    return same ? stored : mark(merged, unmark(stored));
  }

  /** Whether this is a value that the service cannot give back. */
  #hides({ layers }: Typed): boolean {
    return !this.options.complete && layers.some((layer) => this.typing.isWriteOnly(layer));
  }

  /** Whether a service could show no part of this value, and so may show nothing in its place. */
  #hidesAll(type: Descriptor, value: Value): boolean {
    const typed = this.typing.of(type, value);
    if (this.#hides(typed)) return true;
    const { shape, node } = typed;
    const steps = stepsOf(node);
    return (
      steps.length > 0 &&
      steps.every((step) => this.#hidesAll(memberType(shape, step), memberOf(node, step)))
    );
  }

  /** With fields left out, a found object may fit several members of a union. The stored one wins. */
  #shapeFor(type: Descriptor, old: Typed, found: Unmarked): Concrete {
    const { shape } = old;
    const admits = (step: string | number): boolean => {
      const field = shape.kind === "object" ? getOwn(shape.fields, `${step}`)?.shape : undefined;
      const given = memberOf(found, step);
      return given === null || (field?.kind === "literal" ? field.value === given : Boolean(field));
    };
    const stays = shape.kind === "object" && isObject(found) && stepsOf(found).every(admits);
    return stays ? shape : this.typing.of(type, found).shape;
  }

  #object(
    shape: Concrete,
    stored: Properties | undefined,
    found: Properties,
    path: Path,
  ): Properties {
    const result: Record<string, Value> = {};
    let changed = false;
    for (const key of new Set([...Object.keys(stored ?? {}), ...Object.keys(found)])) {
      const old = memberOf(stored ?? null, key);
      const field = shape.kind === "object" ? getOwn(shape.fields, key) : undefined;
      const merged =
        field && this.#keepsStored(field, stored, found, key)
          ? old
          : this.merge(
              memberType(shape, key),
              old,
              memberOf(found, key) ?? (field?.traits.default as Value | undefined) ?? null,
              beneath(path, key),
            );
      changed ||= !Object.is(merged, old);
      // In free-form data a null is a value.
      if (merged !== null || (!field && getOwn(found, key) === null)) setOwn(result, key, merged);
    }
    return stored && !changed ? stored : result;
  }

  #keepsStored(
    field: Descriptor,
    stored: Properties | undefined,
    found: Properties,
    key: string,
  ): boolean {
    const { fill, complete, keepsMissing } = this.options;
    const old = memberOf(stored ?? null, key);
    if (!complete && !Object.hasOwn(found, key)) {
      if (!keepsMissing || keepsMissing(field) || this.#hidesAll(field, old)) return true;
    }
    const neverSet = stored !== undefined && unmark(old).value === null;
    return neverSet && !fill && mayBeFilledIn(field);
  }

  #list(
    shape: Concrete,
    stored: readonly Value[] | undefined,
    found: readonly Value[],
    path: Path,
  ): readonly Value[] {
    const element = memberType(shape, 0);
    const unordered = shape.kind === "array" && shape.unordered === true;
    const type = { shape, traits: {} };
    if (stored && unordered && this.#same(type, stored, found)) return stored;
    const olds = stored ?? [];
    const merging = (merger: Merger) =>
      forPairs(olds, found, (old, next) =>
        merger.merge(element, olds[old] ?? null, found[next] ?? null, beneath(path, next)),
      );
    const matched = merging(this.#matcher);
    const merged = this.#matcher === this ? matched : merging(this);
    const fits = (old: number, next: number): boolean => Object.is(matched(old, next), olds[old]);
    const settle = (members: Value[]): readonly Value[] =>
      stored?.length === members.length && members.every((each, at) => Object.is(each, stored[at]))
        ? stored
        : members;
    if (olds.length === found.length && olds.every((_, index) => fits(index, index))) {
      return settle(olds.map((_, index) => merged(index, index)));
    }

    // Members are paired by what they hold, so that none is given the password of another.
    const { oldOf, repeats } = pairMembers(groupsOf(this.typing, element, olds, found), {
      fits,
      sameOlds: (a, b) => unordered && this.#same(element, olds[a] ?? null, olds[b] ?? null),
      sameNews: (a, b) => unordered && this.#same(element, found[a] ?? null, found[b] ?? null),
    });
    const taken = new Set([...oldOf.values(), ...repeats.olds]);
    const edited = [...found.keys()].filter((next) => !oldOf.has(next) && !repeats.news.has(next));
    const spare = [...olds.keys()].filter((old) => !taken.has(old));
    const distance = (old: number, next: number): number =>
      this.#distance(element, olds[old] ?? null, found[next] ?? null, matched(old, next));
    for (const [next, old] of pairClosest(spare, edited, distance)) oldOf.set(next, old);

    const memberFor = (next: number): Value => {
      const old = oldOf.get(next);
      return old === undefined
        ? (this.merge(element, null, found[next] ?? null, beneath(path, next)) ??
            found[next] ??
            null)
        : merged(old, next);
    };
    if (!unordered) return settle([...found.keys()].map(memberFor));
    const newOf = new Map([...oldOf].map(([next, old]) => [old, next]));
    const kept = olds.flatMap((member, old) => {
      const next = newOf.get(old);
      return next !== undefined ? [memberFor(next)] : repeats.olds.has(old) ? [member] : [];
    });
    return settle([...kept, ...edited.filter((next) => !oldOf.has(next)).map(memberFor)]);
  }

  #same(type: Descriptor, a: Value, b: Value): boolean {
    return compare(this.typing, [type, a], [type, b], []).length === 0;
  }

  /** How many changes pairing these two would show, less the fields in which they agree. */
  #distance(type: Descriptor, stored: Value, found: Value, merged: Value): number {
    const { node, shape } = this.typing.of(type, stored);
    const agreeing = stepsOf(found as Unmarked).filter((step) =>
      this.#same(memberType(shape, step), memberOf(node, step), memberOf(found as Unmarked, step)),
    );
    return compare(this.typing, [type, stored], [type, merged], []).length - agreeing.length;
  }
}
