import { type Diagnostic, didYouMean, isDiagnosticError, type Path } from "@corbel/diagnostics";
import { getAt, unmark, type Value } from "@corbel/values";
import { catalogue } from "./catalogue.ts";
import {
  type Field,
  innermost,
  type Mapping,
  memberMapping,
  type ObjectMapping,
  shown,
} from "./mapping.ts";
import type { FieldOverride, FieldOverrides } from "./overrides.ts";
import { describeMapping, describeValue } from "./primitives.ts";
import { toTerraformValue } from "./to-terraform.ts";
import { membersOf } from "./traverse.ts";

/**
 * Finds overrides that do not suit the block that they were mapped with. Paths start inside
 * `overrides`. `config` is the provider's own mapping, which defaults may refer to.
 */
export function checkFieldOverrides(
  mapping: ObjectMapping,
  overrides: FieldOverrides,
  config?: ObjectMapping,
): Diagnostic[] {
  return checkFields(mapping, overrides, [], config);
}

function checkFields(
  parent: ObjectMapping,
  overrides: FieldOverrides,
  at: Path,
  config: ObjectMapping | undefined,
): Diagnostic[] {
  return Object.entries(overrides).flatMap(([key, override]) => {
    const path = [...at, key];
    const field = parent.byKey.get(key);
    if (!field) return [unknownKey(parent, key, path)];
    const inner = innermost(field.mapping);
    return [
      ...checkPlacement(field, override, path),
      ...checkSiblings(parent, field, override, path),
      ...checkDefault(field, [...path, "default"], config),
      ...(inner.kind === "object" && override.fields
        ? checkFields(inner, override.fields, [...path, "fields"], config)
        : []),
    ];
  });
}

function unknownKey({ byName, byKey }: ObjectMapping, key: string, path: Path): Diagnostic {
  const meant = byName.get(key)?.key;
  const hint = meant
    ? `Keys are Terraform names. Did you mean "${meant}"?`
    : didYouMean(key, byKey.keys());
  return catalogue("unknown-field", path, { key, hint });
}

const TYPES_FOR = {
  string: ["string", "number", "integer", "boolean"],
  number: ["string", "number", "integer"],
  bool: ["string", "boolean"],
};

function checkPlacement(field: Field, override: FieldOverride, path: Path): Diagnostic[] {
  const { key, mapping, required } = field;
  const inner = innermost(mapping);
  const found: Diagnostic[] = [];
  const refuse = (option: keyof FieldOverride, when: boolean, problem: string, hint?: string) => {
    if (!when || override[option] === undefined) return;
    found.push(catalogue("misplaced-override", [...path, option], { problem, hint }));
  };

  for (const option of ["type", "overlayType", "altTypes"] as const) {
    const problem = `${option} needs a string, number or bool, and ${key} holds ${describeMapping(inner)}.`;
    refuse(option, inner.kind !== "primitive", problem);
  }
  if (inner.kind === "primitive") {
    const allowed = TYPES_FOR[inner.terraform];
    const problem = `A Terraform ${inner.terraform} cannot be shown as ${describeMapping(inner)}.`;
    refuse("type", !allowed.includes(inner.pulumi), problem, `Use ${allowed.join(" or ")}.`);
  }
  for (const option of ["fields", "typeName", "optionalProperties"] as const) {
    refuse(option, inner.kind !== "object", `${option} needs an object, and ${key} holds none.`);
  }
  refuse("asset", inner.kind !== "asset", `asset needs a string, and ${key} holds none.`);
  refuse(
    "maxItemsOne",
    !("flat" in mapping),
    `maxItemsOne needs a list or set, and ${key} is neither.`,
  );
  const fewest = "flat" in mapping && mapping.flat ? (mapping.minItems ?? 0) : 0;
  refuse("maxItemsOne", fewest > 1, `${key} needs at least ${fewest} items.`);
  refuse("default", !field.input, `${key} is an output, so a default would never apply.`);
  const isSent = field.input && override.ignoreInput === true;
  refuse("ignoreInput", isSent, `ignoreInput needs an output, and the provider takes ${key}.`);
  const hidesRequired = `${key} is required, so users must be able to set it.`;
  refuse(
    "omit",
    field.omitted && required && !override.default,
    hidesRequired,
    "Give it a default.",
  );
  refuse("computedOnly", !field.input && required, hidesRequired);
  return found;
}

