import { defineCatalogue } from "@corbel/diagnostics";

export const diagnostic = defineCatalogue("plugin", {
  "cannot-bundle": {
    severity: "error",
    summary: "A provider's code has a syntax error, or imports something that cannot be bundled.",
    message: ({ text }: { text: string }) => text,
  },
  "missing-package": {
    severity: "error",
    summary: "A package that must be shipped beside the plugin is not installed.",
    message: ({ name, from }: { name: string; from: string }) =>
      `The plugin needs ${name}, which is not installed for ${from}.`,
    hint: ({ name }: { name: string }) => `Run: npm install ${name}`,
  },
  "unknown-format": {
    severity: "error",
    summary: "A built folder is damaged, or was written by a newer Corbel.",
    message: ({ file }: { file: string }) => `${file} is not in a format that this Corbel knows.`,
    hint: () => "Upgrade Corbel, or build the folder again.",
  },
});
