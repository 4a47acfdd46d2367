import { didYouMean, type Path } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import type { BuiltInType, PrimitiveType, Type } from "../model.ts";
import type { Scalar } from "../spec.ts";
import type { Scope } from "./scope.ts";

export const STRING: PrimitiveType = { kind: "string" };
export const ANY: BuiltInType = { kind: "any" };

/** Stands for a type whose error is already reported, so that nothing more is said about it. */
export const INVALID: BuiltInType = { kind: "any" };

export const PRIMITIVES: ReadonlyMap<string | undefined, PrimitiveType> = new Map([
  ["boolean", { kind: "boolean" }],
  ["integer", { kind: "integer" }],
  ["number", { kind: "number" }],
  ["string", STRING],
]);

export const BUILT_INS: ReadonlyMap<string, BuiltInType> = new Map([
  ["pulumi.json#/Any", ANY],
  ["pulumi.json#/Json", { kind: "json" }],
  ["pulumi.json#/Asset", { kind: "asset" }],
  ["pulumi.json#/Archive", { kind: "archive" }],
]);

const OTHER_SPELLINGS: ReadonlyMap<string, string> = new Map([
  ["bool", 'Did you mean "boolean"?'],
  ["int", 'Did you mean "integer"?'],
  ["float", 'Did you mean "number"?'],
  ["list", 'Did you mean "array"?'],
  ["map", 'Use "object" with "additionalProperties".'],
  ["any", 'Use "$ref": "pulumi.json#/Any".'],
]);

/** Reports the `type` of the node at `path`, which is neither a primitive nor one of `others`. */
export function refuseTypeName(
  scope: Scope,
  found: string | undefined,
  path: Path,
  others: readonly string[] = [],
): void {
  const known = [...(PRIMITIVES.keys() as Iterable<string>), ...others];
  const expected = `one of ${known.join(", ")}`;
  const at = [...path, "type"];
  if (found === undefined) {
    scope.report(catalogue("missing-key", at, { key: "type", hint: `It is ${expected}.` }));
    return;
  }
  const hint = OTHER_SPELLINGS.get(found) ?? didYouMean(found, known);
  scope.report(catalogue("invalid-value", at, { expected, found, hint }));
}

type Role = "const" | "default" | "enum value";

export function checkConstant(scope: Scope, role: Role, value: Scalar, type: Type, at: Path): void {
  const takesBase = role === "default";
  if (type === INVALID || (takesBase ? acceptsDefault(type, value) : fits(type, value))) return;
  let hint: string | undefined;
  if (type.kind === "integer" && Number.isInteger(value)) hint = "An integer must fit in 32 bits.";
  else if (type.kind === "string") hint = "Put it in quotes.";
  else if (!PRIMITIVES.has(type.kind) && !(takesBase && /^(enum|union)$/.test(type.kind))) {
    hint = `Only a primitive${takesBase ? ", an enum or a union" : ""} can have one.`;
  }
  scope.report(catalogue("invalid-constant", at, { role, value, type: type.kind, hint }));
}

function fits({ kind }: Type, value: Scalar): boolean {
  return kind === "integer"
    ? typeof value === "number" && (value | 0) === value
    : kind === typeof value;
}

function acceptsDefault(type: Type, value: Scalar): boolean {
  switch (type.kind) {
    case "enum":
      return fits(type.base, value);
    case "union":
      return type.fallback
        ? fits(type.fallback, value)
        : type.members.some((member) => acceptsDefault(member.type, value));
    case "absent":
      // It may be an enum.
      return type.of === "type";
    default:
      return type === INVALID || fits(type, value);
  }
}
