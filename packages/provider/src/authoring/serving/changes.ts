import {
  equals,
  expandPath,
  getAt,
  type Path,
  type Properties,
  parseIgnoreChanges,
  setAt,
} from "@corbel/values";

/** The new inputs, with the old value at each path that the user ignores. */
export function ignoring(
  patterns: readonly string[],
  olds: Properties,
  news: Properties,
): Properties {
  let result = news;
  for (const pattern of parseIgnoreChanges(patterns)) {
    for (const path of [...expandPath(olds, pattern), ...expandPath(news, pattern)]) {
      const old = getAt(olds, path);
      // An old asset has only its hash, so an equal new one is the better copy.
      if (!equals(old, getAt(result, path))) result = setAt(result, path, old) ?? result;
    }
  }
  return result;
}

/** Whether `path` is `outer`, or lies beneath it. */
export function isWithin(path: Path, outer: Path): boolean {
  return outer.every((step, index) => step === path[index]);
}

/** Whether either path is within the other. */
export function overlaps(one: Path, other: Path): boolean {
  return isWithin(one, other) || isWithin(other, one);
}
