import type { Path } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import type { Property, Shape } from "../model.ts";
import type { ObjectTypeSpec, PropertySpec } from "../spec.ts";
import { own } from "../support.ts";
import { checkConstant } from "./primitives.ts";
import type { Scope } from "./scope.ts";
import { findUnprintable } from "./tokens.ts";
import { bindType } from "./type-expression.ts";

const LETTER = /[A-Za-z]/;
const NO_VARIABLES: readonly string[] = [];
const NO_OPTIONS: Shape["language"] = { nodejs: {} };

type Keys = readonly [properties: string, required: string];

/** Binds the properties under one key of `node`, of which those listed under another are required. */
export function bindProperties(
  scope: Scope,
  node: object,
  path: Path,
  [propertiesKey, requiredKey]: Keys = ["properties", "required"],
): Property[] {
  const specs = (node as Record<string, Record<string, PropertySpec>>)[propertiesKey] ?? {};
  const names = (node as Record<string, string[]>)[requiredKey];
  if (names) checkNames(scope, names, specs, [...path, requiredKey]);
  const required = names && new Set(names);
  return Object.keys(specs)
    .sort()
    .map((name) => {
      // Each property keeps its path, and a spread would leave it with room for 20 steps.
      const at = path.concat(propertiesKey, name);
      return bindProperty(scope, name, specs[name] as PropertySpec, !!required?.has(name), at);
    });
}

export function checkNames(
  scope: Scope,
  names: readonly string[],
  specs: Readonly<Record<string, PropertySpec>> | undefined,
  path: Path,
): void {
  names.forEach((name, index) => {
    if (own(specs, name)) return;
    const hint = scope.suggest(name, specs);
    scope.report(catalogue("unknown-property", [...path, index], { name, hint }));
  });
}

export function bindShape(scope: Scope, spec: ObjectTypeSpec, path: Path): Shape {
  scope.noteMentions(spec, path);
  const nodejs = spec.language?.nodejs;
  return {
    description: spec.description,
    properties: bindProperties(scope, spec, path),
    language: nodejs ? { nodejs } : NO_OPTIONS,
    path,
  };
}

function bindProperty(
  scope: Scope,
  name: string,
  spec: PropertySpec,
  required: boolean,
  path: Path,
): Property {
  const character = findUnprintable(name);
  if (character) scope.report(catalogue("unprintable-name", path, { name, character }));
  else if (!LETTER.test(name)) scope.report(catalogue("letterless-name", path, { name }));
  if (name === "pulumi") scope.report(catalogue("reserved-name", path, { name, of: "a property" }));
  scope.noteMentions(spec, path);

  const type = bindType(scope, spec, path);
  if (spec.const !== undefined) checkConstant(scope, "const", spec.const, type, [...path, "const"]);
  if (spec.default !== undefined) {
    checkConstant(scope, "default", spec.default, type, [...path, "default"]);
  }
  const environment = spec.defaultInfo?.environment;
  if (environment?.length === 0) {
    const details = { expected: "at least one variable", found: environment };
    scope.report(catalogue("invalid-value", [...path, "defaultInfo", "environment"], details));
  }
  return {
    name,
    type,
    plain: spec.plain === true,
    required,
    description: spec.description,
    deprecationMessage: spec.deprecationMessage,
    const: spec.const,
    default: spec.default,
    environment: environment ?? NO_VARIABLES,
    secret: spec.secret === true,
    replaceOnChanges: spec.replaceOnChanges === true,
    willReplaceOnChanges: spec.willReplaceOnChanges === true,
    path,
  };
}
