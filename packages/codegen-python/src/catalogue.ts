import { defineCatalogue } from "@corbel/diagnostics";

const quote = JSON.stringify;

export const report = defineCatalogue("python", {
  renamed: {
    severity: "warning",
    summary: "A Python name is already in use, so the SDK gives this member another.",
    message: ({ wanted, name }: { wanted: string; name: string }) =>
      `The Python name ${quote(wanted)} is taken, so this is ${quote(name)} in the SDK.`,
    hint: () => "To choose the name yourself, rename it in the schema.",
  },
  "empty-name": {
    severity: "error",
    summary: "A property has an empty name, which Pulumi's Python runtime cannot send.",
    message: () => "Pulumi's Python runtime cannot send a property with an empty name.",
  },
  "invalid-package-name": {
    severity: "error",
    summary: "The SDK, or one that it refers to, has a name that Python cannot import.",
    message: ({ name }: { name: string }) => `Python cannot import an SDK named ${quote(name)}.`,
    hint: () =>
      "Set language.python.packageName to letters, digits and underscores, and avoid keywords and the names of modules that the SDK imports.",
  },
  "invalid-requirement": {
    severity: "error",
    summary: "`requires` or `pythonRequires` holds text that pip cannot read.",
    message: ({ text }: { text: string }) => `pip cannot read the requirement ${quote(text)}.`,
    hint: () => 'Write versions as comparisons, such as ">=1.2,<2".',
  },
  "invalid-overlay-binding": {
    severity: "error",
    summary: "An overlay's Python binding is not a module and a name.",
    message: ({ text }: { text: string }) => `Python cannot import ${quote(text)}.`,
    hint: () => 'Give "import" as a dotted module name, and "name" as an identifier.',
  },
});
