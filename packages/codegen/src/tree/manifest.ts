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

export function isUnedited(file: string, expected: string): boolean {
  if (expected.startsWith("size:")) return sizeFingerprint(file) === expected;
  const bytes = readFileSync(file);
  if (fingerprint(bytes) === expected) return true;
  // Git may have checked the file out with CRLF.
  return fingerprint(bytes.toString().replaceAll("\r\n", "\n")) === expected;
}

export function readManifest(file: string): Manifest {
  if (!existsSync(file)) return new Map();
  const damaged = new DiagnosticError(report("damaged-manifest", [], { file }));
  const text = new TextDecoder().decode(readFileSync(file));
  let stored: { format?: unknown; files?: unknown } | null;
  try {
    stored = JSON.parse(text);
  } catch {
    throw damaged;
  }
  const { format, files } = stored ?? {};
  if (typeof format === "number" && format > FORMAT) {
    throw new DiagnosticError(report("newer-manifest", [], { file, format }));
  }
  if (format !== FORMAT || typeof files !== "object" || files === null) throw damaged;
  const entries = Object.entries(files);
  if (entries.some(([path, print]) => !isSafePath(path) || typeof print !== "string")) {
    throw damaged;
  }
  return new Map(entries);
}

export function printManifest(manifest: Manifest): string {
  const files = Object.fromEntries([...manifest].sort(([a], [b]) => compareText(a, b)));
  return `${JSON.stringify({ format: FORMAT, files }, null, 1)}\n`;
}
