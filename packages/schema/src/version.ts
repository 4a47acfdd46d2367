import valid from "semver/functions/valid.js";

/** The version without its leading `v`, or `undefined` if it is not semver. */
export function parseVersion(text: string): string | undefined {
  return /^v?\d\S*$/.test(text) && valid(text) ? text.replace(/^v/, "") : undefined;
}
