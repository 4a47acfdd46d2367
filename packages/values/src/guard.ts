export const INSPECT: unique symbol = Symbol.for("nodejs.util.inspect.custom");

interface Printed {
  readonly secret?: boolean;
  readonly value?: unknown;
  readonly dependencies?: readonly string[];
}

/**
 * How a marked or unknown node prints. Each holds this as its own `toJSON` and `INSPECT`, and its
 * tag only on its prototype, so that a copy cannot pass for data: `structuredClone` refuses a
 * function, and so does the wire, and a spread of a secret still prints as one. Both errors show
 * this function's name.
 */
export function secretsAndUnknownsCannotBeCopied(this: Printed): unknown {
  if (this.secret) return "[secret]";
  return this.dependencies ? { value: this.value, dependencies: this.dependencies } : "[unknown]";
}
