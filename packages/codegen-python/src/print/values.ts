import {
  environmentType,
  hasDefault,
  innermost,
  objectsLeadingTo,
  oncePerPackage,
  takesSecretDefault,
  visitType,
} from "@corbel/codegen";
import type { PrimitiveName, Property, Type } from "@corbel/schema";
import type { ObjectShape } from "../plan/shapes.ts";
import { annotation } from "./annotations.ts";
import type { PythonFile } from "./python-file.ts";
import { literal, quote } from "./syntax.ts";

const ENVIRONMENT_READERS: Record<PrimitiveName, string> = {
  string: "get_env",
  boolean: "get_env_bool",
  integer: "get_env_int",
  number: "get_env_float",
};

/** The constant, else the given value, else the environment's, else the default. */
export function withPresets(file: PythonFile, property: Property, given: string): string {
  if (property.const !== undefined) return literal(property.const);
  const defaults = defaultsOf(file, property);
  return defaults.length === 0
    ? given
    : `${file.utilities}.first(${[given, ...defaults].join(", ")})`;
}

/** The same for a property of an object, whose secrets nothing else would wrap. */
export function withNestedPresets(file: PythonFile, property: Property, given: string): string {
  if (property.const !== undefined || !takesSecretDefault(file.layout.pkg, property)) {
    return withPresets(file, property, given);
  }
  // A given object gets defaults of its own.
  if (holdsObject(property.type)) {
    return withSecrecy(file, property, withPresets(file, property, given));
  }
  const defaults = defaultsOf(file, property).map((value) => withSecrecy(file, property, value));
  if (defaults.length === 0) return withSecrecy(file, property, given);
  return `${file.utilities}.first(${[given, ...defaults].join(", ")})`;
}

function defaultsOf(
  file: PythonFile,
  { type, environment, default: fallback }: Property,
): string[] {
  const defaults = fallback === undefined ? [] : [literal(fallback)];
  const read = environment.length > 0 && environmentType(type);
  if (!read) return defaults;
  const reader = read.isList ? "get_env_list" : ENVIRONMENT_READERS[read.scalar];
  const args = read.isList ? [read.scalar, ...environment] : environment;
  return [`${file.utilities}.${reader}(${args.map(quote).join(", ")})`, ...defaults];
}

export function withSecrecy(file: PythonFile, property: Property, value: string): string {
  return property.secret ? `${file.utilities}.secret(${value})` : value;
}

/** Gives any objects in the value their schema's keys and their defaults. */
export function toWire(file: PythonFile, type: Type, shape: ObjectShape, value: string): string {
  if (!holdsObject(type)) return value;
  const hint = annotation(file, type, { shape, wraps: false, dicts: false });
  return `${file.utilities}.to_wire(${value}, ${hint})`;
}

/**
 * The runtime translates a resource's inputs itself, and transformations expect to find them as
 * they were written. It cannot fill in a dict's defaults, or see through a union.
 */
export function runtimeCanTranslate({ layout }: PythonFile, type: Type): boolean {
  const held = innermost(type);
  return !hidesObject(held) && !(held.kind === "object" && beyondRuntime(layout.pkg).has(held));
}

const beyondRuntime = oncePerPackage((pkg) =>
  objectsLeadingTo(
    pkg,
    (property) =>
      hasDefault(property) ||
      (property.required && property.const !== undefined) ||
      hidesObject(innermost(property.type)),
    innermost,
  ),
);

function hidesObject(type: Type): boolean {
  return type.kind === "object" ? type.isOverlay : holdsObject(type);
}

function holdsObject(type: Type): boolean {
  let found = false;
  visitType(type, (inner) => {
    found ||=
      inner.kind === "object" ||
      (inner.kind === "absent" && inner.of === "type" && !inner.fallback);
  });
  return found;
}
