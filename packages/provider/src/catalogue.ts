import { defineCatalogue, didYouMean } from "@corbel/diagnostics";

export const catalogue = defineCatalogue("provider", {
  "invalid-member": {
    severity: "error",
    summary: "Something in a provider's list is not a member of its package.",
    message: ({ index }: { index: number }) =>
      `Item ${index} of provider([…]) is not a resource, component, method or function of this package.`,
  },
  "duplicate-member": {
    severity: "error",
    summary: "Two members of a provider have the same token.",
    message: ({ token }: { token: string }) => `${token} is listed twice.`,
  },
  "incomplete-member": {
    severity: "error",
    summary: "A member lacks the one handler that its kind requires.",
    message: ({ token, handler }: { token: string; handler: string }) =>
      `${token} needs a function named ${handler}.`,
  },
  "not-listed": {
    severity: "error",
    summary: "A method is listed without its component.",
    message: ({ token }: { token: string }) =>
      `A method of ${token} is listed, but the component is not.`,
  },
  "not-served": {
    severity: "warning",
    summary: "A member is defined, but left out of the provider's list.",
    message: ({ token }: { token: string }) =>
      `${token} is defined, but is not part of the provider.`,
    hint: () => "Add it to provider([…]), or remove its definition.",
  },
  "list-without-read": {
    severity: "error",
    summary: "A resource has a `list` handler, but no `read`.",
    message: ({ token }: { token: string }) =>
      `${token} has a list, so it needs a read too: each id that is listed must be importable.`,
  },
  "invalid-auto-name": {
    severity: "error",
    summary: "A resource's `autoName` is not one of its string inputs.",
    message: ({ token, input }: { token: string; input: string }) =>
      `The autoName of ${token} is ${JSON.stringify(input)}, which is not one of its string inputs.`,
  },
  "letterless-name": {
    severity: "error",
    summary: "A field's name has no ASCII letter, which Pulumi's own tools refuse.",
    message: ({ name }: { name: string }) =>
      `The field ${JSON.stringify(name)} needs a letter from a to z in its name, or Pulumi refuses the schema.`,
  },
  "missing-version": {
    severity: "error",
    summary: "Neither an existing schema nor its implementation gives a version.",
    message: () => "The provider has no version.",
    hint: () => "Set `version` in the schema, or beside the handlers.",
  },
  "missing-handler": {
    severity: "error",
    summary: "A member of an existing schema has no handlers.",
    message: ({ token }: { token: string; table: string }) => `${token} has no handlers.`,
    hint: ({ table }: { token: string; table: string }) => `Add it to \`${table}\`.`,
  },
  "unknown-token": {
    severity: "error",
    summary: "Handlers are given for a token that the schema does not have.",
    message: ({ token, table }: { token: string; table: string; known: string[] }) =>
      `${token} is not one of the schema's ${table}.`,
    hint: ({ token, known }: { token: string; table: string; known: string[] }) =>
      didYouMean(token, known),
  },
  "newer-state": {
    severity: "error",
    summary: "A resource's state was written by a newer version of its provider.",
    message: ({ what, found, known }: { what: string; found: unknown; known: number }) =>
      `This resource's state has ${what} ${JSON.stringify(found)}, and this provider knows only up to ${known}.`,
    hint: () => "Use the version of the provider that wrote it, or a newer one.",
  },
});
