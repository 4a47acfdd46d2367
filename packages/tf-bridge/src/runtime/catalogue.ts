import { defineCatalogue } from "@corbel/diagnostics";

export const catalogue = defineCatalogue("tf-runtime", {
  "unknown-token": {
    severity: "error",
    summary: "The engine names a resource or function that the plugin does not have.",
    message: ({ token, name }: { token: string; name: string }) =>
      `This build of the ${name} plugin has no ${token}.`,
    hint: () => "Check that the SDK and the plugin come from one run of corbel bridge.",
  },
  "no-parameters": {
    severity: "error",
    summary: "A bridged plugin is given arguments, as if it were the dynamic bridge.",
    message: () => "This plugin holds one Terraform provider, and takes no arguments.",
  },
  "newer-format": {
    severity: "error",
    summary: "A resource's state was stored by a newer version of Corbel.",
    message: ({ stored, known }: { stored: number; known: number }) =>
      `This resource's state has format ${stored}, but this plugin reads only up to ${known}.`,
    hint: () => "Build the plugin with a newer version of Corbel.",
  },
  "damaged-state": {
    severity: "error",
    summary: "The bookkeeping in a resource's stored outputs cannot be read.",
    message: (key: string) =>
      `This resource's stored ${key} is damaged or does not fit its outputs.`,
    hint: (key: string) =>
      `If the state was edited, undo that, or remove ${key} so that the outputs alone are used.`,
  },
  "late-replacement": {
    severity: "error",
    summary:
      "A change was planned as an update, but by the time of the update needs a replacement.",
    message: () => "This change now needs a replacement, though it was planned as an update.",
    hint: () => "Nothing was changed. Run the update again.",
  },
  "unreadable-asset": {
    severity: "error",
    summary: "The contents of an asset or archive cannot be read for Terraform.",
    message: (cause: string) => `Cannot read an asset: ${cause}`,
  },
});
