export interface NameScopeOptions {
  /** Names that are never handed out, such as keywords. Not copied, so it may be large. */
  readonly reserved?: ReadonlySet<string>;
  /** For file names: `Foo` and `foo` clash. `reserved` must then be in lower case. */
  readonly ignoreCase?: boolean;
}

/** Hands out names that are distinct within one namespace. Whoever claims first keeps the name. */
export class NameScope {
  readonly #taken = new Set<string>();
  readonly #lastNumber = new Map<string, number>();
  readonly #options: NameScopeOptions;

  constructor(options: NameScopeOptions = {}) {
    this.#options = options;
  }

  has(name: string): boolean {
    const key = this.#key(name);
    return this.#taken.has(key) || this.#options.reserved?.has(key) === true;
  }

  /** Marks a name as taken, whether or not it was free. */
  add(name: string): void {
    this.#taken.add(this.#key(name));
  }

  /**
   * Takes the first free candidate, or else the first candidate with `_2`, `_3` and so on.
   * `family` gives all the names that a candidate stands for (`R`, `RArgs`, `NewR`): each of them
   * must be free, and each is taken.
   */
  claim(
    candidates: string | readonly [string, ...string[]],
    family: (candidate: string) => readonly string[] = (candidate) => [candidate],
  ): string {
    const take = (candidate: string): boolean => {
      const names = family(candidate);
      if (names.some((name) => this.has(name))) return false;
      for (const name of names) this.add(name);
      return true;
    };
    const all = typeof candidates === "string" ? ([candidates] as const) : candidates;
    const free = all.find(take);
    if (free !== undefined) return free;

    const [stem] = all;
    let number = this.#lastNumber.get(this.#key(stem)) ?? 1;
    do number++;
    while (!take(`${stem}_${number}`));
    this.#lastNumber.set(this.#key(stem), number);
    return `${stem}_${number}`;
  }

  #key(name: string): string {
    return this.#options.ignoreCase ? name.toLowerCase() : name;
  }
}
