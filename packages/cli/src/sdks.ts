import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Emitter, GeneratedFile, OverlayFile } from "@corbel/codegen";
import { type Diagnostic, DiagnosticError, hasErrors } from "@corbel/diagnostics";
import type { Package, SourceDocument } from "@corbel/schema";
import { UsageError } from "./failure.ts";
import { LANGUAGES, type Language } from "./languages.ts";

const EMITTERS: Partial<Record<Language, () => Promise<Emitter>>> = {
  // nodejs
  python: async () => (await import("@corbel/codegen-python")).pythonEmitter,
  // go
};

/** Loads only the emitters that are asked for. */
export function loadEmitters(languages: readonly Language[] = LANGUAGES): Promise<Emitter[]> {
  return Promise.all(languages.flatMap((language) => EMITTERS[language]?.() ?? []));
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
  if (overlays !== undefined) checkOverlayFolder(overlays);
  const emitters = await loadEmitters(language);
  const found = emitters.flatMap((emitter) => emitter.check(pkg));
  const diagnostics = source?.withLocations(found) ?? found;
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);

  function* files(): Iterable<GeneratedFile> {
    for (const emitter of emitters) {
      const own = overlays === undefined ? [] : readOverlays(join(overlays, emitter.language));
      for (const { path, contents } of emitter.emit(pkg, { overlays: own })) {
        yield { path: `${prefix}${emitter.language}/${path}`, contents };
      }
    }
  }
  return { files: files(), warnings: diagnostics };
}

/** Files put straight into the folder would otherwise be left out without a word. */
function checkOverlayFolder(folder: string): void {
  const names = readdirSync(folder);
  if (LANGUAGES.some((language) => names.includes(language))) return;
  throw new UsageError(`${folder} needs a folder for each language: ${LANGUAGES.join(", ")}.`);
}

/** What editors and tools leave beside hand-written files. */
const CLUTTER = /^(?:\..*|.*~|node_modules|__pycache__)$/;

function readOverlays(root: string, prefix = ""): OverlayFile[] {
  if (!existsSync(root)) return [];
  const names = readdirSync(join(root, prefix)).filter((name) => !CLUTTER.test(name));
  return names.sort().flatMap((name) => {
    const path = prefix + name;
    if (statSync(join(root, path)).isDirectory()) return readOverlays(root, `${path}/`);
    return [{ path, contents: readFileSync(join(root, path)) }];
  });
}
