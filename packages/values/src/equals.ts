import { unmark } from "./marked.ts";
import { getOwn } from "./own.ts";
import {
  type Archive,
  type Asset,
  isArchive,
  isArray,
  isAsset,
  isByteString,
  isMarked,
  isObject,
  isResourceReference,
  isUnknown,
  MAX_DEPTH,
  type Properties,
  type Value,
} from "./value.ts";
import { tooDeep } from "./walk.ts";

/** What a comparison of two values leaves out. */
export interface EqualsOptions {
  /** Compares contents only, whatever is secret and wherever it came from. */
  readonly ignoreMarks?: boolean;
}

/**
 * Deep equality. Key order does not matter, NaN equals NaN, and any two unknowns are equal (a diff
 * should ask `containsUnknown` first). Assets and archives compare by hash when both have one.
 * `undefined`, for an absent value, equals only itself.
 */
export function equals(
  a: Value | undefined,
  b: Value | undefined,
  { ignoreMarks = false }: EqualsOptions = {},
): boolean {
  return same(a, b, ignoreMarks, 0);
}

function same(
  a: Value | undefined,
  b: Value | undefined,
  ignoreMarks: boolean,
  depth: number,
): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (a === undefined || b === undefined) return false;
  if (depth > MAX_DEPTH) throw tooDeep([]);
  if (isMarked(a) || isMarked(b)) {
    const [left, right] = [unmark(a), unmark(b)];
    const marksAgree =
      ignoreMarks ||
      (left.secret === right.secret && sameList(left.dependencies, right.dependencies));
    return marksAgree && same(left.value, right.value, ignoreMarks, depth);
  }
  if (isArray(a) && isArray(b)) {
    return a.length === b.length && a.every((item, i) => same(item, b[i], ignoreMarks, depth + 1));
  }
  if (isObject(a) && isObject(b)) return sameMembers(a, b, ignoreMarks, depth + 1);
  if (isAsset(a) && isAsset(b)) return sameHash(a, b) ?? (sameSource(a, b) && a.text === b.text);
  if (isArchive(a) && isArchive(b)) {
    return sameHash(a, b) ?? (sameSource(a, b) && same(a.assets, b.assets, ignoreMarks, depth));
  }
  if (isResourceReference(a) && isResourceReference(b)) {
    return a.urn === b.urn && same(a.id, b.id, ignoreMarks, depth);
  }
  if (isByteString(a) && isByteString(b)) return sameList(a.bytes, b.bytes);
  return isUnknown(a) && isUnknown(b);
}

function sameMembers(a: Properties, b: Properties, ignoreMarks: boolean, depth: number): boolean {
  return (
    Object.keys(a).every((key) => same(a[key], getOwn(b, key), ignoreMarks, depth)) &&
    Object.keys(b).every((key) => Object.hasOwn(a, key) || b[key] === undefined)
  );
}

/** Hashes decide when both have one, or when one has nothing else. Otherwise the sources do. */
function sameHash(a: Asset | Archive, b: Asset | Archive): boolean | undefined {
  const onlyHash = (file: Asset | Archive): boolean => Object.keys(file).join() === "hash";
  return (a.hash && b.hash) || onlyHash(a) || onlyHash(b) ? a.hash === b.hash : undefined;
}

function sameSource(a: Asset | Archive, b: Asset | Archive): boolean {
  return a.path === b.path && a.uri === b.uri;
}

function sameList(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
