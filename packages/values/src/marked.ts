import { INSPECT, secretsAndUnknownsCannotBeCopied } from "./guard.ts";
import { isMarked, KIND, type Marked, type Marks, type Unmarked, type Value } from "./value.ts";

const NONE: readonly string[] = Object.freeze([]);

class MarkedNode implements Marked {
  // An own getter: deep-equality assertions compare the value, but `console.dir` does not print it.
  static readonly #valueProperty: PropertyDescriptor = {
    enumerable: true,
    get(this: MarkedNode): Unmarked {
      return this.#value;
    },
  };

  readonly toJSON = secretsAndUnknownsCannotBeCopied;
  readonly [INSPECT] = secretsAndUnknownsCannotBeCopied;
  readonly #value: Unmarked;
  declare readonly value: Unmarked;

  constructor(
    value: Unmarked,
    readonly secret: boolean,
    readonly dependencies: readonly string[],
  ) {
    this.#value = value;
    Object.defineProperty(this, "value", MarkedNode.#valueProperty);
  }

  get [KIND](): "marked" {
    return "marked";
  }

  toString(): string {
    return this.secret ? "[secret]" : String(this.#value);
  }
}

/** Adds marks to those that the node has. With none to add, it returns the value itself. */
export function mark(value: Value, { secret = false, dependencies = NONE }: Marks): Value {
  if (!secret && dependencies.length === 0) return value;
  if (!isMarked(value)) return new MarkedNode(value, secret, sortedSet(dependencies));
  const all = sortedSet([...value.dependencies, ...dependencies]);
  return new MarkedNode(value.value, secret || value.secret, all);
}

/** Marks a node as secret. Printing it, in any usual way, then shows `[secret]`. */
export function secret(value: Value): Marked {
  return mark(value, { secret: true }) as Marked;
}

/** Takes the marks off one node and hands them back, for `mark` to put on whatever it becomes. */
export function unmark(value: Value): {
  readonly value: Unmarked;
  readonly secret: boolean;
  readonly dependencies: readonly string[];
} {
  return isMarked(value)
    ? { value: value.value, secret: value.secret, dependencies: value.dependencies }
    : { value, secret: false, dependencies: NONE };
}

function sortedSet(urns: readonly string[]): readonly string[] {
  if (urns.length === 0) return NONE;
  return urns.length === 1 ? urns.slice() : [...new Set(urns)].sort();
}
