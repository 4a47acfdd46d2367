import { defineCatalogue } from "@corbel/diagnostics";

/** The way round any library that cannot be bundled. */
export function shipAsInstalled(name: string): string {
  return `Add --external ${name} to ship that package as it is installed.`;
}

interface MissingPlatforms {
  readonly missing: readonly string[];
  readonly possible: readonly string[];
  readonly isBridged: boolean;
}

/** What can go wrong in making a plugin's folder, or in reading one. */
export const diagnostic = defineCatalogue("plugin", {
  "cannot-bundle": {
    severity: "error",
    summary: "A provider's code has a syntax error, or imports something that cannot be bundled.",
    message: ({ text }: { text: string; hint?: string | undefined }) => text,
    hint: ({ hint }: { hint?: string | undefined }) => hint,
  },
  "missed-file": {
    severity: "warning",
    summary: "A provider's code names a file beside it that the plugin will not have.",
    message: ({ file }: { file: string }) =>
      `The plugin will not have ${file}, which this code seems to read.`,
    hint: ({ file }: { file: string }) =>
      `Add --copy ${/^[\w./\\@-]+$/.test(file) ? file : JSON.stringify(file)}`,
  },
  "missed-library-file": {
    severity: "warning",
    summary: "A bundled library has native code or data files, which the plugin will not have.",
    message: ({ library, file }: { library: string; file: string; gateway: string }) =>
      `${library} seems to load its ${file}, which a bundle does not hold.`,
    hint: ({ gateway }: { gateway: string }) => shipAsInstalled(gateway),
  },
  "external-twice": {
    severity: "error",
    summary: "The bundled code needs two installed copies of a package that `--external` names.",
    message: ({ name, folders }: { name: string; folders: readonly string[] }) =>
      `Only one ${name} can lie beside the plugin, but its code imports these: ${folders.join(", ")}.`,
    hint: () => "Give --external the libraries that import it too, or install one version for all.",
  },
  "missing-package": {
    severity: "error",
    summary: "A package that must be shipped beside the plugin is not installed.",
    message: ({ name, from }: { name: string; from: string }) =>
      `The plugin needs ${name}, which is not installed for ${from}.`,
    hint: ({ name }: { name: string }) => `Run: npm install ${name}`,
  },
  "missing-platform": {
    severity: "warning",
    summary: "A built folder holds native code, but none for a platform that was to be packed.",
    message: ({ missing, possible, isBridged }: MissingPlatforms) =>
      `This plugin holds ${isBridged ? "a Terraform provider" : "a native addon"} for ` +
      `${possible.join(", ")}, but none for ${missing.join(", ")}.`,
    hint: ({ missing, possible, isBridged }: MissingPlatforms) =>
      isBridged
        ? `Run corbel bridge with the provider's address and --platform ${[...possible, ...missing].join(",")}`
        : "Run corbel build on each of those platforms.",
  },
  "foreign-name": {
    severity: "warning",
    summary: "An SDK's name is under Pulumi's own scope or repositories, or is a placeholder.",
    message: ({ name }: { name: string; key: string }) =>
      `An SDK is named ${name}, which is not yours to publish.`,
    hint: ({ key }: { key: string }) =>
      `Set ${key} in the package's definition or overrides, and build again.`,
  },
  "unknown-format": {
    severity: "error",
    summary: "A built folder is damaged, or was written by a newer Corbel.",
    message: ({ file }: { file: string }) => `${file} is not in a format that this Corbel knows.`,
    hint: () => "Upgrade Corbel, or build the folder again.",
  },
});
