import { join } from "node:path";
import { bridgePackage } from "@corbel/tf-bridge";
import { startProvider } from "@corbel/tf-client";
import { type DocumentedPackage, documentPackage, findDocs } from "@corbel/tf-docs";
import {
  documentedProvider,
  offlineEnvironment,
  terraformProvider,
  toolchain,
} from "@corbel-tools/toolchain";

export const binaries = {
  random: terraformProvider("random"),
  tls: terraformProvider("tls"),
  postgresql: terraformProvider("postgresql"),
  github: documentedProvider("github"),
  vault: documentedProvider("vault"),
  azurerm: documentedProvider("azurerm"),
};
export type Name = keyof typeof binaries;

export const docsOf = (name: Name) => join(toolchain.providerDocs, name);

/** Asks a real provider for its schemas, and nothing else, and documents them from its own pages. */
export async function documented(name: Name, include?: string[]): Promise<DocumentedPackage> {
  const provider = await startProvider(binaries[name], { env: offlineEnvironment });
  const schemas = await provider.schemas().finally(() => provider.close());
  let result!: DocumentedPackage;
  bridgePackage({
    binary: binaries[name],
    schemas,
    overrides: include && { include },
    document(mapped) {
      result = documentPackage(mapped, findDocs(docsOf(name)));
      return result.schema;
    },
  });
  return result;
}
