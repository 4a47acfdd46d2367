// A provider may answer with another spelling of an input, such as JSON without its spaces. Terraform
// takes that for a fault. The object is sound, so it is kept, and the record notes both spellings.
import { createHash } from "node:crypto";
import { type CtyValue, valueAt, valueKey } from "@corbel/cty";
import type { Path } from "@corbel/diagnostics";

/** At a Terraform path, the digests of a value that was configured and of the one that it became. */
export interface Normalised {
  readonly path: Path;
  readonly given: string;
  readonly result: string;
}

/** The notes for a new state: those for the `unplanned` paths, and the earlier ones that still hold. */
export function noteNormalised(
  earlier: readonly Normalised[],
  unplanned: readonly Path[],
  { config, state }: { readonly config: CtyValue; readonly state: CtyValue },
): Normalised[] {
  const notes = unplanned.map((whole): Normalised => {
    // Where the path is used, a key "*" would stand for its siblings too.
    const path = whole.includes("*") ? whole.slice(0, whole.indexOf("*")) : whole;
    return { path, given: digestAt(config, path), result: digestAt(state, path) };
  });
  const kept = earlier.filter(({ path, result }) => digestAt(state, path) === result);
  return [
    ...new Map([...kept, ...notes].map((note) => [JSON.stringify(note.path), note])).values(),
  ];
}

/** The paths at which the prior state is only the provider's spelling of what is still configured. */
export function respelledPaths(
  notes: readonly Normalised[],
  { config, prior }: { readonly config: CtyValue; readonly prior: CtyValue },
): Path[] {
  return notes
    .filter(({ path, given }) => digestAt(config, path) === given)
    .filter(({ path, result }) => digestAt(prior, path) === result)
    .map(({ path }) => path);
}

function digestAt(value: CtyValue, path: Path): string {
  const key = valueKey(valueAt(value, path));
  return createHash("sha256").update(key).digest("base64url").slice(0, 22);
}
