import { join } from "node:path";
import type { Emitter, GeneratedFile } from "@corbel/codegen";
import { type Diagnostic, DiagnosticError, hasErrors } from "@corbel/diagnostics";
import type { Package, SourceDocument } from "@corbel/schema";
import type { SdkOptions } from "../options.ts";
import { loadEmitters } from "./load.ts";
import { inOverlayFolder, loadOverlays } from "./overlays.ts";

/** What the emitters find, with a finding that several share given once. */
export function checkSdks(emitters: readonly Emitter[], pkg: Package): Diagnostic[] {
  const found = emitters.flatMap((emitter) => emitter.check(pkg));
  return [...new Map(found.map((one) => [JSON.stringify(one), one])).values()];
}

interface EmitOptions extends SdkOptions {
  /** Where the languages' folders go in the tree, such as `sdk/`. */
  readonly prefix?: string;
  /** The schema's file, so that diagnostics have a location. */
  readonly source?: SourceDocument;
}

/** The SDKs of one package, not yet written. */
export interface Sdks {
  /** For `writeTree`. They are generated as they are read, and can be read once. */
  readonly files: Iterable<GeneratedFile>;
  /** The folder of each. */
  readonly languages: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

/** The SDKs of a package, each under `<prefix><language>/`. Throws if one cannot be generated. */
export async function emitSdks(pkg: Package, options: EmitOptions): Promise<Sdks> {
  const { overlays, prefix = "", source } = options;
  const emitters = await loadEmitters(options.languages);
  const languages = emitters.map(({ language }) => language);
  const found = checkSdks(emitters, pkg);
  const diagnostics = source?.withLocations(found) ?? found;
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);

  const handWritten = overlays === undefined ? undefined : loadOverlays(overlays, languages);

  function* files(): Iterable<GeneratedFile> {
    for (const emitter of emitters) {
      const { language } = emitter;
      const own = handWritten?.get(language) ?? [];
      try {
        for (const { path, contents } of emitter.emit(pkg, { overlays: own })) {
          yield { path: `${prefix}${language}/${path}`, contents };
        }
      } catch (error) {
        throw overlays === undefined
          ? error
          : inOverlayFolder(error, join(overlays, language), own);
      }
    }
  }
  return { files: files(), languages, warnings: diagnostics };
}
