// The overrides under which one field is shown as the schema's property is.
import type { Type } from "@corbel/schema";
import {
  camelCase,
  type Field,
  type FieldOverride,
  innermost,
  type Mapping,
  type ObjectMapping,
} from "@corbel/tf-values";
import { isRequiredInput, isRequiredOutput } from "../schema/properties.ts";
import { coreOf, primitiveOf, type TargetField } from "./target.ts";

/** Options that are still being decided. */
export type Options = { -readonly [Key in keyof FieldOverride]: FieldOverride[Key] };

/** Where a field is. */
export interface Position {
  readonly parent: ObjectMapping;
  /** The key of the overrides, such as `resources` or `config`. */
  readonly section: string;
  /** The Terraform name of the member. */
  readonly member: string;
  readonly isNested: boolean;
  /** Whether the schema's function takes no arguments, so that even an optional one would break it. */
  readonly takesNothing: boolean;
}

/** Only what differs from how the field is shown now. Secrecy is added, and never removed. */
export function optionsFor(field: Field, theirs: TargetField, at: Position): Options {
  const options: Options = {};
  const flat = flatnessFor(field.mapping, theirs.type);
  // A field's default name follows its shape.
  const name =
    flat === undefined ? field.name : (field.override.name ?? (flat && camelCase(field.key)));
  if (theirs.name !== name) options.name = theirs.name;
  if (flat !== undefined) options.maxItemsOne = flat;
  Object.assign(options, typeFor(field, coreOf(theirs.type)));
  if (theirs.secret && !field.secret) options.secret = true;
  const sources = field.input ? defaultFor(field, theirs, at) : undefined;
  if (sources) options.default = sources;
  const changed = { ...field, override: { ...field.override, ...options } };
  return { ...options, ...directionsFor(changed, theirs, at) };
}

/** Nothing where the shape is right already, or where neither shape would be. */
function flatnessFor(mapping: Mapping, type: Type): boolean | undefined {
  if (!("flat" in mapping)) return undefined;
  const other = { ...mapping, flat: !mapping.flat };
  return !hasShape(mapping, type) && hasShape(other, type) ? other.flat : undefined;
}

function hasShape(mapping: Mapping, type: Type): boolean {
  if ("flat" in mapping && mapping.flat) return hasShape(mapping.element, type);
  if ("element" in mapping) {
    const kind = mapping.kind === "map" ? "map" : "array";
    return type.kind === kind && hasShape(mapping.element, type.element.type);
  }
  if (mapping.kind === "primitive") return primitiveOf(type) !== undefined;
  return type.kind === (mapping.kind === "dynamic" ? "any" : mapping.kind);
}

function typeFor({ mapping, override }: Field, core: Type): Options {
  const inner = innermost(mapping);
  if (inner.kind !== "primitive") return {};
  if (core.kind === "asset" || core.kind === "archive") return { asset: { kind: core.kind } };
  const options: Options = {};
  const type = primitiveOf(core);
  if (type && type !== inner.pulumi) options.type = type;
  const [main, ...others] = (core.kind === "union" ? core.members : [{ type: core }]).map((use) =>
    use.type.kind === "overlay" ? use.type.overlay.token : undefined,
  );
  const altTypes = others.filter((token) => token !== undefined);
  if (main && main !== override.overlayType) options.overlayType = main;
  if (altTypes.length > 0 && String(altTypes) !== String(override.altTypes)) {
    options.altTypes = altTypes;
  }
  return options;
}

function defaultFor(field: Field, theirs: TargetField, at: Position): Options["default"] {
  const { autoName, ...others } = field.override.default ?? {};
  const { default: value, environment: env } = theirs;
  if (value !== undefined || env.length > 0) {
    if (value === others.value && String(env) === String(others.env ?? [])) return undefined;
    return { ...others, ...(env.length > 0 && { env }), ...(value !== undefined && { value }) };
  }
  if (at.section !== "resources" || at.isNested || Object.keys(others).length > 0) return undefined;
  const isNamed = isAutoNamed(field, theirs);
  if (autoName) return isNamed === false ? { autoName: false } : undefined;
  return isNamed && namesItsMember(field.key, at.member) ? { autoName: true } : undefined;
}

/**
 * A schema does not say what is auto-named. It shows as an optional input that always has a value,
 * which tells nothing where the provider would compute one anyway.
 */
export function isAutoNamed(field: Field, theirs: TargetField): boolean | undefined {
  const isFilled = theirs.input === "optional" && theirs.output === "required";
  if (!isFilled || theirs.type.kind !== "string") return false;
  return field.computed ? undefined : true;
}

/** As `name`, `bucket` and `bucket_name` do in `aws_s3_bucket`. */
function namesItsMember(key: string, member: string): boolean {
  return key === "name" || member.endsWith(`_${key.replace(/_name$/, "")}`);
}

/** Whether the field is an input, and whether it is required each way. */
function directionsFor(field: Field, theirs: TargetField, at: Position): Options {
  const options: Options = {};
  // A setting often comes from the environment. Any other input that is required must be given.
  if (at.section === "config") {
    return theirs.input === "optional" && isRequiredInput(field) ? { optionalInput: true } : {};
  }
  if (theirs.input === "required" && field.input) {
    // Only among a resource's own arguments does Go take a required value for an optional one.
    const isFree = at.section === "resources" && !at.isNested;
    if (!isFree && !isRequiredInput(field)) options.optionalInput = false;
  } else if (field.input && !theirs.input) {
    // Terraform's older SDK calls every `id` optional.
    if (!field.required && (field.key === "id" || at.takesNothing)) options.computedOnly = true;
  } else if (!field.input && theirs.input && !at.isNested && !field.override.ignoreInput) {
    // Ignoring an ordinary optional input would hide that it has no effect.
    const hadNoEffect = theirs.deprecationMessage !== undefined || field.key === "id";
    if (theirs.input === "required" || hadNoEffect) options.ignoreInput = true;
  }
  const [inner, core] = [innermost(field.mapping), coreOf(theirs.type)];
  if (at.section === "resources" && !field.input && inner.kind === "object" && !inner.block) {
    // A bridge that reads the provider's source sees a computed block where we see an attribute.
    const isBlock = core.kind === "object" && core.language.nodejs.requiredOutputs !== undefined;
    if (isBlock && !field.override.optionalProperties) options.optionalProperties = true;
  }
  const isRequired = theirs.output === "required";
  if (theirs.output && !field.writeOnly && isRequired !== isRequiredOutput(field, at.parent)) {
    options.optionalOutput = !isRequired;
  }
  return options;
}
