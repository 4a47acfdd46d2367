import type { Change } from "@corbel/schema";

/** A breaking change that no derived override removes. */
export interface Unmatched extends Change {
  /** Why not, in a sentence that changes of the same kind share. */
  readonly reason: string;
}

/** Gives each breaking change its reason. */
export function explain(changes: readonly Change[]): Unmatched[] {
  return changes
    .filter(({ breaks }) => breaks.length > 0)
    .map((change) => ({ ...change, reason: reasonFor(change) }));
}

function reasonFor({ kind, path }: Change): string {
  if (kind === "removed" && path.length === 2) {
    return path[0] === "types"
      ? "No field of the provider has this type. It is hand-written, as an enum is, or belongs to something else that is not matched."
      : "The provider has nothing with this name or these fields. It is from another version, or hand-written, or left out by the overrides.";
  }
  switch (kind) {
    case "removed":
      return "The provider has no such field here, or does not take it as an input. It is from another version, or was renamed: then give the field a name.";
    case "added":
    case "now-required":
      return "The provider requires it. Another version did not, or hand-written code fills it in: then give it a default, such as autoName.";
    case "now-optional":
      return "This version of the provider may give it no value.";
    case "type-changed":
    case "max-items-one":
    case "overlay-replaced":
      return "No override shows the provider's type in this form. It differs between versions, or is hand-written.";
    case "default-changed":
      return "The default does not suit the provider's field.";
    case "signature-changed":
      return "The function's arguments or result differ between versions, or are hand-written.";
    default:
      return "No override decides this.";
  }
}
