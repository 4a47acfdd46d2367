import { defineCatalogue } from "@corbel/diagnostics";
import { describeValue, listed, quote } from "./support.ts";

interface Hinted {
  readonly hint?: string | undefined;
}

const hint = (details: Hinted): string | undefined => details.hint;

export const fileCatalogue = defineCatalogue("file", {
  "not-utf8": {
    severity: "error",
    summary: "The file is binary, or text in another encoding.",
    message: () => "This file is not UTF-8 text.",
    hint: () => "If it is JSON or YAML in another encoding, such as UTF-16, save it as UTF-8.",
  },
  syntax: {
    severity: "error",
    summary: "The file is not well-formed JSON or YAML.",
    message: (d: { cause: string } & Hinted) => d.cause,
    hint,
  },
  "duplicate-key": {
    severity: "error",
    summary: "An object has the same key twice, so one of the values would be lost.",
    message: (d: { key: string; line: number }) =>
      `Duplicate key ${quote(d.key)}: it is already on line ${d.line}.`,
    hint: () => "Remove or rename one of them.",
  },
  limit: {
    severity: "error",
    summary: "The file is past the limit on size, nesting or YAML aliases.",
    message: (d: { what: string; limit: string }) => `${d.what}: the limit is ${d.limit}.`,
  },
});

