/** `min_upper` gives `minUpper`. Leading underscores and one trailing underscore stay. */
export function camelCase(key: string): string {
  return key.replace(/(?<=[^_])_+([a-z]?)/g, (run: string, letter: string, at: number) =>
    letter === "" && at + run.length === key.length ? "_" : letter.toUpperCase(),
  );
}
