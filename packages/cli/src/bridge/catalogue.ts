import { defineCatalogue } from "@corbel/diagnostics";

export const diagnostic = defineCatalogue("bridge", {
  "unusable-module": {
    severity: "error",
    summary: "A module of overrides throws when it is loaded.",
    message: ({ cause }: { cause: string }) => `The module cannot be loaded: ${cause}`,
  },
});
