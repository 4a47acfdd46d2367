import { isArray, type Value } from "@corbel/values";
import type { Descriptor } from "./descriptor.ts";
import { type Registry, resolveShape } from "./registry.ts";
import { BOOLEANS, holds, readingsOf } from "./text.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

const NUMBER = /^(?:[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|0x[\da-f]+|0o[0-7]+|0b[01]+)$/i;

const SCALARS: Readonly<Record<string, (text: string) => Value | undefined>> = {
  string: (text) => text,
  boolean: (text) => BOOLEANS.get(text.trim()),
  integer: readNumber,
  number: readNumber,
};

/**
 * Reads a variable's text as the generated SDKs do, or gives `undefined`. They read only scalars
 * and lists of them, so any other type is left to `otherwise`.
 */
export function readVariable(
  type: Descriptor,
  text: string,
  registry: Registry,
  otherwise: () => Value,
): Value | undefined {
  const shape = resolveShape(type, registry);
  const item = shape?.kind === "array" ? resolveShape(shape.element, registry) : shape;
  const read = item && SCALARS[item.kind === "enum" ? item.base : item.kind];
  if (!read) return otherwise();
  if (shape?.kind !== "array") return read(text);
  const [json] = readingsOf(text);
  return isArray(json) ? json : text.split(";").map((part) => read(part) ?? null);
}

function readNumber(text: string): number | undefined {
  const digits = text.trim().replace(/(?<=\d)_(?=\d)/g, "");
  return NUMBER.test(digits) && holds(Number(digits), digits.replace(/^\+/, ""))
    ? Number(digits)
    : undefined;
}
