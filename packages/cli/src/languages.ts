import { InvalidArgumentError } from "commander";

export const LANGUAGES = ["nodejs", "python", "go"] as const;

export type Language = (typeof LANGUAGES)[number];

export function parseLanguages(list: string): Language[] {
  if (list === "none") return [];
  const names = list.split(",").map((name) => name.trim());
  if (names.some((name) => !LANGUAGES.includes(name as Language))) {
    throw new InvalidArgumentError(`Use any of ${LANGUAGES.join(",")}, or none.`);
  }
  return LANGUAGES.filter((language) => names.includes(language));
}
