import { existsSync, readFileSync, statSync } from "node:fs";
import { DiagnosticError } from "@corbel/diagnostics";
import { report } from "../catalogue.ts";
import { compareText } from "../text.ts";

export const MANIFEST = ".corbel-manifest.json";
const FORMAT = 1;

/** Each generated file's path, and the fingerprint that tells whether someone has edited it. */
export type Manifest = Map<string, string>;

/** A relative path with `/` between its parts, which stays inside its folder on any system. */
export function isSafePath(path: string): boolean {
  return !/[\\\p{Cc}]|^[A-Za-z]:|(?:^|\/)\.{0,2}(?:\/|$)/u.test(path);
}

export function fingerprint(contents: string | Uint8Array): string {
  // Not imported, since a check writes nothing, and loading it is slow.
  return process.getBuiltinModule("node:crypto").hash("sha256", contents, "base64url").slice(0, 22);
}

/** A copied file can be a provider of a gigabyte, too large to hash on every run. */
export function sizeFingerprint(file: string): string {
  return `size:${statSync(file).size}`;
}

/** Whether a fingerprint tells only a file's size. */
export function isSizeOnly(print: string): boolean {
  return print.startsWith("size:");
}

export function isUnedited(file: string, expected: string): boolean {
  if (isSizeOnly(expected)) return sizeFingerprint(file) === expected;
  const bytes = readFileSync(file);
  if (fingerprint(bytes) === expected) return true;
  // Git may have checked the file out with CRLF.
  return fingerprint(bytes.toString().replaceAll("\r\n", "\n")) === expected;
}

/** What a folder's manifest says. */
export interface Listing {
  /** The `kind` that `writeTree` was given, if any. */
  readonly kind?: string | undefined;
  readonly files: Manifest;
  /**
   * The files that a run was adding, changing or removing, while it has not finished. Such a file
   * is ours only if it has this fingerprint, since the user may have taken its place since.
   */
  readonly pending?: Manifest;
}

/** @throws DiagnosticError if the file is damaged or of a newer format. A missing one is empty. */
export function readManifest(file: string): Listing {
  if (!existsSync(file)) return { files: new Map() };
  const damaged = new DiagnosticError(report("damaged-manifest", [], { file }));
  const text = new TextDecoder().decode(readFileSync(file));
  let stored: { format?: unknown; kind?: unknown; files?: unknown; pending?: unknown } | null;
  try {
    stored = JSON.parse(text);
  } catch {
    throw damaged;
  }
  const { format, kind, files, pending = {} } = stored ?? {};
  if (typeof format === "number" && format > FORMAT) {
    throw new DiagnosticError(report("newer-manifest", [], { file, format }));
  }
  const read = (list: unknown): Manifest => {
    if (format !== FORMAT || typeof list !== "object" || list === null) throw damaged;
    const entries = Object.entries(list);
    if (entries.some(([path, print]) => !isSafePath(path) || typeof print !== "string")) {
      throw damaged;
    }
    return new Map(entries);
  };
  if (kind !== undefined && typeof kind !== "string") throw damaged;
  return { kind, files: read(files), pending: read(pending) };
}

/** The manifest of the folder `prefix`, with the files that are inside it. */
export function printManifest(prefix: string, { kind, files, pending }: Listing): string {
  const inside = (manifest: Manifest): object =>
    Object.fromEntries(
      [...manifest]
        .filter(([path]) => path.startsWith(prefix))
        .sort(([a], [b]) => compareText(a, b))
        .map(([path, print]) => [path.slice(prefix.length), print]),
    );
  const stored = {
    format: FORMAT,
    kind,
    files: inside(files),
    pending: pending && inside(pending),
  };
  return `${JSON.stringify(stored, null, 1)}\n`;
}
