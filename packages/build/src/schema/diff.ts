import { hasErrors } from "@corbel/diagnostics";
import { diffPackages, type Package, type PackageDiff } from "@corbel/schema";
import type { ReferenceOptions } from "../options.ts";
import { loadEmitters } from "../sdks/load.ts";
import { loadSchema } from "./load.ts";

/** Compares two schema files, and the names in their SDKs. */
export async function diff(
  oldFile: string,
  newFile: string,
  { schemas }: ReferenceOptions,
): Promise<PackageDiff> {
  const before = loadSchema(oldFile, { schemas }).package;
  const after = loadSchema(newFile, { schemas }).package;
  return diffBound(before, after);
}

/** The same for packages that are already bound. */
export async function diffBound(before: Package, after: Package): Promise<PackageDiff> {
  // Where the old schema gives no SDK, no program can depend on that SDK's names.
  const sdks = (await loadEmitters()).filter((emitter) => !hasErrors(emitter.check(before)));
  return diffPackages(before, after, { sdks });
}
