import { isDeepStrictEqual } from "node:util";
import { DiagnosticError, isDiagnosticError } from "@corbel/diagnostics";
import { bindPackage } from "./bind/bind.ts";
import { catalogue } from "./catalogue.ts";
import { type Items, insertItems } from "./document/insert.ts";
import { type ParsedFile, parseFile } from "./document/read.ts";
import type { Package } from "./model.ts";
import type { PackageSpec } from "./spec.ts";
import { own } from "./support.ts";

/** What `declareOverlays` returns. The caller writes `text` to the file. */
export interface DeclaredOverlays {
  /** The new content of the file. All of the old text is still in it, as it was. */
  readonly text: string;
  /** The tokens that were dangling, sorted. */
  readonly tokens: readonly string[];
}

/**
 * Declares each dangling token in a schema file as an overlay, which changes no SDK of Corbel's.
 * @throws DiagnosticError if the schema has other errors.
 */
export function declareOverlays(content: string | Uint8Array, file: string): DeclaredOverlays {
  const original = parseFile(content, file);
  const { name, overlays } = bindOrThrow(original);
  const { types, allowedPackageNames } = original.value as PackageSpec;
  const tokens = overlays.map(({ token }) => token).filter((token) => !own(types, token));
  if (tokens.length === 0) return { text: original.bom + original.text, tokens };

  const declarations = tokens.map((token) => [token, { type: "object", isOverlay: true }]);
  let fixed = add(original, "types", Object.fromEntries(declarations));
  // A dangling token may start with any name, but a declared one may not.
  const prefixes = new Set(tokens.map((token) => token.slice(0, token.indexOf(":"))));
  for (const allowed of [name, ...(allowedPackageNames ?? [])]) prefixes.delete(allowed);
  if (prefixes.size > 0) fixed = add(fixed, "allowedPackageNames", [...prefixes]);
  // The places would be in a text that nobody has seen, so these errors go without.
  const { package: bound, diagnostics } = bindPackage(fixed.value);
  if (!bound) throw new DiagnosticError(diagnostics);
  return { text: original.bom + fixed.text, tokens };
}

function bindOrThrow({ value, document }: ParsedFile): Package {
  const result = bindPackage(value, { source: document, allowDangling: true });
  if (!result.package) throw new DiagnosticError(result.diagnostics);
  return result.package;
}

/** Reads the new text back, since YAML has many ways to make one place stand for another. */
function add(file: ParsedFile, key: string, items: Items): ParsedFile {
  const before = file.value as Record<string, Items | undefined>;
  const merged = Array.isArray(items)
    ? [...items, ...((before[key] ?? []) as string[])]
    : { ...items, ...before[key] };
  try {
    const edited = parseFile(insertItems(file, key, items), file.document.file);
    if (isDeepStrictEqual(edited.value, { ...before, [key]: merged })) return edited;
  } catch (error) {
    if (!isDiagnosticError(error)) throw error;
  }
  throw new DiagnosticError(file.document.withLocations([catalogue("cannot-fix", [key], { key })]));
}
