import type { TreeFile } from "@corbel/codegen";
import type { PackageSpec } from "@corbel/schema";
import type { MappedPackage } from "@corbel/tf-bridge";
import type { DocumentedPackage } from "@corbel/tf-docs";

/** Reads a provider's pages when `bridgePackage` calls `document`, and keeps what came of it. */
export interface Documenter {
  document(mapped: MappedPackage): PackageSpec;
  result?: DocumentedPackage;
}

/** Without a folder, no code for documentation is loaded. */
export async function openDocs(folder: string | undefined): Promise<Documenter | undefined> {
  if (folder === undefined) return undefined;
  const { documentPackage, findDocs } = await import("@corbel/tf-docs");
  const docs = findDocs(folder);
  const documenter: Documenter = {
    document(mapped) {
      documenter.result = documentPackage(mapped, docs);
      return documenter.result.schema;
    },
  };
  return documenter;
}

/** The whole report, which is too long for a terminal. */
export function coverageFile({ coverage }: DocumentedPackage): TreeFile {
  const contents = `${JSON.stringify({ format: 1, ...coverage }, null, 2)}\n`;
  return { path: "docs-coverage.json", contents };
}
