import { defineCatalogue } from "@corbel/diagnostics";

type Hinted = { hint: string | undefined };

export const catalogue = defineCatalogue("tf-bridge", {
  "unknown-override": {
    severity: "error",
    summary: "An overrides file has a key that means nothing in its place.",
    message: ({ key }: { key: string } & Hinted) => `${JSON.stringify(key)} is not an override.`,
    hint: ({ hint }: Hinted) => hint,
  },
  "invalid-override": {
    severity: "error",
    summary: "An override's value is of the wrong kind or form.",
    message: ({ expected }: { expected: string } & Hinted) => `Expected ${expected}.`,
    hint: ({ hint }: Hinted) => hint,
  },
  "too-deep": {
    severity: "error",
    summary: "Overrides nest deeper than any provider does, or contain themselves.",
    message: ({ limit }: { limit: number }) => `The overrides nest more than ${limit} keys deep.`,
  },
  "unknown-member": {
    severity: "error",
    summary: "An override names a resource, data source or function that the provider lacks.",
    message: ({ what, name }: { what: string; name: string } & Hinted) =>
      `The provider has no ${what} ${JSON.stringify(name)}.`,
    hint: ({ hint }: Hinted) => hint,
  },
  "excluded-member": {
    severity: "warning",
    summary: "An override is for something that `include` or `exclude` leaves out.",
    message: ({ name }: { name: string }) => `${name} is left out, so its overrides do nothing.`,
  },
  "idle-rule": {
    severity: "error",
    summary: "A key with `*`, or a field under such a key or under `anyDepth`, matches nothing.",
    message: ({ cause }: { cause: string } & Hinted) => `This rule matches nothing: ${cause}.`,
    hint: ({ hint }: Hinted) => hint,
  },
  "token-in-rule": {
    severity: "error",
    summary: "A key with `*` gives a token, which can belong to only one member.",
    message: () => "A token belongs to one member, so a key with * cannot give it.",
    hint: () => "Put it under the member's own name, or use modules or tokenPrefix.",
  },
  "token-clash": {
    severity: "error",
    summary: "Two overrides give the same token, or one name to different types.",
    message: ({ token, other }: { token: string; other: string }) =>
      `${token} already belongs to ${other}.`,
  },
  "reserved-name": {
    severity: "error",
    summary: "An override gives a field a name that Pulumi keeps for itself.",
    message: ({ name }: { name: string }) => `Pulumi keeps the name "${name}" for itself here.`,
  },
  "unusable-id": {
    severity: "error",
    summary: "The attribute that an override names as the ID cannot serve as one.",
    message: ({ cause }: { cause: string } & Hinted) => `This cannot be the ID: ${cause}.`,
    hint: ({ hint }: Hinted) => hint,
  },
  "unnamed-package": {
    severity: "error",
    summary: "Neither the provider's file nor its resources say what the package is called.",
    message: () => "The package has no name.",
    hint: () => "Call the file terraform-provider-NAME, or set name in the overrides.",
  },
  "newer-plugin-data": {
    severity: "error",
    summary: "A bridged plugin's folder was written by a newer release than the one that reads it.",
    message: ({ format }: { format: unknown }) =>
      `The plugin's data has format ${format}, which this release cannot read.`,
    hint: () => "Run corbel bridge again.",
  },
});
