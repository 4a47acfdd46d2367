import type { Language } from "./language.ts";

export const LANGUAGES = ["nodejs", "python", "go"] as const;

/** Each file in `languages/` exports its checks as `language`. */
export async function loadLanguage(name: (typeof LANGUAGES)[number]): Promise<Language> {
  return (await import(`./languages/${name}.ts`)).language;
}
