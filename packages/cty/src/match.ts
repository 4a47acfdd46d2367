import type { Path } from "@corbel/diagnostics";
import { type CtyValue, valueKey } from "./value.ts";
import { mapMembers, stepsOf, valueAt } from "./walk.ts";

/**
 * Pairs the elements of two sets. Each pattern takes the first unused candidate that equals it
 * wherever the pattern is known, and the result holds that candidate's index. An unknown inside an
 * inner set matches nothing. The time is linear for each distinct placing of unknowns.
 */
export function matchElements(
  patterns: readonly CtyValue[],
  candidates: readonly CtyValue[],
): (number | undefined)[] {
  const indexes = new Map<string, Map<string, number[]>>();
  const used = new Set<number>();
  return patterns.map((pattern) => {
    const placing = JSON.stringify(unknownPaths(pattern, []).sort());
    const index = indexes.get(placing) ?? indexCandidates(candidates, pattern);
    indexes.set(placing, index);
    const waiting = index.get(valueKey(pattern)) ?? [];
    let found = waiting.pop();
    while (found !== undefined && used.has(found)) found = waiting.pop();
    if (found !== undefined) used.add(found);
    return found;
  });
}

function indexCandidates(
  candidates: readonly CtyValue[],
  pattern: CtyValue,
): Map<string, number[]> {
  const index = new Map<string, number[]>();
  // Last to first, so that `pop` gives the first.
  for (let position = candidates.length - 1; position >= 0; position--) {
    const key = valueKey(blank(candidates[position] as CtyValue, pattern));
    const waiting = index.get(key);
    if (waiting) waiting.push(position);
    else index.set(key, [position]);
  }
  return index;
}

function blank(value: CtyValue, pattern: CtyValue): CtyValue {
  if (pattern.kind === "unknown") return pattern;
  if (pattern.kind === "null" || isSet(pattern)) return value;
  return mapMembers(value, (member, step) => blank(member, valueAt(pattern, [step])));
}

function unknownPaths(value: CtyValue, path: Path): Path[] {
  if (value.kind === "unknown") return [path];
  if (isSet(value)) return [];
  return stepsOf(value).flatMap((step) => unknownPaths(valueAt(value, [step]), [...path, step]));
}

function isSet(value: CtyValue): boolean {
  return (value.kind === "dynamic" ? value.value : value).kind === "set";
}
