import { type Diagnostic, didYouMean, type Path } from "@corbel/diagnostics";
import { checkFieldOverrides, type FieldOverrides, type ObjectMapping } from "@corbel/tf-values";
import { isInternalKey, RESERVED_OUTPUTS } from "@corbel/values";
import { catalogue } from "../catalogue.ts";
import type { BridgedResource } from "../members.ts";
import { checkToken } from "../tokens.ts";

interface FieldContext {
  /** The package's name. */
  readonly name: string;
  /** The provider's settings, which defaults may refer to. */
  readonly config: ObjectMapping;
}

/** Checks the field overrides at `at` against the block that they were mapped with. */
export function checkFields(
  mapping: ObjectMapping,
  fields: FieldOverrides | undefined,
  at: Path,
  context: FieldContext,
  reserved: readonly string[] = [],
): Diagnostic[] {
  if (!fields) return [];
  const found = checkFieldOverrides(mapping, fields, context.config);
  return [
    ...found.map((diagnostic) => ({ ...diagnostic, path: [...at, ...diagnostic.path] })),
    ...checkNames(fields, at, context.name, reserved),
  ];
}

function checkNames(
  fields: FieldOverrides,
  at: Path,
  pkg: string,
  reserved: readonly string[],
): Diagnostic[] {
  return Object.entries(fields).flatMap(
    ([key, { name = "", overlayType, altTypes = [], ...rest }]) => [
      ...(name === "pulumi" ||
      isInternalKey(name) ||
      name === "__proto__" ||
      reserved.includes(name)
        ? [catalogue("reserved-name", [...at, key, "name"], { name })]
        : []),
      ...(overlayType ? checkToken(overlayType, pkg, [...at, key, "overlayType"]) : []),
      ...altTypes.flatMap((token, index) =>
        checkToken(token, pkg, [...at, key, "altTypes", index]),
      ),
      ...checkNames(rest.fields ?? {}, [...at, key, "fields"], pkg, []),
    ],
  );
}

export function checkResource(resource: BridgedResource, context: FieldContext): Diagnostic[] {
  const { terraformName, mapping, idKey, overrides } = resource;
  const at = ["resources", terraformName];
  const found = checkFields(
    mapping,
    overrides.fields,
    [...at, "fields"],
    context,
    RESERVED_OUTPUTS,
  );
  if (typeof overrides.id !== "string" || idKey !== undefined) return found;

  const field = mapping.byKey.get(overrides.id);
  const details = !field
    ? { cause: "there is no such attribute", hint: didYouMean(overrides.id, mapping.byKey.keys()) }
    : field.secret
      ? { cause: "it is secret, and IDs are stored in the clear", hint: undefined }
      : { cause: "it is not a string or a number", hint: "Give a function of the outputs." };
  return [...found, catalogue("unusable-id", [...at, "id"], details)];
}
