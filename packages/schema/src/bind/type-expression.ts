import type { Diagnostic, Path } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import type { Type, TypeUse, UnionType } from "../model.ts";
import type { TypeSpec } from "../spec.ts";
import { own } from "../support.ts";
import { declareResource, declareType } from "./definitions.ts";
import { absentMember, scopeOf } from "./externals.ts";
import { useOverlay } from "./overlays.ts";
import { INVALID, PRIMITIVES, refuseTypeName, STRING } from "./primitives.ts";
import { readMapping, readReference } from "./reference.ts";
import type { Scope } from "./scope.ts";

export function bindType(scope: Scope, spec: TypeSpec, path: Path): Type {
  if (spec.items || spec.additionalProperties || spec.oneOf) checkSiblings(scope, spec, path);
  if (spec.$ref !== undefined) {
    return (
      scope.references.get(spec.$ref) ?? bindReference(scope, spec.$ref, spec, path) ?? INVALID
    );
  }
  if (spec.oneOf) return bindUnion(scope, spec.oneOf, spec, path);
  if (spec.type === "object") {
    const element = spec.additionalProperties
      ? bindUse(scope, spec.additionalProperties, [...path, "additionalProperties"])
      : { type: STRING, plain: false };
    return { kind: "map", element };
  }
  if (spec.type === "array") {
    const at = [...path, "items"];
    if (spec.items) return { kind: "array", element: bindUse(scope, spec.items, at) };
    scope.report(catalogue("missing-key", at, { key: "items", hint: "An array needs it." }));
    return INVALID;
  }
  const primitive = PRIMITIVES.get(spec.type);
  if (!primitive) refuseTypeName(scope, spec.type, path, ["array", "object"]);
  return primitive ?? INVALID;
}

function bindUse(scope: Scope, spec: TypeSpec, path: Path): TypeUse {
  return { type: bindType(scope, spec, path), plain: spec.plain === true };
}

const ELEMENT_KEYS: Readonly<Record<string, string>> = {
  array: "items",
  object: "additionalProperties",
};

function checkSiblings(scope: Scope, spec: TypeSpec, path: Path): void {
  const decisive = spec.$ref ? "$ref" : spec.oneOf ? "oneOf" : "type";
  const used = decisive === "type" ? own(ELEMENT_KEYS, spec.type ?? "") : decisive;
  for (const key of ["oneOf", "items", "additionalProperties"] as const) {
    if (!spec[key] || key === used) continue;
    const hint = `Pulumi refuses it beside this "${decisive}".`;
    scope.report(catalogue("unknown-key", [...path, key], { key, hint }));
  }
}

function bindUnion(scope: Scope, oneOf: TypeSpec[], spec: TypeSpec, path: Path): UnionType {
  if (oneOf.length < 2) {
    const details = { expected: "two or more types", found: oneOf };
    scope.report(catalogue("invalid-value", [...path, "oneOf"], details));
  }
  const fallback = PRIMITIVES.get(spec.type);
  if (spec.type !== undefined && !fallback) refuseTypeName(scope, spec.type, path);
  const members = oneOf.map((member, index) => bindUse(scope, member, [...path, "oneOf", index]));
  if (!spec.discriminator) return { kind: "union", members, fallback };

  const named = members.flatMap(({ type }) => {
    const member = type.kind === "overlay" ? type.overlay : type;
    return "token" in member ? [[member.token, type] as const] : [];
  });
  const mapping = readMapping(spec.discriminator.mapping, named);
  const { propertyName } = spec.discriminator;
  return { kind: "union", members, fallback, discriminator: { propertyName, mapping } };
}

function bindReference(from: Scope, text: string, spec: TypeSpec, path: Path): Type | undefined {
  const at = [...path, "$ref"];
  const target = readReference(text, from.spec.name, at);
  if ("code" in target) return void from.report(target);
  if (!("token" in target)) return target;
  const { kind: of, token, isDeprecated } = target;

  const scope = scopeOf(from, target, at);
  if (scope !== from) from.externals.add(scope.info);
  if (isDeprecated) from.report(catalogue("deprecated-reference", at));
  if (scope.info.absent) {
    return absentMember(from, scope, { of, token, path: at, fallback: PRIMITIVES.get(spec.type) });
  }

  const isLocalType = of === "type" && scope === from;
  const found = of === "type" ? declareType(scope, token) : declareResource(scope, token);
  if (found?.kind === "hand-written" || (!found && isLocalType)) {
    return useOverlay(scope, token, spec, path);
  }
  if (!found) from.report(unknownMember(from, scope, of, token, at));
  else if (!isDeprecated) from.references.set(text, found);
  return found;
}

export function unknownMember(
  from: Scope,
  scope: Scope,
  kind: "type" | "resource" | "function",
  token: string,
  path: Path,
): Diagnostic {
  const { spec, info } = scope;
  const other = (["types", "resources"] as const).find((section) => own(spec[section], token));
  const hint = other
    ? `It is under "${other}": write "#/${other}/".`
    : from.suggest(token, spec[`${kind}s`]);
  const owner = scope === from ? "this package" : `${info.name} ${info.version}`;
  return catalogue("unknown-member", path, { kind, token, owner, hint });
}
