import { type Diagnostic, DiagnosticError, didYouMean, type Path } from "@corbel/diagnostics";
import { getOwn, isObject } from "@corbel/values";
import { catalogue } from "../catalogue.ts";
import { CONFIG, type Rule } from "./json-schema.ts";
import type { Config } from "./types.ts";

/**
 * Checks the keys of a config, and the kinds of its values.
 * @throws DiagnosticError with every mistake.
 */
export function checkConfig(given: unknown): Config {
  const found: Diagnostic[] = [];
  const config = checked(CONFIG, given ?? {}, [], found);
  if (found.length > 0) throw new DiagnosticError(found);
  return config as Config;
}

function checked(declared: Rule, given: unknown, path: Path, found: Diagnostic[]): unknown {
  const rules = declared.anyOf ?? [declared];
  // In YAML, a key that has nothing under it holds null.
  const value = given === null && rules.some(({ type }) => type === "object") ? {} : given;
  const rule = rules.find((one) => accepts(one, value));
  if (!rule) {
    const expected = rules.map(inWords).join(", or ");
    const hint = declared.not && "A hook needs a TypeScript config: give --config a .ts file.";
    found.push(catalogue("invalid-config", path, { expected, hint }));
    return undefined;
  }
  const { items, properties = {}, additionalProperties, propertyNames, required = [] } = rule;
  if (items && Array.isArray(value)) {
    return value.map((item, index) => checked(items, item, [...path, index], found));
  }
  if (additionalProperties === undefined || !isObject(value)) return value;

  for (const key of required.filter((one) => value[one] === undefined)) {
    found.push(catalogue("invalid-config", path, { expected: `the key "${key}"` }));
  }
  const entries = Object.entries(value).filter(([, member]) => member !== undefined);
  return Object.fromEntries(
    entries.map(([key, member]) => {
      const at = [...path, key];
      if (propertyNames) checked(propertyNames, key, at, found);
      const inner = additionalProperties || getOwn(properties, key);
      if (inner) return [key, checked(inner, member, at, found)];
      found.push(
        catalogue("unknown-key", at, { key, hint: suggest(key, Object.keys(properties)) }),
      );
      return [key, undefined];
    }),
  );
}

/** Names the likeliest of some choices or, if they are few, all of them. */
export function suggest(given: string, choices: readonly string[]): string | undefined {
  const all = choices.length > 0 && choices.length <= 24;
  return didYouMean(given, choices) ?? (all ? `Use one of ${choices.join(", ")}.` : undefined);
}

function accepts({ type, pattern = "", not, enum: choices }: Rule, value: unknown): boolean {
  if (not) return typeof value === "function";
  if (choices) return choices.some((choice) => choice === value);
  if (type === "string") return typeof value === type && new RegExp(pattern).test(String(value));
  if (type === "integer") return Number.isInteger(value);
  if (type === "array") return Array.isArray(value);
  return type === "object" ? isObject(value) : typeof value === type;
}

const TYPE_WORDS = {
  string: "text",
  boolean: "true or false",
  integer: "a whole number",
  number: "a number",
  array: "a list",
  object: "a map of keys",
};

function inWords({ type, patternErrorMessage, enum: choices }: Rule): string {
  return choices?.join(" or ") ?? patternErrorMessage ?? (type ? TYPE_WORDS[type] : "a function");
}
