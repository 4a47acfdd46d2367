import { propertiesFromJson, propertiesToJson } from "@corbel/marshal";
import { isArray, isObject, type Value } from "@corbel/values";
import { type CopyOptions, copyTo, type Fields } from "../src/index.ts";

/** Stands for an Output, and remembers exactly what it was made of. */
export class Output {
  constructor(readonly value: Value) {}
}

export const copy = (fields: Fields, inputs, options: Partial<CopyOptions<Output, never>> = {}) =>
  copyTo(fields, inputs, { env: {}, output: (value) => new Output(value), ...options });

export const fromWire = (document) => propertiesFromJson(document);

export const toWire = (args): any => propertiesToJson(unwrap(args));

function unwrap(node): any {
  if (node instanceof Output) return node.value;
  if (isArray(node)) return node.map(unwrap);
  if (!isObject(node)) return node;
  return Object.fromEntries(Object.entries(node).map(([key, member]) => [key, unwrap(member)]));
}

export function failuresOf(work: () => unknown) {
  try {
    work();
  } catch (error: any) {
    return error.diagnostics.map(({ code, path }) => [code, ...path]);
  }
  return [];
}
