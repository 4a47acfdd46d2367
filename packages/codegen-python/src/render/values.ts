import {
  hasDefault,
  innermost,
  objectsLeadingTo,
  oncePerPackage,
  visitType,
} from "@corbel/codegen";
import type { Property, Type } from "@corbel/schema";
import type { ObjectShape } from "../naming/shapes.ts";
import { annotation } from "./annotations.ts";
import type { PythonFile } from "./python-file.ts";
import { literal, quote } from "./text.ts";

const ENVIRONMENT_READERS: Partial<Record<Type["kind"], string>> = {
  boolean: "get_env_bool",
  integer: "get_env_int",
  number: "get_env_float",
};

/** The constant, else the given value, else the environment's, else the default. */
export function withPresets(file: PythonFile, property: Property, given: string): string {
  if (property.const !== undefined) return literal(property.const);
  if (!hasDefault(property)) return given;
  const { type, environment, default: fallback } = property;
  const candidates = [given];
  if (environment.length > 0) {
    const base = type.kind === "enum" ? type.base : ("fallback" in type && type.fallback) || type;
    const reader = ENVIRONMENT_READERS[base.kind] ?? "get_env";
    candidates.push(`${file.utilities}.${reader}(${environment.map(quote).join(", ")})`);
  }
  if (fallback !== undefined) candidates.push(literal(fallback));
  return `${file.utilities}.first(${candidates.join(", ")})`;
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
