import { isEngineSetting, type Properties, secret, type Value } from "@corbel/values";

/**
 * Settings as CheckConfig and DiffConfig get them, each marked secret: the engine strips the marks
 * for these calls, so any of them may be one.
 */
export function asSecrets(config: Properties | undefined): Value {
  const settings = Object.entries(config ?? {}).filter(([key]) => !isEngineSetting(key));
  // Each is a secret of its own, and so a credential. `true` and `false` are words of many messages.
  return settings.flatMap(([, setting]) =>
    setting === "true" || setting === "false" ? [] : secret(setting),
  );
}
