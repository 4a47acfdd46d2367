import type { Traits } from "./descriptor.ts";

/** The first of a type's `validate()` rules that a plain value breaks, with the reason it gave. */
export function brokenRule(
  { validators = [] }: Traits,
  value: unknown,
  secret: boolean,
): { reason: string | undefined } | undefined {
  for (const rule of validators) {
    try {
      const verdict = rule(value as never);
      if (verdict === false) return { reason: undefined };
      if (typeof verdict === "string" && verdict !== "") return { reason: verdict };
    } catch (error) {
      // Parsers quote what they refuse.
      return { reason: secret ? undefined : ((error as Error)?.message ?? String(error)) };
    }
  }
  return undefined;
}
