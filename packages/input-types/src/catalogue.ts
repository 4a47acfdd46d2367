import { defineCatalogue, didYouMean } from "@corbel/diagnostics";
import { MAX_DEPTH } from "@corbel/values";

const notPlain = (): string => "Pass a plain value, or have the provider declare an input here.";

export const catalogue = defineCatalogue("input", {
  missing: {
    severity: "error",
    summary: "A required field has no value.",
    message: (_: { env?: readonly string[] }) => "A value is required.",
    hint: ({ env }: { env?: readonly string[] }) => env && `Give one, or set ${env.join(" or ")}.`,
  },
  "wrong-type": {
    severity: "error",
    summary: "A value does not have its field's type.",
    message: ({ expected, found }: { expected: string; found: string }) =>
      `Expected ${expected}, but got ${found}.`,
  },
  "not-allowed": {
    severity: "error",
    summary: "A value is not one that its enum, literal or discriminator allows.",
    message: ({ allowed, given }: { allowed: readonly unknown[]; given?: unknown }) =>
      `Expected ${allowed.map((value) => JSON.stringify(value)).join(" or ")}, but got ${JSON.stringify(given) ?? "another value"}.`,
    hint: ({ allowed, given }: { allowed: readonly unknown[]; given?: unknown }) =>
      typeof given === "string" ? didYouMean(given, allowed.map(String)) : undefined,
  },
  "unknown-field": {
    severity: "error",
    summary: "An object has a member that its type does not declare.",
    message: (_: { name: string; known: string[] }) => "There is no such field.",
    hint: ({ name, known }: { name: string; known: string[] }) => didYouMean(name, known),
  },
  "not-json": {
    severity: "error",
    summary: "The text of a `jsonText()` field is not JSON.",
    message: (_: { marked: boolean }) => "Expected JSON text, but this text is not JSON.",
    hint: ({ marked }: { marked: boolean }) =>
      marked ? "It starts with a byte order mark. Save its file without one." : undefined,
  },
  "invalid-value": {
    severity: "error",
    summary: "A value breaks a rule that its field was given with `validate()`.",
    message: ({ reason }: { reason: string | undefined }) => reason || "This value is not allowed.",
  },
  "invalid-environment": {
    severity: "error",
    summary:
      "A required field's only source is an environment variable that does not hold its type.",
    message: ({ variable }: { variable: string }) =>
      `The environment variable ${variable} does not hold a value of this field's type.`,
  },
  "too-deep": {
    severity: "error",
    summary: `A value nests more than ${MAX_DEPTH} levels deep, or contains itself.`,
    message: () => `The value nests more than ${MAX_DEPTH} levels deep, or contains itself.`,
  },
  "unknown-in-plain": {
    severity: "error",
    summary: "A plain field was given a value that is not known yet.",
    message: () => "This field is plain, so it cannot take a value that is not known yet.",
    hint: notPlain,
  },
  "secret-in-plain": {
    severity: "error",
    summary: "A plain field was given a secret.",
    message: () => "This field is plain, so it cannot take a secret.",
    hint: notPlain,
  },
  unregistered: {
    severity: "error",
    summary: "A schema needs a type that is known only by name.",
    message: ({ name }: { name: string }) => `No type is registered for ${name}.`,
    hint: () =>
      "Register the type or, if it is another package's, give t.ref that package's version.",
  },
  "duplicate-type": {
    severity: "error",
    summary: "Two different types have the same token.",
    message: ({ token }: { token: string }) => `Two different types have the token ${token}.`,
    hint: () => "Define each named type once, and reuse it.",
  },
});
