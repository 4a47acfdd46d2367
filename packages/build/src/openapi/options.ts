import type { Diagnostic } from "@corbel/diagnostics";
import type { Listing } from "@corbel/openapi";
import type { OutputOptions } from "../options.ts";

/** How to read an OpenAPI document. */
export interface OpenApiListOptions {
  /** YAML, JSON or a TypeScript module. Without one, the document gives the name and the version. */
  readonly config?: string | undefined;
}

/** What `buildOpenApi` writes. */
export interface OpenApiOptions extends OutputOptions, OpenApiListOptions {}

/** What `listOpenApi` found. */
export interface OpenApiListing extends Listing {
  /** A config in YAML that fixes the name and the operations of each resource and function. */
  readonly pinned: string;
  readonly warnings: readonly Diagnostic[];
}
