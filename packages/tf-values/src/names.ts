import { plural } from "./inflect.ts";

/** `min_upper` gives `minUpper`. Leading underscores and one trailing underscore stay. */
export function camelCase(key: string): string {
  return key.replace(/(?<=[^_])_+([a-z]?)/g, (run: string, letter: string, at: number) =>
    letter === "" && at + run.length === key.length ? "_" : letter.toUpperCase(),
  );
}

/** For the keys of schemas alone: a provider uses the same few thousand again and again. */
function remembered(rename: (key: string) => string): (key: string) => string {
  const known = new Map<string, string>();
  return (key) => known.get(key) ?? (known.set(key, rename(key)).get(key) as string);
}

export const pulumiName = remembered(camelCase);

export const pluralKey = remembered(plural);
