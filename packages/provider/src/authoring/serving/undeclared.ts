import { type Fields, type Registry, validate } from "@corbel/input-types";
import { expandPath, formatPropertyPath, type Path, type Properties, setAt } from "@corbel/values";
import { declaredIn } from "./properties.ts";

/** Stored inputs with today's defaults and secrets, and without the fields that are since gone. */
export function currentInputs(fields: Fields, stored: Properties, registry: Registry): Properties {
  const options = { registry, env: {}, source: "service" } as const;
  const { value, diagnostics } = validate(fields, declaredIn(fields, stored), options);
  return diagnostics.length === 0 ? value : withoutUndeclared(fields, value, registry);
}

/** Stored properties without the fields, at any depth, that their types do not declare. */
export function withoutUndeclared(
  fields: Fields,
  stored: Properties,
  registry: Registry,
  source: "config" | "service" = "service",
): Properties {
  const undeclared = (properties: Properties): Path[] =>
    validate(fields, properties, { registry, env: {}, source })
      .diagnostics.filter(({ code }) => code === "input/unknown-field")
      .map(({ path }) => path);
  const count = (properties: Properties, text: string): number =>
    undeclared(properties).filter((path) => formatPropertyPath(path) === text).length;

  let result = declaredIn(fields, stored);
  const patterns = new Map(undeclared(result).map((path) => [formatPropertyPath(path), path]));
  for (const [text, pattern] of patterns) {
    // Inside a secret, a key is reported as `*`, so each one that it may stand for is tried.
    const isExact = !pattern.includes("*");
    for (const path of expandPath(result, pattern)) {
      const without = setAt(result, path, undefined) ?? result;
      if (isExact || count(without, text) < count(result, text)) result = without;
    }
  }
  return result;
}
