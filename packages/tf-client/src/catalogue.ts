import { defineCatalogue } from "@corbel/diagnostics";

export const catalogue = defineCatalogue("tf-client", {
  "cannot-start": {
    severity: "error",
    summary: "A file could not be started as a Terraform provider.",
    message: ({ binary, cause }: { binary: string; cause: string }) =>
      `Cannot start ${binary} as a Terraform provider: ${cause}`,
  },
  crashed: {
    severity: "error",
    summary: "The provider's process ended while it was needed.",
    message: ({ binary, how }: { binary: string; how: string }) =>
      `The Terraform provider ${binary} ${how}.`,
  },
  "call-failed": {
    severity: "error",
    summary: "The provider refused a call, or answered outside the protocol.",
    message: ({ call, cause }: { call: string; cause: string }) =>
      `The provider's ${call} failed: ${cause}`,
  },
  "provider-error": {
    severity: "error",
    summary: "The provider reported an error. The message is its own.",
    message: (text: string) => text,
  },
  "provider-warning": {
    severity: "warning",
    summary: "The provider reported a warning. The message is its own.",
    message: (text: string) => text,
  },
  "no-such-member": {
    severity: "error",
    summary: "The provider has no resource, data source, function or other member of that name.",
    message: ({ kind, name }: { kind: string; name: string; hint?: string }) =>
      `The provider has no ${kind} ${JSON.stringify(name)}.`,
    hint: ({ hint }: { hint?: string }) => hint,
  },
  "argument-count": {
    severity: "error",
    summary: "A provider's function is called with too few or too many arguments.",
    message: ({ expected, found }: { expected: string; found: number }) =>
      `Expected ${expected} arguments, but found ${found}.`,
  },
  "null-argument": {
    severity: "error",
    summary: "A provider's function is given null for a parameter that does not allow it.",
    message: () => "This argument cannot be null.",
  },
  "unknown-value": {
    severity: "error",
    summary: "A configuration still holds an unknown when it is applied or read.",
    message: () => "The configuration holds a value that is not known yet.",
    hint: () => "Try again once every value is known.",
  },
  "newer-state": {
    severity: "error",
    summary: "Stored state was written by a newer version of the provider.",
    message: ({ name, stored, known }: { name: string; stored: number; known: number }) =>
      `This ${name} was stored at schema version ${stored}, but the provider knows only ${known}.`,
    hint: () => "Use the newer version of the provider that wrote it.",
  },
  "import-count": {
    severity: "error",
    summary: "One import ID stands for several objects of the resource type.",
    message: ({ name, count }: { name: string; count: number }) =>
      `This ID stands for ${count} objects of type ${name}, and an import takes one.`,
  },
  "no-identity": {
    severity: "error",
    summary: "An identity is given for a type of resource that has none.",
    message: (name: string) => `A ${name} has no identity, so only an ID can import it.`,
  },
  "not-renewed": {
    severity: "warning",
    summary: "The provider failed to renew an ephemeral resource.",
    message: ({ name, cause }: { name: string; cause: string }) =>
      `The ephemeral resource ${name} was not renewed, so it may expire: ${cause}`,
    hint: () => "It is tried again while it stays open.",
  },
  "not-closed": {
    severity: "warning",
    summary: "The provider failed to close an ephemeral resource.",
    message: ({ name, cause }: { name: string; cause: string }) =>
      `The ephemeral resource ${name} was not closed, so it may still be valid: ${cause}`,
  },
  inconsistent: {
    severity: "error",
    summary:
      "The provider's plan contradicts the configuration, or its result contradicts its plan.",
    message: (what: string) => `The provider ${what}.`,
    hint: () => "This is a fault in the Terraform provider.",
  },
});
