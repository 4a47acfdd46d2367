import { load } from "#lazy/semver";

/** The version without its leading `v`, or `undefined` if it is not semver. */
export function parseVersion(text: string): string | undefined {
  return /^v?\d\S*$/.test(text) && load().valid(text) ? text.replace(/^v/, "") : undefined;
}
