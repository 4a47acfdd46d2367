import { type Diagnostic, DiagnosticError, hasErrors } from "@corbel/diagnostics";
import type { PackageSpec } from "@corbel/schema";
import type { ProviderSchemas } from "@corbel/tf-client";
import { type DataFile, dataFiles } from "./data/write.ts";
import { draftPackage } from "./draft-package.ts";
import { type MappedPackage, mappedPackage } from "./mapped-package.ts";
import type { Overrides } from "./overrides/types.ts";

/** What `bridgePackage` takes: a Terraform provider's schemas, and the overrides to apply. */
export interface BridgeSource {
  /** The provider's path. Nothing is read from it, but it tells the provider's name and version. */
  readonly binary: string;
  readonly schemas: ProviderSchemas;
  /** Checked here, so a parsed file can be passed as it is. */
  readonly overrides?: Overrides;
  /** Gives the schema with other descriptions, as `@corbel/tf-docs` does. It must change no name or type. */
  readonly document?: ((mapped: MappedPackage) => PackageSpec) | undefined;
}

/** What `bridgePackage` returns: a Pulumi schema, and the data for a plugin that serves it. */
export interface Bridge {
  readonly schema: PackageSpec & { readonly version: string };
  /**
   * The plugin's data, `schema.json` among it. Written to one folder with a copy of the provider
   * under its own name, it is what `@corbel/tf-bridge/runtime` serves.
   */
  readonly files: readonly DataFile[];
  readonly warnings: readonly Diagnostic[];
}

/**
 * Makes a Pulumi package of a Terraform provider's schemas.
 * @throws DiagnosticError with every mistake in the overrides, each at its path in them.
 */
export function bridgePackage(source: BridgeSource): Bridge {
  const { binary, schemas, overrides: given, document } = source;
  const { about, overrides, tokens, spec, diagnostics } = draftPackage(binary, schemas, given);
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  const documented = document?.(mappedPackage(spec, about, schemas, tokens, overrides));
  const schema = { ...(documented ?? spec), version: about.version };
  const schemaBytes = Buffer.from(`${JSON.stringify(schema, null, 2)}\n`);
  return { schema, files: dataFiles(about, schemas, tokens, schemaBytes), warnings: diagnostics };
}
