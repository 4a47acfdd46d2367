import {
  buildOpenApi,
  listOpenApi,
  type OpenApiListing,
  type OpenApiOptions,
  UsageError,
} from "@corbel/build";
import type { Flags } from "../flags.ts";
import { printDiagnostics, withProgress } from "../terminal.ts";
import { report } from "./build.ts";

type OpenApiFlags = Omit<Flags<OpenApiOptions>, "out"> & {
  readonly out?: string;
  readonly list?: boolean;
  readonly format: keyof typeof FORMATS;
};

const FORMATS = {
  text: listingText,
  json: ({ resources, skipped }: OpenApiListing) => JSON.stringify({ resources, skipped }, null, 2),
  config: ({ pinned }: OpenApiListing) => pinned.trimEnd(),
};

/** `corbel openapi` */
export async function openapi(document: string, flags: OpenApiFlags): Promise<void> {
  const { out, language: languages } = flags;
  if (flags.list) {
    const listing = await listOpenApi(document, flags);
    printDiagnostics(listing.warnings);
    console.log(FORMATS[flags.format](listing));
    return;
  }
  if (flags.format !== "text") throw new UsageError("--format goes with --list.");
  if (out === undefined)
    throw new UsageError("Give --out DIR to build, or --list to see what is found.");
  const built = await withProgress((onProgress) =>
    buildOpenApi(document, { ...flags, out, languages, onProgress }),
  );
  report(built, { out });
}

function listingText({ resources, functions, skipped }: OpenApiListing): string {
  const steps = ["create", "read", "update", "delete"] as const;
  return [
    `Resources (${resources.length})`,
    ...resources.flatMap((resource) => [
      `  ${resource.token}`,
      ...steps.map((step) => `    ${step.padEnd(6)}  ${resource[step] ?? "none"}`),
    ]),
    `\nFunctions (${functions.length})`,
    ...functions.map(({ token, call }) => `  ${token}  ${call}`),
    `\nSkipped (${skipped.length})`,
    ...skipped.flatMap(({ operation, reason }) => [`  ${operation}`, `    ${reason}`]),
  ].join("\n");
}
