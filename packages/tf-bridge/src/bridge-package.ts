import { basename, dirname } from "node:path";
import { type Diagnostic, DiagnosticError, hasErrors } from "@corbel/diagnostics";
import type { PackageSpec } from "@corbel/schema";
import type { ProviderSchemas } from "@corbel/tf-client";
import { catalogue } from "./catalogue.ts";
import { type DataFile, dataFiles } from "./data/write.ts";
import { parseOverrides } from "./overrides/parse.ts";
import type { Overrides } from "./overrides/types.ts";
import { packageSpec } from "./schema/package-spec.ts";
import { assignTokens, inferPrefix } from "./tokens.ts";

export interface BridgeSource {
  /** The provider's path. Nothing is read from it, but it tells the provider's name and version. */
  readonly binary: string;
  readonly schemas: ProviderSchemas;
  /** Checked here, so a parsed file can be passed as it is. */
  readonly overrides?: Overrides;
}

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
export function bridgePackage({ binary, schemas, overrides: given }: BridgeSource): Bridge {
  const { overrides, diagnostics: malformed } = parseOverrides(given);
  const diagnostics = [...malformed];
  const names = {
    resources: schemas.resources.names,
    dataSources: schemas.dataSources.names,
    functions: schemas.functions.names,
  };
  const file = describeFile(binary);
  const prefix = overrides.resourcePrefix?.replace(/_$/, "") ?? inferPrefix(names) ?? file.name;
  const name = overrides.name ?? file.name ?? prefix;
  if (name === undefined) {
    throw new DiagnosticError([...diagnostics, catalogue("unnamed-package", [])]);
  }
  const version = overrides.version?.replace(/^v/, "") ?? file.version ?? "0.0.0";
  const about = { name, prefix: prefix ?? name, version, binary: basename(binary) };

  const tokens = assignTokens(names, about, overrides, diagnostics);
  const schema = { ...packageSpec(about, schemas, tokens, overrides, diagnostics), version };
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  const schemaBytes = Buffer.from(`${JSON.stringify(schema, null, 2)}\n`);
  return { schema, files: dataFiles(about, schemas, tokens, schemaBytes), warnings: diagnostics };
}

const VERSION = String.raw`\d+\.\d+\.\d+(?:-[0-9A-Za-z.-]+?)?`;
const FILE_NAME = new RegExp(
  `^terraform-provider-([\\w-]+?)(?:_v?(${VERSION}))?(?:_x\\d)?(?:\\.exe)?$`,
);

/** Registries name a file `terraform-provider-NAME_vVERSION`, and mirrors keep it in `VERSION/OS_ARCH/`. */
function describeFile(binary: string): { name: string | undefined; version: string | undefined } {
  const [, name, version] = FILE_NAME.exec(basename(binary)) ?? [];
  const folder = basename(dirname(dirname(binary)));
  return {
    name,
    version: version ?? (new RegExp(`^${VERSION}$`).test(folder) ? folder : undefined),
  };
}
