// The options and results that several functions share.
import type { Diagnostic } from "@corbel/diagnostics";
import type { PackageSpec } from "@corbel/schema";
import type { LanguageChoice } from "./sdks/languages.ts";

/** For work that can take long. */
export interface ProgressOptions {
  /** Called as each step starts, with a few words such as "Bundling the plugin". */
  readonly onProgress?: ((step: string) => void) | undefined;
}

/** For a schema that refers to the types of other packages. */
export interface ReferenceOptions {
  /** Files and folders that hold those packages' schemas. */
  readonly schemas?: readonly string[] | undefined;
}

/** Which SDKs to write. */
export interface SdkOptions {
  /** Built-in languages, modules that export an emitter, or emitters. By default, `LANGUAGES`. */
  readonly languages?: readonly LanguageChoice[] | undefined;
  /** A folder with a subfolder of hand-written files for each language. */
  readonly overlays?: string | undefined;
}

/** For each function that writes SDKs. */
export interface OutputOptions extends SdkOptions, ProgressOptions {
  /** The folder to write. Files in it that Corbel did not write are left alone. */
  readonly out: string;
}

/** Describes a folder with `schema.json`, the plugin in `bin/`, and each SDK in `sdk/LANGUAGE/`. */
export interface BuiltPlugin {
  /** What `schema.json` holds. */
  readonly schema: PackageSpec & { readonly version: string };
  /** The language of each SDK, which is its folder in `sdk/`. */
  readonly languages: readonly string[];
  readonly warnings: readonly Diagnostic[];
}
