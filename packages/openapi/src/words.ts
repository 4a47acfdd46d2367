/** The words of a name in any style, in lower case and without accents. */
export function wordsOf(name: string): string[] {
  const spaced = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, " ");
  return spaced.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

/** The same for `user_name`, `userName` and `username`. */
export function plain(name: string): string {
  const unaccented = /^[ -~]*$/.test(name) ? name : name.normalize("NFKD");
  return unaccented.toLowerCase().replace(/[^a-z\d]+/g, "");
}

/** `DnsZone`, from any names that hold those words. */
export function pascalCase(...names: readonly string[]): string {
  return names.flatMap(wordsOf).map(capitalise).join("");
}

/** `dnsZone`. One name that already has that style stays as it is. */
export function camelCase(...names: readonly string[]): string {
  const [only = ""] = names;
  if (names.length === 1 && /^[a-z][A-Za-z\d]*$/.test(only)) return only;
  const [first = "", ...rest] = names.flatMap(wordsOf);
  return first + rest.map(capitalise).join("");
}

function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** Hands out names of which no two differ only by case, as files and some languages need. */
export class Names {
  readonly #taken = new Set<string>();

  constructor(reserved: Iterable<string> = []) {
    for (const name of reserved) this.add(name);
  }

  has(name: string): boolean {
    return this.#taken.has(plain(name));
  }

  add(name: string): string {
    this.#taken.add(plain(name));
    return name;
  }

  /** The first candidate that is free, or else the last one with a number. */
  claim(...candidates: readonly string[]): string {
    let name = candidates.find((candidate) => !this.has(candidate));
    for (let count = 2; name === undefined || this.has(name); count++) {
      name = `${candidates.at(-1)}${count}`;
    }
    return this.add(name);
  }
}
