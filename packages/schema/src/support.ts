import { formatPath, type Path } from "@corbel/diagnostics";

export type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Looks up a user's key, which may be `constructor` or `__proto__`. */
export function own<T>(
  record: Readonly<Record<string, T>> | undefined,
  key: string,
): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function sortedEntries<T>(record: Readonly<Record<string, T>> = {}): [string, T][] {
  return Object.keys(record)
    .sort()
    .map((key) => [key, record[key] as T]);
}

export function remember<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  let value = cache.get(key);
  if (value === undefined) {
    value = make();
    cache.set(key, value);
  }
  return value;
}

/** A user's text for a message, cut short where it would drown it. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}…` : text).replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function describeValue(value: unknown): string {
  if (typeof value === "string") return `the string ${quote(value)}`;
  if (typeof value === "number" || typeof value === "boolean")
    return `the ${typeof value} ${value}`;
  if (value === null || value === undefined) return "nothing";
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === "object" ? "an object" : `a ${typeof value}`;
}

export function listed(items: readonly string[], most = 20): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** A use of a type as its author thinks of it: `aws:iam/role:Role.arn`. */
export function describeUse(path: Path): string {
  const [section] = path;
  const owner = section === "config" || section === "provider" ? section : path[1];
  const list = path.findIndex((step) => /^(properties|inputProperties|variables)$/.test(`${step}`));
  return list < 0 ? `${owner}` : `${owner}.${formatPath(path.slice(list + 1, list + 2))}`;
}
