import { defineCatalogue } from "@corbel/diagnostics";

export const catalogue = defineCatalogue("tf-runtime", {
  "unknown-token": {
    severity: "error",
    summary: "The engine names a resource or function that the plugin does not have.",
    message: ({ token, name }: { token: string; name: string }) =>
      `This build of the ${name} plugin has no ${token}.`,
    hint: () => "Check that the SDK and the plugin come from one run of corbel bridge.",
  },
  "not-listable": {
    severity: "error",
    summary: "A list is asked of a resource for which the Terraform provider has no list resource.",
    message: (token: string) => `${token} cannot be listed: the provider has no list of them.`,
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
  "edited-output": {
    severity: "error",
    summary:
      "A large output that a resource's stored Terraform state borrows from has been edited.",
    message: (name: string) =>
      `This resource's stored output ${name} has been changed, and its Terraform state depends on it.`,
    hint: () => "Undo the edit, or remove __corbel so that the outputs alone are used.",
  },
  "cannot-move": {
    severity: "error",
    summary: "An alias changes a resource's Terraform type, and the provider cannot convert it.",
    message: ({ from, to, cause }: { from: string; to: string; cause: string }) =>
      `This resource is stored as a ${from}, which the provider cannot turn into a ${to}: ${cause}`,
    hint: () => "Nothing was changed. Remove the alias, or import the object as its new type.",
  },
  "half-made": {
    severity: "error",
    summary: "A retry cannot finish a create that failed after it had made an object.",
    message: () =>
      "The create failed after it had made an object. A retry cannot make it again under the same ID.",
    hint: () => "It is recorded, and the next `pulumi up` replaces it.",
  },
  "unplanned-result": {
    severity: "warning",
    summary: "The provider's result differs from its plan, as when it normalises an input.",
    message: () => "The provider stored another value than it had planned. Its value is kept.",
  },
  "fraction-in-integer": {
    severity: "warning",
    summary: "The provider returns a fraction for a field that the overrides show as an integer.",
    message: () =>
      "The provider returned a fraction, but the overrides show an integer. State keeps it; a Python or Go program cannot.",
    hint: () => 'Give the field "type: number".',
  },
  "removed-setting": {
    severity: "warning",
    summary: "A stack holds a setting that this version of the provider does not have.",
    message: (name: string) =>
      `The stack holds the setting ${name}, which this version of the provider lacks. It is ignored.`,
  },
  "unknown-settings": {
    severity: "error",
    summary: "`terraformConfig` is called before all of the provider's settings are known.",
    message: () => "terraformConfig needs a configured provider, all of whose settings are known.",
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
