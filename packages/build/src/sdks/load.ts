import type { Emitter } from "@corbel/codegen";
import { UsageError } from "../usage-error.ts";
import { BUILT_IN, isBuiltIn, LANGUAGES, type LanguageChoice } from "./languages.ts";

/**
 * Imports the modules among the choices. A command calls it before its slow work, so that a slip in
 * `--language` is refused at once, and leaves the built-in emitters until it needs them.
 */
export async function importEmitters(
  choices: readonly LanguageChoice[] = LANGUAGES,
): Promise<LanguageChoice[]> {
  const imported: LanguageChoice[] = [];
  // One module at a time, so that a stray rejection is blamed on the right one.
  for (const choice of new Set(choices)) {
    imported.push(
      typeof choice !== "string" || isBuiltIn(choice)
        ? choice
        : await (await import("../modules/emitter.ts")).importEmitter(choice),
    );
  }
  // Some file systems ignore case.
  const folders = imported.map((one) =>
    (typeof one === "string" ? one : one.language).toLowerCase(),
  );
  const shared = folders.find((folder, index) => folders.indexOf(folder) !== index);
  if (shared) throw new UsageError(`Two emitters have the language "${shared}". Choose one.`);
  return imported;
}

/** Loads only the emitters that are asked for. */
export async function loadEmitters(choices?: readonly LanguageChoice[]): Promise<Emitter[]> {
  const imported = await importEmitters(choices);
  return Promise.all(imported.map((one) => (isBuiltIn(one) ? BUILT_IN[one]() : (one as Emitter))));
}
