import { defineCatalogue } from "@corbel/diagnostics";

const quote = JSON.stringify;

interface Hinted {
  readonly hint?: string | undefined;
}

const hint = (details: Hinted): string | undefined => details.hint;

/** What can be wrong with an OpenAPI document or its config. */
export const catalogue = defineCatalogue("openapi", {
  unreadable: {
    severity: "error",
    summary: "The document is not well-formed JSON or YAML in UTF-8, or is too large.",
    message: ({ cause }: { cause: string }) => `This file cannot be read: ${cause}.`,
  },
  "not-a-document": {
    severity: "error",
    summary: "The file is something other than a Swagger 2.0 or OpenAPI 3 document.",
    message: () => "This is not a Swagger 2.0 or OpenAPI 3 document.",
    hint: () => 'One has "swagger: 2.0" or "openapi: 3.x" at its top, beside its "paths".',
  },
  "invalid-config": {
    severity: "error",
    summary: "A key of the config is missing, or has a value of the wrong kind or form.",
    message: ({ expected }: { expected: string } & Hinted) => `Expected ${expected}.`,
    hint,
  },
  "unknown-key": {
    severity: "error",
    summary: "The config has a key that means nothing in its place.",
    message: ({ key }: { key: string } & Hinted) => `The config has no key ${quote(key)} here.`,
    hint,
  },
  "no-match": {
    severity: "error",
    summary: "The config names an operation, a field, a parameter or a resource that is not there.",
    message: ({ what, name }: { what: string; name: string } & Hinted) =>
      `There is no ${what} ${quote(name)}.`,
    hint,
  },
  "unusable-member": {
    severity: "error",
    summary: "A resource or a function that the config asks for cannot be made from the document.",
    message: ({ name, reason }: { name: string; reason: string }) =>
      `${name} cannot be made. ${reason}`,
  },
  "unused-pattern": {
    severity: "warning",
    summary: "An entry of `include` or `exclude` matches nothing.",
    message: ({ pattern }: { pattern: string; hint: string | undefined }) =>
      `${quote(pattern)} matches no resource, function or operation.`,
    hint: ({ hint }: { hint: string | undefined }) =>
      hint ?? "To see them all, run corbel openapi with --list and no include or exclude.",
  },
  "unused-type": {
    severity: "warning",
    summary: "An entry of `types` names no type.",
    message: ({ place }: { place: string }) =>
      `This name is not used, since ${quote(place)} is not there, or has no type of its own.`,
    hint: () => "Name another property that has the type, or remove the entry.",
  },
  "broken-reference": {
    severity: "warning",
    summary:
      "A resource or a function is left out, since a `$ref` in it is remote or leads nowhere.",
    message: ({ operation, reason }: { operation: string; reason: string }) =>
      `${operation} is left out. ${reason}`,
  },
  "no-resources": {
    severity: "warning",
    summary: "No resource was found in the document.",
    message: () => "No resource was found in the document.",
    hint: () => "To see why each operation was skipped, run corbel openapi with --list.",
  },
});
