import { defineCatalogue } from "@corbel/diagnostics";

// No message holds a value, since any value may be a secret.
export const catalogue = defineCatalogue("cty", {
  "invalid-type": {
    severity: "error",
    summary: "A type's JSON form is not one that Terraform defines.",
    message: () => "This is not a Terraform type.",
  },
  "wrong-type": {
    severity: "error",
    summary: "A value does not fit its Terraform type.",
    message: ({ expected, found }: { expected: string; found: string }) =>
      `Expected ${expected}, but found ${found}.`,
  },
  malformed: {
    severity: "error",
    summary: "Encoded msgpack or JSON is cut short or otherwise unreadable.",
    message: ({ format, cause }: { format: string; cause: string }) => `The ${format} ${cause}.`,
  },
  "too-deep": {
    severity: "error",
    summary: "A type or value nests more than 200 levels deep.",
    message: ({ limit }: { limit: number }) => `This nests more than ${limit} levels deep.`,
  },
  "unknown-attribute": {
    severity: "error",
    summary: "An object holds a name that its type or block does not have.",
    message: (_: { hint?: string }) => "There is no such attribute.",
    hint: ({ hint }: { hint?: string }) => hint,
  },
  "missing-attribute": {
    severity: "error",
    summary: "A required attribute has no value.",
    message: () => "A value is required.",
  },
  "read-only-attribute": {
    severity: "error",
    summary: "A configuration sets an attribute that only the provider can set.",
    message: () => "Only the provider can set this.",
  },
  "item-count": {
    severity: "error",
    summary: "A block is given too few or too many times.",
    message: ({ bound, count }: { bound: string; count: number }) =>
      `Expected ${bound}, but found ${count}.`,
  },
});
