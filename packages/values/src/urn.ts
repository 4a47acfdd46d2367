/** What a URN says about its resource. */
export interface UrnParts {
  /** The resource's own type token, without the types of its parents. */
  readonly type: string;
  /** The name that the program gave it. */
  readonly name: string;
}

/**
 * Reads `urn:pulumi:STACK::PROJECT::PARENT$TYPE::NAME`, in which the name may itself hold `::` or
 * `$`. Text with fewer than four parts has an empty type and name.
 */
export function parseUrn(urn: string): UrnParts {
  const [, , types = "", ...name] = urn.split("::");
  if (name.length === 0) return { type: "", name: "" };
  return { type: types.slice(types.lastIndexOf("$") + 1), name: name.join("::") };
}
