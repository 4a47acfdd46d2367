import { defineCatalogue } from "@corbel/diagnostics";

type Hinted = { hint: string | undefined };

/** No message here shows a value, which might be a secret. */
export const catalogue = defineCatalogue("tf-values", {
  "wrong-type": {
    severity: "error",
    summary: "A Pulumi value does not fit the type of its Terraform field.",
    message: ({ expected, found }: { expected: string; found: string }) =>
      `Expected ${expected}, but found ${found}.`,
  },
  "unknown-property": {
    severity: "error",
    summary: "An object has a property that the provider does not declare.",
    message: (_: Hinted) => "There is no such property.",
    hint: ({ hint }: Hinted) => hint,
  },
  "missing-property": {
    severity: "error",
    summary: "A required property is not set.",
    message: () => "This property is required.",
  },
  "output-only": {
    severity: "error",
    summary: "A property that the provider computes is given as an input.",
    message: () => "This property is an output, and cannot be set.",
  },
  "item-count": {
    severity: "error",
    summary: "An array has too few or too many items.",
    message: ({ bound, count }: { bound: string; count: number }) =>
      `Expected ${bound}, but found ${count}.`,
  },
  "same-key": {
    severity: "error",
    summary: "Two keys of a map differ only in their Unicode form, so Terraform sees one key.",
    message: () => "Two keys differ only in their Unicode form, so Terraform would keep just one.",
  },
  "hook-failed": {
    severity: "error",
    summary: "An override's `transform` or `compute` function threw.",
    message: ({ hook, cause }: { hook: string; cause: string }) =>
      `The override's ${hook} function failed: ${cause}`,
  },
  "name-needed": {
    severity: "error",
    summary: "Auto-naming is disabled or its name is too long, and no name is given.",
    message: ({ cause }: { cause: string }) => `No name can be made: ${cause}.`,
    hint: () => "Set this property.",
  },
  "unknown-field": {
    severity: "error",
    summary: "An override names a field or setting that the provider does not have.",
    message: ({ key }: { key: string } & Hinted) => `There is no field ${JSON.stringify(key)}.`,
    hint: ({ hint }: { key: string } & Hinted) => hint,
  },
  "misplaced-override": {
    severity: "error",
    summary: "An override cannot apply to the field that it is given for.",
    message: ({ problem }: { problem: string } & Hinted) => problem,
    hint: ({ hint }: { problem: string } & Hinted) => hint,
  },
  "name-clash": {
    severity: "error",
    summary: "An override gives a field the Pulumi name of a sibling.",
    message: ({ name, other }: { name: string; other: string }) =>
      `The name ${JSON.stringify(name)} also belongs to ${other}.`,
    hint: ({ other }: { name: string; other: string }) => `Choose another, or rename ${other} too.`,
  },
  "bad-default": {
    severity: "error",
    summary: "A default does not fit the Pulumi type of its field.",
    message: ({ problem }: { problem: string } & Hinted) => `The default does not fit. ${problem}`,
    hint: ({ hint }: { problem: string } & Hinted) => hint,
  },
});
