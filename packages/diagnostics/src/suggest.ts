/** The hint `Did you mean "x"?` for the nearest candidate, if one is near enough to be a slip. */
export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  const wanted = word.toLowerCase();
  let limit = Math.min(3, Math.max(1, Math.floor(word.length / 3)));
  let nearest: string | undefined;
  for (const candidate of candidates) {
    if (candidate === word || Math.abs(candidate.length - word.length) > limit) continue;
    const distance = editDistance(wanted, candidate.toLowerCase(), limit);
    if (distance > limit) continue;
    nearest = candidate;
    limit = distance - 1;
  }
  return nearest === undefined ? undefined : `Did you mean ${JSON.stringify(nearest)}?`;
}

/**
 * Insertions, deletions, substitutions and swaps of neighbours; anything above `limit` when more
 * are needed. With a limit of three, trying each edit is linear in the length of the words.
 */
function editDistance(a: string, b: string, limit: number, i = 0, j = 0): number {
  while (i < a.length && a[i] === b[j]) {
    i++;
    j++;
  }
  if (i === a.length || j === b.length) return a.length - i + (b.length - j);
  if (limit <= 0) return 1;
  const after = (skipA: number, skipB: number): number =>
    1 + editDistance(a, b, limit - 1, i + skipA, j + skipB);
  const swapped = a[i] === b[j + 1] && a[i + 1] === b[j];
  return Math.min(after(1, 1), after(1, 0), after(0, 1), swapped ? after(2, 2) : limit + 1);
}
