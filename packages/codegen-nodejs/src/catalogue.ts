import { defineCatalogue } from "@corbel/diagnostics";

const quote = JSON.stringify;

export const report = defineCatalogue("nodejs", {
  renamed: {
    severity: "warning",
    summary: "Two things would have one name in the TypeScript SDK, so the later gets a suffix.",
    message: ({ wanted, name }: { wanted: string; name: string }) =>
      `The TypeScript name ${quote(wanted)} is taken, so this is called ${quote(name)}.`,
  },
  "unusable-property": {
    severity: "warning",
    summary: "A property has a name that Pulumi's Node runtime cannot carry.",
    message: ({ name }: { name: string }) =>
      `Pulumi's Node runtime cannot carry a property named ${quote(name)} here.`,
    hint: () => "Rename it, or TypeScript programs can neither set nor read it.",
  },
  "overlay-name-taken": {
    severity: "error",
    summary: "An overlay file exports a name that its module already has.",
    message: ({ file, name }: { file: string; name: string }) =>
      `The overlay ${quote(file)} exports ${quote(name)}, which its module already has.`,
    hint: () => "Rename it, or mark the schema's member with isOverlay.",
  },
  "overlay-syntax": {
    severity: "error",
    summary: "A TypeScript overlay file has a syntax error.",
    message: ({ text }: { text: string }) => text,
  },
  "overlay-without-code": {
    severity: "error",
    summary: "An overlay's types declare a value, and no JavaScript file stands beside them.",
    message: ({ file, name }: { file: string; name: string }) =>
      `The overlay ${quote(file)} declares the value ${quote(name)}, but has no .js file beside it.`,
  },
});
