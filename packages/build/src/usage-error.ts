const TAG = Symbol.for("corbel.UsageError");

/** An argument is wrong, or names a file that cannot be used at all. The message is for the user. */
export class UsageError extends Error {
  override readonly name: string = "UsageError";

  constructor(message: string) {
    super(message);
    Object.defineProperty(this, TAG, { value: true });
  }
}

/** Unlike `instanceof`, this also recognises an error from another copy of this package. */
export function isUsageError(error: unknown): error is UsageError {
  return typeof error === "object" && error !== null && TAG in error;
}
