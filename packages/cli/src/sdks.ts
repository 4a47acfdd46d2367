import type { Emitter, GeneratedFile } from "@corbel/codegen";
import { type Diagnostic, DiagnosticError, hasErrors } from "@corbel/diagnostics";
import type { Package, SourceDocument } from "@corbel/schema";
import { LANGUAGES, type Language } from "./languages.ts";
import { loadOverlays } from "./overlays.ts";

const EMITTERS: Record<Language, () => Promise<Emitter>> = {
  nodejs: async () => (await import("@corbel/codegen-nodejs")).nodejsEmitter,
  python: async () => (await import("@corbel/codegen-python")).pythonEmitter,
  go: async () => (await import("@corbel/codegen-go")).goEmitter,
};

/** Loads only the emitters that are asked for. */
export function loadEmitters(languages: readonly Language[] = LANGUAGES): Promise<Emitter[]> {
  return Promise.all(languages.map((language) => EMITTERS[language]()));
}

/** What the emitters find, with a finding that several share given once. */
export function checkSdks(emitters: readonly Emitter[], pkg: Package): Diagnostic[] {
  const found = emitters.flatMap((emitter) => emitter.check(pkg));
  return [...new Map(found.map((one) => [JSON.stringify(one), one])).values()];
}

export interface SdkOptions {
  readonly language: readonly Language[];
  /** A folder with a subfolder of hand-written files for each language. */
  readonly overlays?: string;
  /** Where the languages' folders go in the tree, such as `sdk/`. */
  readonly prefix?: string;
  /** The schema's file, so that diagnostics have a location. */
  readonly source?: SourceDocument;
}

export interface Sdks {
  /** For `writeTree`. They are generated as they are read, and can be read once. */
  readonly files: Iterable<GeneratedFile>;
  readonly warnings: readonly Diagnostic[];
}

/** The SDKs of a package, each under `<prefix><language>/`. Throws if one cannot be generated. */
export async function generateSdks(pkg: Package, options: SdkOptions): Promise<Sdks> {
  const { language, overlays, prefix = "", source } = options;
  const emitters = await loadEmitters(language);
  const found = checkSdks(emitters, pkg);
  const diagnostics = source?.withLocations(found) ?? found;
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);

  const handWritten = await Promise.all(
    emitters.map((emitter) =>
      overlays === undefined ? [] : loadOverlays(overlays, emitter.language),
    ),
  );

  function* files(): Iterable<GeneratedFile> {
    for (const [index, emitter] of emitters.entries()) {
      for (const { path, contents } of emitter.emit(pkg, { overlays: handWritten[index] })) {
        yield { path: `${prefix}${emitter.language}/${path}`, contents };
      }
    }
  }
  return { files: files(), warnings: diagnostics };
}
