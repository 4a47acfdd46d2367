import { defineCatalogue } from "@corbel/diagnostics";
import { MAX_DEPTH } from "./value.ts";

export const catalogue = defineCatalogue("values", {
  "invalid-path": {
    severity: "error",
    summary: "A property path cannot be parsed.",
    message: ({ text, problem }: { text: string; problem: string }) =>
      `The property path ${JSON.stringify(text)} ${problem}.`,
    hint: () => 'Paths look like rules[0].port, rules[*].port or tags["a.b"].',
  },
  "too-deep": {
    severity: "error",
    summary: `A value nests more than ${MAX_DEPTH} levels deep, or contains itself.`,
    message: () => `The value nests more than ${MAX_DEPTH} levels deep, or contains itself.`,
  },
});
