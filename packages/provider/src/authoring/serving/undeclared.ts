import { type Fields, type Registry, validate } from "@corbel/input-types";
import { expandPath, formatPropertyPath, type Path, type Properties, setAt } from "@corbel/values";

/** Stored properties without the fields, at any depth, that their types do not declare. */
export function withoutUndeclared(
  fields: Fields,
  stored: Properties,
  registry: Registry,
): Properties {
  const undeclared = (properties: Properties): Path[] =>
    validate(fields, properties, { registry, env: {}, source: "config" })
      .diagnostics.filter(({ code }) => code === "input/unknown-field")
      .map(({ path }) => path);
  const count = (properties: Properties, text: string): number =>
    undeclared(properties).filter((path) => formatPropertyPath(path) === text).length;

  let result = stored;
  const patterns = new Map(undeclared(stored).map((path) => [formatPropertyPath(path), path]));
  for (const [text, pattern] of patterns) {
    // Inside a secret, a key is reported as `*`, so each one that it may stand for is tried.
    for (const path of expandPath(result, pattern)) {
      const without = setAt(result, path, undefined) ?? result;
      if (count(without, text) < count(result, text)) result = without;
    }
  }
  return result;
}
