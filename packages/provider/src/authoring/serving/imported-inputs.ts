import { type Fields, type Registry, validate } from "@corbel/input-types";
import { equals, getAt, getOwn, type Path, type Properties, setAt, unmark } from "@corbel/values";
import type { Failure } from "../../host/contract.ts";

/**
 * An import's inputs become the user's program, so they must pass the resource's own check. A
 * service reports a zero for what was never set, and both of two inputs that exclude each other.
 * A blamed input is left out where that gives it no default, which the next update would apply.
 */
export async function acceptedInputs(
  fields: Fields,
  found: Properties,
  registry: Registry,
  check: (inputs: Properties) => Promise<readonly Failure[]>,
): Promise<Properties> {
  const checked = (inputs: Properties) => {
    const { value, diagnostics } = validate(fields, inputs, { registry, env: {} });
    const invalid = diagnostics.filter(({ code }) => code !== "input/missing");
    const missing = diagnostics.length - invalid.length;
    return { invalid, missing, defaulted: !equals(value, inputs, { ignoreMarks: true }) };
  };
  // A required password cannot be read back.
  const unreadable = checked(found).missing;
  const isSettled = (inputs: Properties): boolean => {
    const { missing, defaulted } = checked(inputs);
    return missing === unreadable && !defaulted;
  };
  let inputs = found;
  while (isSettled(inputs)) {
    const current = inputs;
    const { invalid } = checked(current);
    // The check is promised valid inputs. The engine runs it next, and reports what it throws.
    const failures =
      invalid.length > 0 || unreadable > 0 ? invalid : await check(current).catch(() => []);
    const rank = (path: Path): number => (isZero(current, path) ? 0 : 1);
    const smaller = failures
      .map(({ path }) => path)
      .filter((path) => typeof path.at(-1) === "string" && getAt(current, path) !== undefined)
      .sort((one, other) => rank(one) - rank(other))
      .map((path) => setAt(current, path, undefined))
      .find((candidate) => candidate && isSettled(candidate));
    if (!smaller) return failures.length === 0 ? inputs : found;
    inputs = smaller;
  }
  return found;
}

function isZero(inputs: Properties, path: Path): boolean {
  const value = getAt(inputs, path);
  return [0, "", false, [], {}].some((zero) => equals(value, zero, { ignoreMarks: true }));
}

const HOLDERS = ["array", "map", "object", "union", "ref"];

/**
 * Whether a program for this very object could leave out some of these inputs, or give one that
 * cannot be read. Any list or object may have such a field in it.
 */
export function mayDifferFromProgram(fields: Fields, found: Properties): boolean {
  return Object.entries(fields).some(([key, { shape, traits }]) => {
    const value = unmark(getOwn(found, key) ?? null).value;
    if (traits.writeOnly) return true;
    if (value === null) return !traits.optional || HOLDERS.includes(shape.kind);
    return typeof value === "object" || (traits.optional && traits.default === undefined);
  });
}
