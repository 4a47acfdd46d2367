import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, isDiagnosticError } from "@corbel/diagnostics";
import type { Change, Package } from "@corbel/schema";
import type { DataFile } from "@corbel/tf-bridge";
import { replaceFile } from "../replace-file.ts";
import { diffBound } from "../schema/diff.ts";
import { loadSchema } from "../schema/load.ts";
import { diagnostic } from "./catalogue.ts";

/** The rest are counted. */
const SHOWN_CHANGES = 10;

/**
 * Says how a package breaks the one that `out` still holds. The earlier schema is then kept in
 * `previous-schema.json`, since the overrides that would undo the break are derived from it.
 */
export async function checkAgainstEarlier(
  out: string,
  current: Package,
  files: readonly DataFile[],
): Promise<Diagnostic[]> {
  const [file, kept] = [join(out, "schema.json"), join(out, "previous-schema.json")];
  if (!isFile(file)) return [];
  const bytes = readFileSync(file);
  const next = files.find(({ path }) => path === "schema.json")?.contents;
  if (bytes.equals(Buffer.from(next ?? ""))) return [];
  const last = packageIn(file);
  if (!last) return [diagnostic("unreadable-earlier-schema", [], { file })];
  const breaking = await breaksBetween(last, current);
  if (breaking.length === 0) return [];

  const shown = breaking
    .slice(0, SHOWN_CHANGES)
    .map((change) => diagnostic("breaking-change", [], change));
  const summary = { count: breaking.length, file, kept };
  // Overrides seldom mend all of a break at once, and the next try needs the same schema.
  const released = isFile(kept) && packageIn(kept);
  if (released) {
    const left = (await breaksBetween(released, current)).length;
    if (left === 0 || left < (await breaksBetween(released, last)).length) {
      return [...shown, diagnostic("undoes-earlier-break", [], { ...summary, left })];
    }
  }
  replaceFile(kept, bytes.toString());
  return [...shown, diagnostic("breaks-earlier-schema", [], summary)];
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() === true;
}

/** Nothing where the file is no valid schema. */
function packageIn(file: string): Package | undefined {
  try {
    return loadSchema(file).package;
  } catch (error) {
    if (!isDiagnosticError(error)) throw error;
    return undefined;
  }
}

async function breaksBetween(before: Package, after: Package): Promise<Change[]> {
  const { changes } = await diffBound(before, after);
  return changes.filter(({ breaks }) => breaks.length > 0);
}
