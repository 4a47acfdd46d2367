// Each function loads its own code, so that checking a schema starts no bundler and no front end.
import type { Diagnostic } from "@corbel/diagnostics";
import type { PackageDiff } from "@corbel/schema";
import type { BuildOptions } from "./authored/options.ts";
import type { WatchOptions } from "./authored/watch.ts";
import type { DerivedOverrides, DeriveOptions } from "./bridged/derive-overrides.ts";
import type { BridgeOptions } from "./bridged/options.ts";
import type { BridgedPlugin } from "./bridged/start.ts";
import type { DocsOptions, GeneratedDocs } from "./docs/generate.ts";
import type { DownloadProgress } from "./fetch/options.ts";
import type { Finding, Rule } from "./modules/rules.ts";
import type { OpenApiListing, OpenApiListOptions, OpenApiOptions } from "./openapi/options.ts";
import type { BuiltPlugin, ReferenceOptions } from "./options.ts";
import type { PackedPlugin, PackOptions } from "./plugin/pack-options.ts";
import type { Project, ProjectOptions } from "./project/create.ts";
import type { CheckOptions } from "./schema/check.ts";
import type { FixOptions } from "./schema/fix.ts";
import type { GeneratedSdks, GenerateOptions } from "./sdks/generate.ts";

export {
  LANGUAGE_TITLES,
  LANGUAGES,
  type Language,
  type LanguageChoice,
} from "./sdks/languages.ts";
export { isUsageError, UsageError } from "./usage-error.ts";
export type {
  BridgedPlugin,
  BridgeOptions,
  BuildOptions,
  BuiltPlugin,
  CheckOptions,
  DerivedOverrides,
  DeriveOptions,
  DocsOptions,
  DownloadProgress,
  Finding,
  FixOptions,
  GeneratedDocs,
  GeneratedSdks,
  GenerateOptions,
  OpenApiListing,
  OpenApiListOptions,
  OpenApiOptions,
  PackedPlugin,
  PackOptions,
  Project,
  ProjectOptions,
  ReferenceOptions,
  Rule,
  WatchOptions,
};

/**
 * Writes a schema, a plugin and SDKs from a module whose default export is a provider definition,
 * as `corbel build` does. The module runs in a process of its own.
 * @throws DiagnosticError if it cannot be bundled or loaded, or defines an invalid package.
 */
export async function buildProvider(entry: string, options: BuildOptions): Promise<BuiltPlugin> {
  return (await import("./authored/build.ts")).build(entry, options);
}

/**
 * Does what `buildProvider` does, and again after each save, as `corbel build --watch` does. It
 * resolves once `signal` has aborted, and rejects only for a wrong argument or if a callback throws.
 */
export async function watchProvider(entry: string, options: WatchOptions): Promise<void> {
  return (await import("./authored/watch.ts")).watch(entry, options);
}

/**
 * Writes a schema, a plugin and SDKs from a Terraform provider, as `corbel bridge` does.
 * @param provider - Its binary, or its address: `[[HOST/]NAMESPACE/]NAME[@CONSTRAINT]`. A download
 * is pinned in `corbel.lock.json` in the working directory.
 * @throws DiagnosticError if a download fails or is refused, the provider does not start, or the
 * overrides have mistakes.
 */
export async function bridgeProvider(
  provider: string,
  options: BridgeOptions,
): Promise<BridgedPlugin> {
  return (await import("./bridged/start.ts")).bridge(provider, options);
}

/**
 * Writes a schema, a plugin and SDKs from an OpenAPI document, as `corbel openapi` does.
 * @throws DiagnosticError if the document cannot be read, or the config has mistakes.
 */
export async function buildOpenApi(file: string, options: OpenApiOptions): Promise<BuiltPlugin> {
  return (await import("./openapi/build.ts")).build(file, options);
}

/**
 * Gives what an OpenAPI document has and what is skipped, as `corbel openapi --list` does.
 * @throws DiagnosticError if the document cannot be read, or the config has mistakes.
 */
export async function listOpenApi(
  file: string,
  options: OpenApiListOptions = {},
): Promise<OpenApiListing> {
  return (await import("./openapi/read.ts")).list(file, options);
}

/**
 * Writes the overrides under which a Terraform provider has the names and shapes of a schema, as
 * `corbel overrides` does.
 * @param provider - As for `bridgeProvider`.
 * @throws DiagnosticError if the provider cannot be had, or the schema or the given overrides have
 * mistakes. What cannot be matched is in the result, and is no error.
 */
export async function deriveOverrides(
  provider: string,
  options: DeriveOptions,
): Promise<DerivedOverrides> {
  return (await import("./bridged/derive-overrides.ts")).derive(provider, options);
}

/**
 * Writes the SDKs of a schema file, each to `out/LANGUAGE`, as `corbel gen` does.
 * @throws DiagnosticError if the schema has errors.
 */
export async function generateSdks(file: string, options: GenerateOptions): Promise<GeneratedSdks> {
  return (await import("./sdks/generate.ts")).generate(file, options);
}

/**
 * Writes the reference pages of a schema file to `out`, as `corbel docs` does.
 * @throws DiagnosticError if the schema has errors.
 */
export async function generateDocs(file: string, options: DocsOptions): Promise<GeneratedDocs> {
  return (await import("./docs/generate.ts")).generate(file, options);
}

/**
 * Writes the archives that `pulumi plugin install` takes, as `corbel pack` does.
 * @param folder - One that `buildProvider` or `bridgeProvider` wrote, in this or an earlier release.
 */
export async function packPlugin(folder: string, options: PackOptions = {}): Promise<PackedPlugin> {
  return (await import("./plugin/pack.ts")).pack(folder, options);
}

/** Gives every error and warning in a schema file, with its place, as `corbel check` does. */
export async function checkSchema(
  file: string,
  options: CheckOptions = {},
): Promise<readonly Diagnostic[]> {
  return (await import("./schema/check.ts")).check(file, options);
}

/** Declares each dangling type as an overlay, as `corbel fix` does, and gives their tokens. */
export async function fixSchema(
  file: string,
  options: FixOptions = {},
): Promise<readonly string[]> {
  return (await import("./schema/fix.ts")).fix(file, options);
}

/**
 * Says whom each change between two schema files breaks, as `corbel diff` does.
 * @throws DiagnosticError if either schema has errors.
 */
export async function diffSchemas(
  oldFile: string,
  newFile: string,
  options: ReferenceOptions = {},
): Promise<PackageDiff> {
  return (await import("./schema/diff.ts")).diff(oldFile, newFile, options);
}

/** Starts a provider project in a new or empty folder, as `corbel new` does. */
export async function createProject(folder: string, options: ProjectOptions): Promise<Project> {
  return (await import("./project/create.ts")).create(folder, options);
}
