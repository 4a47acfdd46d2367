/** Every resource has these from the engine, so none of its own outputs can take their names. */
export const RESERVED_OUTPUTS: readonly string[] = ["id", "urn"];

/** The engine puts these among every provider's settings, so none of its own can take their names. */
export const RESERVED_SETTINGS: readonly string[] = ["version", "pluginDownloadURL"];

const PARAMETERIZED_SETTINGS: readonly string[] = ["name", "parameterization"];

/**
 * Whether a top-level key is bookkeeping, such as `__defaults` or `__internal`, which the engine
 * stores but does not show. `__proto__` is an ordinary key.
 */
export function isInternalKey(key: string): boolean {
  return key.startsWith("__") && key !== "__proto__";
}

/**
 * Whether the engine, and not the user, may have put this key among a provider's settings. A
 * `parameterized` provider can also be sent its plugin's `name` and its `parameterization`.
 */
export function isEngineSetting(
  key: string,
  { parameterized = false }: { readonly parameterized?: boolean } = {},
): boolean {
  return (
    isInternalKey(key) ||
    RESERVED_SETTINGS.includes(key) ||
    (parameterized && PARAMETERIZED_SETTINGS.includes(key))
  );
}
