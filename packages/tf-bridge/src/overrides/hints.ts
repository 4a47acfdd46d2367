// What a key that names no member was likely meant to be.
import { didYouMean } from "@corbel/diagnostics";
import { matchesPattern } from "./rules.ts";

/** A member, with the names that SDKs give it. */
export interface Named {
  readonly terraformName: string;
  readonly module: string;
  readonly name: string;
}

/** For a Pulumi name or token, a name without the provider's prefix, or a slip. */
export function memberHint(key: string, members: readonly Named[]): string | undefined {
  const names = members.map(({ terraformName }) => terraformName);
  const prefixed = names.find((name) => name.slice(name.indexOf("_") + 1) === key);
  if (prefixed) return `Did you mean "${prefixed}"?`;
  const steps = key.split(/[:./]/).map(letters);
  const alike = members.filter(({ name }) => letters(name) === steps.at(-1));
  const meant = alike.find(({ module }) => steps.includes(letters(module))) ?? alike[0];
  return meant
    ? `Keys are Terraform names. Did you mean "${meant.terraformName}"?`
    : didYouMean(key, names);
}

/** For a pattern in Pulumi's spelling, without the provider's prefix, with `.*`, or with a slip. */
export function patternHint(
  pattern: string,
  names: readonly string[],
  prefix: string,
): string | undefined {
  const plain = pattern
    .replaceAll(".*", "*")
    .replace(/(?<=[a-z\d])[A-Z]/g, "_$&")
    .toLowerCase();
  const matches = (one: string): boolean => names.some((name) => matchesPattern(name, one));
  const meant = [plain, `${prefix}_${plain}`].find(matches);
  if (meant) return `Did you mean "${meant}"?`;
  const star = plain.indexOf("*");
  const starts = new Set(
    names.flatMap((name) => [0, 1, -1].map((more) => name.slice(0, Math.max(0, star + more)))),
  );
  const mended = [...starts].map((start) => start + plain.slice(star)).filter(matches);
  return (
    didYouMean(pattern, mended) ??
    (names[0] && `A pattern must match the whole of a Terraform name, such as "${names[0]}".`)
  );
}

function letters(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}
