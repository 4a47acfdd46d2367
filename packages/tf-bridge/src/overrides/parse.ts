import { type Diagnostic, DiagnosticError, didYouMean, type Path } from "@corbel/diagnostics";
import { getOwn, isObject, kindOf } from "@corbel/values";
import { catalogue } from "../catalogue.ts";
import { FIELDS, OVERRIDES, prose, type Shape } from "./json-schema.ts";
import type { Overrides } from "./types.ts";

interface ParsedOverrides {
  /** What is well formed, so that the rest can be checked against the provider in the same run. */
  readonly overrides: Overrides;
  readonly diagnostics: readonly Diagnostic[];
}

/** Checks the keys and the kinds of values in a document or a module's export. */
export function parseOverrides(given: unknown): ParsedOverrides {
  const diagnostics: Diagnostic[] = [];
  const overrides = keepValid(OVERRIDES, given ?? {}, [], diagnostics);
  if (overrides === undefined) throw new DiagnosticError(diagnostics);
  return { overrides: overrides as Overrides, diagnostics };
}

/** Twice the nesting of the deepest real schema, in keys. A module's objects could form a cycle. */
const MAX_DEPTH = 100;

function keepValid(declared: Shape, value: unknown, path: Path, found: Diagnostic[]): unknown {
  const choices = declared.$ref ? [FIELDS] : (declared.anyOf ?? [declared]);
  const shape = choices.find((choice) => fits(choice, value));
  if (path.length > MAX_DEPTH) {
    throw new DiagnosticError(catalogue("too-deep", path.slice(0, 4), { limit: MAX_DEPTH }));
  }
  if (!shape) {
    const expected = choices.map(describe).join(" or ");
    found.push(catalogue("invalid-override", path, { expected, hint: advise(declared, value) }));
    return undefined;
  }
  const { items, properties, additionalProperties, required = [] } = shape;
  if (items && Array.isArray(value)) {
    const kept = value.map((item, index) => keepValid(items, item, [...path, index], found));
    return kept.includes(undefined) ? undefined : kept;
  }
  if (!isObject(value) || additionalProperties === undefined) {
    return holdsOnlyData(value, path, found) ? value : undefined;
  }

  const kept = Object.entries(value).flatMap(([key, member]) => {
    const inner = additionalProperties || getOwn(properties ?? {}, key);
    if (!inner) {
      found.push(catalogue("unknown-override", [...path, key], { key, hint: meant(key, shape) }));
    }
    const blank = member === undefined || (member === null && inner && mayBeBlank(inner));
    const result = inner && !blank ? keepValid(inner, member, [...path, key], found) : undefined;
    return result === undefined ? [] : [[key, result] as const];
  });
  for (const key of required.filter((name) => value[name] === undefined)) {
    found.push(
      catalogue("invalid-override", path, { expected: `the key "${key}"`, hint: undefined }),
    );
  }
  const result = Object.fromEntries(kept);
  return required.every((key) => key in result) ? result : undefined;
}

/**
 * In YAML, a key holds null when nothing follows it, or its lines are all commented out. It then
 * counts as left out, except where a forgotten value would change behaviour, as with `secret:`.
 */
function mayBeBlank(shape: Shape): boolean {
  if (shape.anyOf) return shape.anyOf.every(mayBeBlank);
  return shape === prose || !!shape.$ref || shape.type === "object" || shape.type === "array";
}

/** In a module, free-form data could hold a function, a bigint or itself. */
function holdsOnlyData(value: unknown, path: Path, found: Diagnostic[]): boolean {
  const members = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(isObject(value) ? value : {});
  return members.every(
    ([step, member]) =>
      member === undefined || keepValid({}, member, [...path, step], found) !== undefined,
  );
}

function fits(shape: Shape, value: unknown): boolean {
  const { type, pattern = "", minimum = -Infinity, maximum = Infinity } = shape;
  if (shape.not) return typeof value === "function";
  if (type === "array") return Array.isArray(value);
  if (type === "object") return isObject(value);
  if (type === "integer") {
    return Number.isInteger(value) && Number(value) >= minimum && Number(value) <= maximum;
  }
  if (type === "string" && typeof value === "string") {
    return (shape.enum?.includes(value) ?? true) && new RegExp(pattern).test(value);
  }
  return type === undefined ? kindOf(value) !== undefined : typeof value === type;
}

function describe({ type, not, enum: choices, minimum, maximum, ...shape }: Shape): string {
  if (not) return "a function";
  if (type === undefined) return "plain data";
  if (choices) return `one of ${choices.join(", ")}`;
  if (type === "integer") return `a whole number from ${minimum}${maximum ? ` to ${maximum}` : ""}`;
  if (type === "string") return shape.patternErrorMessage ?? "a string";
  return type === "boolean" ? "true or false" : type === "array" ? "a list" : "a map of keys";
}

function advise(shape: Shape, value: unknown): string | undefined {
  if (shape.not) return "Functions need a TypeScript module: give --config a .ts file.";
  if (shape === OVERRIDES)
    return "Overrides are YAML, JSON or a TypeScript module's default export.";
  if (typeof value === "object") return undefined;
  if (shape.properties?.value) return "Write it as { value: … }.";
  if (shape.type === "array") return "Put it in square brackets.";
  if (shape.type === "string" && typeof value !== "string") return "Put it in quotes.";
  if (!shape.enum) return undefined;
  const longer = shape.enum.find((choice) => value !== "" && choice.startsWith(String(value)));
  return longer ? `Did you mean "${longer}"?` : didYouMean(String(value), shape.enum);
}

/** What Pulumi's Go bridge, and its schemas, call the keys that are named otherwise here. */
const OTHER_NAMES = new Map([
  ["tok", "token"],
  ["elem", "fields"],
  ["envvars", "env"],
  ["environment", "env"],
  ["sensitive", "secret"],
  ["markasoptional", "optional"],
  ["markascomputedonly", "computedOnly"],
  ["replaceonchanges", "forceNew"],
  ["forcesproviderreplace", "forceNew"],
  ["computeid", "id"],
  ["computedefault", "compute"],
]);

function meant(key: string, { properties = {} }: Shape): string {
  const keys = Object.keys(properties).filter((known) => known !== "$schema");
  const other = OTHER_NAMES.get(key.toLowerCase());
  if (other && keys.includes(other)) return `Did you mean "${other}"?`;
  return didYouMean(key, keys) ?? `The keys here are ${keys.join(", ")}.`;
}
