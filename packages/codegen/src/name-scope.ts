/** Which names a `NameScope` must avoid, and when two names count as the same. */
export interface NameScopeOptions {
  /** Names that are never handed out, such as keywords. Not copied, so it may be large. */
  readonly reserved?: ReadonlySet<string>;
  /** For file names: `Foo` and `foo` clash. `reserved` must then be in lower case. */
  readonly ignoreCase?: boolean;
}

/** Hands out names that are distinct within one namespace. Whoever claims first keeps the name. */
export class NameScope {
  readonly #taken = new Set<string>();
  readonly #reserved: ReadonlySet<string> | undefined;
  readonly #ignoreCase: boolean;
  /** Made at the first clash. There is a scope for each class, and few have one. */
  #lastNumber: Map<string, number> | undefined;

  constructor(options: NameScopeOptions = {}) {
    this.#reserved = options.reserved;
    this.#ignoreCase = options.ignoreCase ?? false;
  }

  has(name: string): boolean {
    const key = this.#key(name);
    return this.#taken.has(key) || this.#reserved?.has(key) === true;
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
    family?: (candidate: string) => readonly string[],
  ): string {
    const stem = typeof candidates === "string" ? candidates : candidates[0];
    if (this.#take(stem, family)) return stem;
    for (const other of typeof candidates === "string" ? [] : candidates.slice(1)) {
      if (this.#take(other, family)) return other;
    }

    this.#lastNumber ??= new Map();
    let number = this.#lastNumber.get(this.#key(stem)) ?? 1;
    do number++;
    while (!this.#take(`${stem}_${number}`, family));
    this.#lastNumber.set(this.#key(stem), number);
    return `${stem}_${number}`;
  }

  #take(candidate: string, family?: (candidate: string) => readonly string[]): boolean {
    const names = family ? family(candidate) : [candidate];
    if (names.some(this.has, this)) return false;
    names.forEach(this.add, this);
    return true;
  }

  #key(name: string): string {
    return this.#ignoreCase ? name.toLowerCase() : name;
  }
}
