import { type Diagnostic, didYouMean } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import { LIMITS } from "../limits.ts";
import { isRecord, own } from "../support.ts";

interface Walk {
  readonly path: (string | number)[];
  readonly diagnostics: Diagnostic[];
}

/**
 * Checks the form of one JSON value and gives what the binder may trust, or `undefined` for nothing.
 * The input is never changed, and is copied only along the way to something that had to go.
 */
export type Rule = (value: unknown, walk: Walk) => unknown;

function refuse(found: unknown, walk: Walk, expected: string, hint?: string): undefined {
  walk.diagnostics.push(catalogue("invalid-value", walk.path, { expected, found, hint }));
}

export const anything: Rule = (value) => value;

export const flag: Rule = (value, walk) =>
  typeof value === "boolean" ? value : refuse(value, walk, "true or false");

export const integer: Rule = (value, walk) =>
  Number.isInteger(value) ? value : refuse(value, walk, "an integer");

export const scalar: Rule = (value, walk) =>
  typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)
    ? value
    : refuse(value, walk, "a string, number or boolean");

export const string: Rule = (value, walk) => {
  if (typeof value === "string") return value;
  const hint = typeof value === "object" ? undefined : "Put it in quotes.";
  return refuse(value, walk, "a string", hint);
};

/** A field for which, as in Pulumi's own reader, an empty string means that it is absent. */
export const text: Rule = (value, walk) => (value === "" ? undefined : string(value, walk));

/** Text that `parse` accepts, in the form that it returns. */
export function formatted(expected: string, parse: (text: string) => string | undefined): Rule {
  return (value, walk) => {
    const written = text(value, walk) as string | undefined;
    return written === undefined ? undefined : (parse(written) ?? refuse(value, walk, expected));
  };
}

export function matching(expected: string, pattern: RegExp): Rule {
  return formatted(expected, (written) => (pattern.test(written) ? written : undefined));
}

export function choice(...known: string[]): Rule {
  return (value, walk) => {
    if (known.includes(value as string)) return value;
    const hint = typeof value === "string" ? didYouMean(value, known) : undefined;
    return refuse(value, walk, `one of ${known.join(", ")}`, hint);
  };
}

/** Like `choice`, for values that Pulumi does not check. */
export function option(...known: string[]): Rule {
  return (found, walk) => {
    const value = text(found, walk) as string | undefined;
    if (value === undefined || known.includes(value)) return value;
    walk.diagnostics.push(catalogue("unknown-option", walk.path, { value, known }));
    return undefined;
  };
}

/** `blank` takes the place of a bad element, so that the others keep their indices. */
export function list(rule: Rule, blank: unknown): Rule {
  return (value, walk) => {
    if (!Array.isArray(value)) return refuse(value, walk, "a list");
    let result: unknown[] = value;
    for (let index = 0; index < value.length; index++) {
      const checked = descend(rule, index, value[index], walk) ?? blank;
      if (checked === value[index]) continue;
      if (result === value) result = [...value];
      result[index] = checked;
    }
    return result;
  };
}

/** An object with the user's own keys. `blank` stands in for a null or bad value. */
export function record(rule: Rule, blank: unknown): Rule {
  return (value, walk) => {
    if (!isRecord(value)) return refuse(value, walk, "an object");
    let result = value;
    for (const key of Object.keys(value)) {
      const checked = descend(rule, key, value[key] ?? blank, walk) ?? blank;
      if (checked === value[key]) continue;
      if (result === value) result = { ...value };
      result[key] = checked;
    }
    return result;
  };
}

interface StructOptions {
  readonly required?: readonly string[];
  /** Keys that people expect here but that mean nothing, with what to write instead. */
  readonly mistakes?: Readonly<Record<string, string>>;
}

/** An object with fixed keys. A null is an absent key, and other keys are tolerated. */
export function struct(
  fields: Readonly<Record<string, Rule>>,
  { required = [], mistakes }: StructOptions = {},
): Rule {
  const rules = new Map(Object.entries(fields));

  function checkExtraKey(key: string, walk: Walk): void {
    const hint = own(mistakes, key) ?? didYouMean(key, rules.keys());
    if (hint) walk.diagnostics.push(catalogue("unknown-key", [...walk.path, key], { key, hint }));
  }

  return (value, walk) => {
    if (!isRecord(value)) return refuse(value, walk, "an object");
    if (walk.path.length >= LIMITS.nesting) {
      walk.diagnostics.push(catalogue("too-deep", walk.path, { limit: LIMITS.nesting }));
      return undefined;
    }
    let result = value;
    for (const key in value) {
      const rule = rules.get(key);
      const found = value[key];
      if (!rule) checkExtraKey(key, walk);
      else if (found !== undefined) {
        const checked = found === null ? undefined : descend(rule, key, found, walk);
        if (checked === found) continue;
        if (result === value) result = { ...value };
        if (checked === undefined) delete result[key];
        else result[key] = checked;
      }
    }
    for (const key of required) {
      const isBlank = (value[key] ?? "") === "";
      if (isBlank && result[key] === undefined) {
        walk.diagnostics.push(catalogue("missing-key", [...walk.path, key], { key }));
      }
    }
    return result;
  };
}

function descend(rule: Rule, step: string | number, value: unknown, walk: Walk): unknown {
  walk.path.push(step);
  const result = rule(value, walk);
  walk.path.pop();
  return result;
}
