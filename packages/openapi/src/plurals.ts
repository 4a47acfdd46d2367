import pluralize from "pluralize";
import { wordsOf } from "./words.ts";

/** Abbreviations such as `dns` have no vowel, and Latin plurals such as `data` are not meant as such. */
const NO_PLURAL = /^[^aeiouy]{1,2}s$|[^s]$|^(?:os|cors|https|kubernetes|redis|postgres|k8s|.aas)$/;

/** The singular of one word in lower case. */
export function singular(word: string): string {
  return NO_PLURAL.test(word) && !/^(?:people|children|vms|dbs)$/.test(word)
    ? word
    : pluralize.singular(word);
}

/** The words of a name, with the last in the singular. */
export function singularWords(name: string): string[] {
  const words = wordsOf(name);
  return words.map((word, index) => (index === words.length - 1 ? singular(word) : word));
}