function checkSiblings(
  parent: ObjectMapping,
  field: Field,
  { name, asset, maxItemsOne }: FieldOverride,
  path: Path,
): Diagnostic[] {
  const found: Diagnostic[] = [];
  const other = parent.fields.find((sibling) => sibling !== field && sibling.name === field.name);
  if (other && (name !== undefined || maxItemsOne !== undefined)) {
    const place = [...path, name === undefined ? "maxItemsOne" : "name"];
    found.push(catalogue("name-clash", place, { name: field.name, other: other.key }));
  }
  if (asset?.hashField !== undefined && !parent.byKey.has(asset.hashField)) {
    found.push(unknownKey(parent, asset.hashField, [...path, "asset", "hashField"]));
  }
  return found;
}

function checkDefault(field: Field, path: Path, config: ObjectMapping | undefined): Diagnostic[] {
  const { value, config: setting, autoName } = field.override.default ?? {};
  const found = value === undefined ? [] : checkValue(field, value, [...path, "value"]);
  const expected = describeMapping(field.mapping);
  const misfit = (option: string, kind: string): void => {
    const problem = `Expected ${expected}, but this gives ${kind}.`;
    found.push(catalogue("bad-default", [...path, option], { problem, hint: undefined }));
  };
  if (autoName && expected !== "a string") misfit("autoName", "a string");
  if (setting === undefined || !config) return found;

  const source = config.byName.get(setting);
  if (!source) {
    const meant = config.byKey.get(setting)?.name;
    const hint = meant
      ? `This is the setting's Pulumi name. Did you mean "${meant}"?`
      : didYouMean(setting, config.byName.keys());
    found.push(catalogue("unknown-field", [...path, "config"], { key: setting, hint }));
  } else if (describeMapping(source.mapping) !== expected && !field.override.transform) {
    misfit("config", describeMapping(source.mapping));
  }
  return found;
}

/** Users' inputs may be coerced, but a default goes into the schema and must be of the very type. */
function checkValue(field: Field, value: Value, path: Path): Diagnostic[] {
  const strict = checkPrimitives(field.mapping, value, path);
  if (strict.length > 0) return strict;
  try {
    toTerraformValue(field.mapping, value, { readAsset: () => "" });
    return [];
  } catch (error) {
    if (!isDiagnosticError(error)) throw error;
    return error.diagnostics
      .filter((found) => !hasOwnDefault(field.mapping, found.path, value))
      .map(({ message, hint, path: inner }) =>
        catalogue("bad-default", [...path, ...inner], { problem: message, hint }),
      );
  }
}

/** Whether the path names a field that the value leaves out, and that a default will fill in. */
function hasOwnDefault(mapping: Mapping, path: Path, value: Value): boolean {
  const parent = path
    .slice(0, -1)
    .reduce<Mapping | undefined>((type, step) => type && memberMapping(type, step), mapping);
  const object = parent && shown(parent);
  const field = object?.kind === "object" ? object.byName.get(path.at(-1) as string) : undefined;
  return field?.override.default !== undefined && getAt(value, path) === undefined;
}

function checkPrimitives(mapping: Mapping, marked: Value, path: Path): Diagnostic[] {
  const { value } = unmark(marked);
  const visible = shown(mapping);
  if (visible.kind !== "primitive") {
    return membersOf(mapping, value).flatMap((member) =>
      member.mapping ? checkPrimitives(member.mapping, member.value, [...path, member.step]) : [],
    );
  }
  const { pulumi } = visible;
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    const problem = "A number past 2^53 may have been rounded when it was read.";
    const hint = 'Put it in quotes, and give the field "type: string".';
    return [catalogue("bad-default", path, { problem, hint })];
  }
  if (
    value === null ||
    (pulumi === "integer" ? Number.isInteger(value) : typeof value === pulumi)
  ) {
    return [];
  }
  const problem = `Expected ${describeMapping(visible)}, but found ${describeValue(value)}.`;
  return [catalogue("bad-default", path, { problem, hint: suggestSpelling(pulumi, value) })];
}

function suggestSpelling(expected: string, value: Value): string | undefined {
  if (typeof value === "object") return undefined;
  if (expected === "string") {
    return `Put it in quotes, or show the field as that type with "type: ${typeof value}".`;
  }
  if (expected === "boolean") return "A default is a Pulumi value: write true or false, unquoted.";
  return typeof value === "string" ? "A default is a Pulumi value: write it unquoted." : undefined;
}
