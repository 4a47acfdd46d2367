import { basename, dirname, sep } from "node:path";
import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import type { PackageSpec } from "@corbel/schema";
import type { ProviderSchemas } from "@corbel/tf-client";
import { catalogue } from "./catalogue.ts";
import type { Identity } from "./members.ts";
import { blameRules, checkRules } from "./overrides/check-rules.ts";
import { parseOverrides } from "./overrides/parse.ts";
import type { Overrides } from "./overrides/types.ts";
import { packageSpec } from "./schema/package-spec.ts";
import { assignTokens, inferPrefix, type MemberNames, type Tokens } from "./tokens.ts";

/** A package as some overrides would make it. It is of use only if no diagnostic is an error. */
export interface Draft {
  readonly about: Identity & { readonly version: string; readonly binary: string };
  /** Those of the given overrides that are well formed. */
  readonly overrides: Overrides;
  readonly names: MemberNames;
  readonly tokens: Tokens;
  readonly spec: PackageSpec;
  readonly diagnostics: readonly Diagnostic[];
}

/** Names a provider's members and writes their schema, noting every mistake in the overrides. */
export function draftPackage(binary: string, schemas: ProviderSchemas, given: unknown): Draft {
  const { overrides, diagnostics: malformed } = parseOverrides(given);
  const diagnostics = [...malformed];
  const names = {
    resources: schemas.resources.names,
    dataSources: schemas.dataSources.names,
    functions: schemas.functions.names,
    ephemeralResources: schemas.ephemeralResources?.names ?? [],
  };
  const file = describeFile(binary);
  const prefix = overrides.resourcePrefix?.replace(/_$/, "") ?? inferPrefix(names) ?? file.name;
  const name = overrides.name ?? file.name ?? prefix;
  if (name === undefined) {
    throw new DiagnosticError([...diagnostics, catalogue("unnamed-package", [])]);
  }
  const version = overrides.version?.replace(/^v/, "") ?? file.version ?? "0.0.0";
  const address = overrides.address ?? file.address;
  const about = { name, prefix: prefix ?? name, version, address, binary: basename(binary) };

  const tokens = assignTokens(names, about, overrides, diagnostics);
  const spec = packageSpec(about, schemas, tokens, overrides, diagnostics);
  const found = [...blameRules(diagnostics, overrides), ...checkRules(schemas, tokens, overrides)];
  return { about, overrides, names, tokens, spec, diagnostics: found };
}

const VERSION = String.raw`\d+\.\d+\.\d+(?:-[0-9A-Za-z.-]+?)?`;
const FILE_NAME = new RegExp(
  `^terraform-provider-([\\w-]+?)(?:_v?(${VERSION}))?(?:_x\\d)?(?:\\.exe)?$`,
);

/**
 * Registries name a file `terraform-provider-NAME_vVERSION`, and mirrors keep it in
 * `HOST/NAMESPACE/NAME/VERSION/OS_ARCH/`.
 */
function describeFile(binary: string): Record<"name" | "version" | "address", string | undefined> {
  const [, name, version] = FILE_NAME.exec(basename(binary)) ?? [];
  const folders = dirname(binary).split(sep);
  const [host = "", namespace, type] = folders.slice(-5);
  const folder = folders.at(-2) ?? "";
  const isVersion = new RegExp(`^${VERSION}$`).test(folder);
  const inMirror = isVersion && type === name && /^\w[\w-]*\.\w/.test(host);
  return {
    name,
    version: version ?? (isVersion ? folder : undefined),
    address: inMirror ? `${host}/${namespace}/${type}` : undefined,
  };
}
