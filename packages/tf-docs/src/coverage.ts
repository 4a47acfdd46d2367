/** How much of a package its provider's pages describe, and what in them matched nothing. */
export interface Coverage {
  readonly resources: MemberCount;
  /** Data sources, ephemeral resources and the provider's own functions. */
  readonly functions: MemberCount;
  /** The top-level inputs of the resources that have a page. */
  readonly inputs: PropertyCount;
  /** The properties of the nested types of the members that have a page. */
  readonly nestedProperties: PropertyCount;
  readonly convertedExamples: number;
  /** The examples that are shown as HCL, each with the first thing that stopped its conversion. */
  readonly unconvertedExamples: readonly { readonly page: string; readonly reason: string }[];
  /** The tokens of the members that have no page. */
  readonly withoutPage: readonly string[];
  /** The pages that are about nothing in the provider. */
  readonly unmatchedPages: readonly string[];
  readonly unmatchedArguments: readonly UnmatchedArgument[];
}

/** Counts resources or functions. */
export interface MemberCount {
  readonly total: number;
  readonly withPage: number;
  /** Those that have a page, and now a description. */
  readonly described: number;
}

/** Counts properties. */
export interface PropertyCount {
  readonly total: number;
  /** By a page, an override or the provider's schema. */
  readonly described: number;
  readonly fromPages: number;
}

/** An argument or attribute on a page whose text no property got. */
export interface UnmatchedArgument {
  readonly page: string;
  readonly line: number;
  readonly name: string;
  /** `unknown`: the block that it is listed under has no such field. `ambiguous`: the page does not say which one it is. */
  readonly reason: "unknown" | "ambiguous";
}

/** @param properties - For each property, its description and whether a page gave it. */
export function countProperties(
  properties: readonly { description?: string | undefined; isFromPage?: boolean }[],
): PropertyCount {
  return {
    total: properties.length,
    described: properties.filter(({ description }) => description).length,
    fromPages: properties.filter(({ isFromPage }) => isFromPage).length,
  };
}

/**
 * On a page that several members share, an entry needs to match only one of them.
 * @param earlier - What the page's other members have left, if it has had any.
 */
export function stillUnmatched(
  earlier: readonly UnmatchedArgument[] | undefined,
  own: readonly UnmatchedArgument[],
): readonly UnmatchedArgument[] {
  const lines = new Set(own.map(({ line }) => line));
  return earlier?.filter(({ line }) => lines.has(line)) ?? own;
}
