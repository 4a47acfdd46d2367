import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Emitter, type OverlayFile, writeTree } from "@corbel/codegen";
import { describeDiagnostic, isDiagnosticError } from "@corbel/diagnostics";
import type { Package } from "@corbel/schema";

/** A package to generate and compile. */
export interface Subject {
  /** Unique in its batch, and safe as a folder's name: `providers-random`. */
  readonly id: string;
  readonly package: Package;
  /** The subjects of the same batch that it refers to, directly or not. Absent ones are not here. */
  readonly dependencies?: readonly Subject[];
  readonly overlays?: readonly OverlayFile[];
}

export interface Sdk extends Subject {
  /** The SDK's root: `<work>/<id>`. */
  readonly folder: string;
  readonly dependencies: readonly Sdk[];
}

/** What the compiler or the runtime said, by the id of each SDK that failed. */
export type Failures = Map<string, string>;

export interface Language {
  readonly emitter: Emitter;
  /** Compiles and loads all the SDKs, in as few processes as it can. It may write under `work`. */
  compile(sdks: readonly Sdk[], work: string): Promise<Failures>;
  /** Checks that need no compiler, and so no other package. */
  lint?(sdks: readonly Sdk[], work: string): Failures;
  /** Why this package's SDK cannot be compiled here, if so. It is still generated and linted. */
  exception?(subject: Subject): string | undefined;
}

/** Generates and compiles a batch in a folder of its own. Set CORBEL_KEEP_SCRATCH to keep that. */
export async function generateAndCompile(
  language: Language,
  subjects: readonly Subject[],
): Promise<Failures> {
  const parent = join(import.meta.dirname, "../.scratch");
  mkdirSync(parent, { recursive: true });
  const work = mkdtempSync(join(parent, `${language.emitter.language}-`));
  try {
    const failures: Failures = new Map();
    const toSdk = (subject: Subject): Sdk => ({
      ...subject,
      folder: join(work, subject.id),
      dependencies: subject.dependencies?.map(toSdk) ?? [],
    });
    const sdks = subjects.map(toSdk);
    for (const sdk of sdks) {
      try {
        writeTree(sdk.folder, language.emitter.emit(sdk.package, { overlays: sdk.overlays }));
      } catch (error) {
        failures.set(sdk.id, describe(error));
      }
    }
    const generated = sdks.filter((sdk) => !failures.has(sdk.id));
    const untidy = (generated.length > 0 && language.lint?.(generated, work)) || [];
    const ready = generated.filter((sdk) => !language.exception?.(sdk));
    const broken = ready.length > 0 ? await language.compile(ready, work) : [];
    return new Map([...failures, ...untidy, ...broken]);
  } finally {
    if (!process.env.CORBEL_KEEP_SCRATCH) rmSync(work, { recursive: true, force: true });
  }
}

function describe(error: unknown): string {
  if (isDiagnosticError(error)) return error.diagnostics.map(describeDiagnostic).join("\n");
  return error instanceof Error ? (error.stack ?? error.message) : String(error);
}
