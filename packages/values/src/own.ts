/** Reads a key that a user chose: `constructor` and `__proto__` are absent unless they were set. */
export function getOwn<Member>(
  object: Readonly<Record<string, Member>>,
  key: string,
): Member | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** Writes a key that a user chose into an object under construction, `__proto__` included. */
export function setOwn<Member>(object: Record<string, Member>, key: string, value: Member): void {
  if (key === "__proto__") {
    Object.defineProperty(object, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  } else {
    object[key] = value;
  }
}
