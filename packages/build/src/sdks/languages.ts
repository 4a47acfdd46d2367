// The one list of built-in emitters. All else that this package knows of a language, it asks them.
import type { Emitter } from "@corbel/codegen";

/** The languages that have a built-in emitter. */
export const LANGUAGES = ["nodejs", "python", "go"] as const;

/** A language that has a built-in emitter. It is also the name of its SDK's folder. */
export type Language = (typeof LANGUAGES)[number];

/** What people call each built-in language. */
export const LANGUAGE_TITLES: Readonly<Record<Language, string>> = {
  nodejs: "TypeScript",
  python: "Python",
  go: "Go",
};

export const BUILT_IN: Readonly<Record<Language, () => Promise<Emitter>>> = {
  nodejs: async () => (await import("@corbel/codegen-nodejs")).nodejsEmitter,
  python: async () => (await import("@corbel/codegen-python")).pythonEmitter,
  go: async () => (await import("@corbel/codegen-go")).goEmitter,
};

/** A built-in language, the path or package name of an emitter's module, or an emitter itself. */
export type LanguageChoice = Language | (string & {}) | Emitter;

export function isBuiltIn(choice: LanguageChoice): choice is Language {
  return LANGUAGES.includes(choice as Language);
}
