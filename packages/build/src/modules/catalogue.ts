import { defineCatalogue } from "@corbel/diagnostics";

interface Fault {
  readonly module: string;
  readonly cause: string;
}

export const diagnostic = defineCatalogue("build", {
  "module-failed": {
    severity: "error",
    summary: "A module given to `--language` or `--rules` throws, as it loads or as it runs.",
    message: ({ module, cause }: Fault) => `${module} failed: ${cause}`,
  },
  "not-an-emitter": {
    severity: "error",
    summary: "A module given to `--language` does not keep to the `Emitter` interface.",
    message: ({ module, cause }: Fault) => `${module} is not an emitter: ${cause}.`,
    hint: () => "Its default export must be an Emitter, as @corbel/codegen describes it.",
  },
  "not-rules": {
    severity: "error",
    summary: "A module given to `--rules` does not export rules.",
    message: ({ module }: { readonly module: string }) =>
      `The default export of ${module} is neither a function nor a list of functions.`,
    hint: () => "A rule takes the bound package, and gives its findings.",
  },
  "invalid-finding": {
    severity: "error",
    summary: "A rule, or an emitter's `check`, gives something that is not a list of findings.",
    message: ({ module, cause }: Fault) =>
      `${module} gave findings that cannot be shown: ${cause}.`,
    hint: () => "Give a list of { code, message, path }, each perhaps with a severity and a hint.",
  },
});
