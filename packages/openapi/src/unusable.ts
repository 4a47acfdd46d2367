/** Why one resource or function cannot be made. It costs no other. The message is whole sentences. */
export class Unusable extends Error {}

/** A `$ref` that is remote or leads nowhere. */
export class BrokenReference extends Unusable {}

/** What `work` gives, or else why it cannot. */
export function attempt<Result>(work: () => Result): Result | Unusable {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unusable) return error;
    throw error;
  }
}

/** For what is only a clue: a part of the document that is broken gives none. */
export function unlessBroken<Result>(work: () => Result): Result | undefined {
  const result = attempt(work);
  return result instanceof Unusable ? undefined : result;
}

/** Far above real documents, and well within the stack of each step of a build. */
const MOST_NESTING = 400;

/** Counts the levels of a recursion over schemas. */
export class Nesting {
  #depth = 0;

  /** @throws Unusable past the limit. */
  deeper<Result>(work: () => Result): Result {
    if (this.#depth === MOST_NESTING) {
      throw new Unusable(`Its schemas nest more than ${MOST_NESTING} levels deep.`);
    }
    this.#depth++;
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }
}
