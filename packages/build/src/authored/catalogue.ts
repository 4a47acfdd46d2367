import { defineCatalogue } from "@corbel/diagnostics";

export const diagnostic = defineCatalogue("build", {
  "cannot-load": {
    severity: "error",
    summary: "A provider's module fails while it loads.",
    message: ({ file, reason }: { file: string; reason: string }) =>
      `Loading ${file} failed: ${reason}`,
    hint: ({ reason }: { reason: string }) =>
      reason.startsWith("TypeError: Cannot read")
        ? "A build does not check types. Run tsc, which may show the mistake itself."
        : undefined,
  },
  "no-definition": {
    severity: "error",
    summary: "A module's default export is not a provider definition.",
    message: ({ file }: { file: string }) =>
      `The default export of ${file} is not a provider definition.`,
    hint: () => "Export the result of definePackage(…).provider([…]) or of implementSchema(…).",
  },
  "eager-pulumi": {
    severity: "warning",
    summary: "A provider's module imports `@pulumi/pulumi` as it loads.",
    message: () => "The provider imports @pulumi/pulumi as it loads, which slows every start.",
    hint: () =>
      "Use the `pulumi` that construct is given, or load the importing code with import() inside it.",
  },
});