export const catalogue = defineCatalogue("schema", {
  "not-a-schema": {
    severity: "error",
    summary: "The document is something other than a Pulumi package schema.",
    message: (d: { found: string }) => `This is ${d.found}, not a Pulumi package schema.`,
    hint: () => 'A schema is an object with a "name", and "resources", "functions" or "types".',
  },
  "invalid-value": {
    severity: "error",
    summary: "A key has a value of the wrong kind or form.",
    message: (d: { expected: string; found: unknown } & Hinted) =>
      `Expected ${d.expected}, but found ${describeValue(d.found)}.`,
    hint,
  },
  "missing-key": {
    severity: "error",
    summary: "A key that must be there is not.",
    message: (d: { key: string } & Hinted) => `${quote(d.key)} is missing.`,
    hint,
  },
  "unknown-key": {
    severity: "warning",
    summary: "A key has no meaning here, and looks like a mistake. Other extra keys pass quietly.",
    message: (d: { key: string } & Hinted) => `The key ${quote(d.key)} is ignored here.`,
    hint,
  },
  "unknown-option": {
    severity: "warning",
    summary: "A language option has a value that no emitter knows.",
    message: (d: { value: string; known: readonly string[] }) =>
      `${quote(d.value)} is ignored: the known values are ${listed(d.known)}.`,
  },
  "removed-key": {
    severity: "error",
    summary: "`plain` as a list, or `plainInputs`: forms that Pulumi has removed.",
    message: () => "Lists of plain properties are no longer supported.",
    hint: () => 'Put "plain": true on each of those properties.',
  },
  "too-deep": {
    severity: "error",
    summary: "A type expression nests past the limit.",
    message: (d: { limit: number }) => `This nests too deeply: the limit is ${d.limit} levels.`,
  },
  "parameterization-conflict": {
    severity: "error",
    summary: "`extensionParameterization` is combined with `parameterization` or `provider`.",
    message: (d: { key: string }) =>
      `A package with "extensionParameterization" cannot have ${quote(d.key)}.`,
  },
  "invalid-module-format": {
    severity: "error",
    summary: "`meta.moduleFormat` is not an RE2 expression, or is past the limit.",
    message: (d: { cause: string }) => `This moduleFormat cannot be used: ${d.cause}.`,
  },
  "invalid-token": {
    severity: "error",
    summary: "A token is not of the form `package:module:Name`.",
    message: (d: { token: string; cause: string }) =>
      `${quote(d.token)} is not a valid token: ${d.cause}.`,
  },
  "foreign-token": {
    severity: "error",
    summary: "A token starts with the name of another package.",
    message: (d: { token: string; name: string }) =>
      `${quote(d.token)} must start with the package's name, ${quote(d.name)}.`,
    hint: () => 'If the other name is meant, list it in "allowedPackageNames".',
  },
  "reserved-name": {
    severity: "error",
    summary: "A package, member or property has a name that Pulumi keeps for itself.",
    message: (d: { name: string; of: string }) =>
      `${quote(d.name)} is reserved, and cannot be the name of ${d.of}.`,
  },
  "reserved-output": {
    severity: "warning",
    summary: "An output is called `urn`, or `id` on a custom resource.",
    message: (d: { name: string }) =>
      `The output ${quote(d.name)} is hidden by the one that Pulumi gives the resource.`,
  },
  "unprintable-name": {
    severity: "error",
    summary: "A property's name has whitespace or an unprintable character.",
    message: (d: { name: string; character: string }) =>
      `The name ${quote(d.name)} has whitespace or an unprintable character (${d.character}).`,
  },
  "letterless-name": {
    severity: "warning",
    summary: "A property's name has no ASCII letter, which recent versions of Pulumi refuse.",
    message: (d: { name: string }) =>
      `The name ${quote(d.name)} has no ASCII letter, which recent versions of Pulumi refuse.`,
  },
  "module-under-index": {
    severity: "warning",
    summary: "A module is beneath `index/`, which recent versions of Pulumi refuse.",
    message: (d: { module: string }) =>
      `The module ${quote(d.module)} is beneath "index", which recent versions of Pulumi refuse.`,
  },
  "duplicate-token": {
    severity: "error",
    summary: "Two resources or functions have one name in one module, case aside.",
    message: (d: { token: string; other: string }) =>
      `${quote(d.token)} has the same module and name as ${d.other}, case aside.`,
  },
  "module-clash": {
    severity: "error",
    summary: "A resource or function is named like a module beside it.",
    message: (d: { token: string; module: string }) =>
      `${quote(d.token)} is named like the module ${quote(d.module)} beside it.`,
  },
  "invalid-reference": {
    severity: "error",
    summary: "A `$ref` is not in any form that a schema can have.",
    message: (d: { reference: string; cause: string } & Hinted) =>
      `${quote(d.reference)} is not a valid reference: ${d.cause}.`,
    hint,
  },
  "deprecated-reference": {
    severity: "warning",
    summary: "A provider is referred to as `#/resources/pulumi:providers:NAME`.",
    message: () => "This way to refer to a provider is deprecated.",
    hint: () => 'End the reference with "#/provider".',
  },
  "unknown-member": {
    severity: "error",
    summary: "A reference names a resource, function or external type that does not exist.",
    message: (d: { kind: string; token: string; owner: string } & Hinted) =>
      `There is no ${d.kind} ${quote(d.token)} in ${d.owner}.`,
    hint,
  },
  "dangling-reference": {
    severity: "error",
    summary: "A type is used but not declared. `--allow-dangling` accepts it.",
    message: (d: { token: string; count: number; uses: readonly string[] } & Hinted) =>
      `The type ${quote(d.token)} is not declared. ` +
      `It has ${d.count} ${d.count === 1 ? "use" : "uses"}: ${listed(d.uses, 50)}.`,
    hint: (d: Hinted) =>
      `${d.hint ? `${d.hint} ` : ""}\`corbel fix\` declares it as an overlay, a hand-written name.`,
  },
  "absent-package": {
    severity: "warning",
    summary: "The schema of a referenced package was not supplied, so only its names are known.",
    message: (d: { name: string }) =>
      `The schema of ${d.name} was not supplied, so references to it are not checked.`,
    hint: () => "Name its file or folder with --schemas.",
  },
  "broken-package": {
    severity: "error",
    summary: "A referenced package is ill-formed, or has an error in a part that this schema uses.",
    message: (d: { name: string; cause: string }) =>
      `The schema of ${d.name} has an error: ${d.cause}`,
  },
  "unknown-property": {
    severity: "error",
    summary: "A list such as `required` names a property that is not there.",
    message: (d: { name: string } & Hinted) => `There is no property ${quote(d.name)}.`,
    hint,
  },
  "required-cycle": {
    severity: "error",
    summary: "Object types require each other in a circle, so no value can be written.",
    message: (d: { steps: readonly string[]; more: number }) =>
      "These required properties form a cycle, so no value can satisfy them: " +
      `${d.steps.join(", ")}${d.more > 0 ? ` and ${d.more} more` : ""}.`,
    hint: () => "Make one of them optional.",
  },
  "invalid-constant": {
    severity: "error",
    summary: "A `const`, `default` or enum value does not fit its type.",
    message: (d: { role: string; value: unknown; type: string } & Hinted) =>
      `The ${d.role} does not fit the type ${d.type}: it is ${describeValue(d.value)}.`,
    hint,
  },
  "invalid-arguments": {
    severity: "error",
    summary: "`multiArgumentInputs` does not list every input exactly once.",
    message: (d: { name: string; times: number }) =>
      `multiArgumentInputs must list each input once, but has ${quote(d.name)} ${d.times} times.`,
  },
  "method-token": {
    severity: "error",
    summary: "A method's function token does not start with its resource's token.",
    message: (d: { token: string; expected: string }) =>
      `${quote(d.token)} cannot be this resource's method: its token must be ${quote(d.expected)}.`,
  },
  "method-reused": {
    severity: "error",
    summary: "One function serves two methods.",
    message: (d: { token: string }) => `The function ${quote(d.token)} is already a method.`,
  },
  "method-without-self": {
    severity: "error",
    summary: "A method's function has no `__self__` input.",
    message: (d: { token: string }) => `The method ${quote(d.token)} has no "__self__" input.`,
  },
  "method-clash": {
    severity: "error",
    summary: "A method is named like an output of its resource.",
    message: (d: { name: string }) => `The resource already has a property ${quote(d.name)}.`,
  },
  "cannot-fix": {
    severity: "error",
    summary: "`types` is written in a way that `corbel fix` cannot add to.",
    message: (d: { key: string }) =>
      `Nothing can be added to ${quote(d.key)} without changing something else.`,
    hint: () => "Write it out in place, with no anchor, alias or merge, and try again.",
  },
});
