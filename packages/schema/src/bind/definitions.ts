import type { Path } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import type {
  Definition,
  EnumType,
  Method,
  ObjectType,
  Overlay,
  PackageFunction,
  Property,
  Resource,
  Type,
} from "../model.ts";
import type {
  EnumTypeSpec,
  FunctionSpec,
  ObjectTypeSpec,
  OverlaySpec,
  ResourceSpec,
  TypeSpec,
} from "../spec.ts";
import { type Mutable, own, remember, sortedEntries } from "../support.ts";
import { createOverlay } from "./overlays.ts";
import { checkConstant, PRIMITIVES, refuseTypeName, STRING } from "./primitives.ts";
import { bindProperties, bindShape, checkNames } from "./properties.ts";
import { isBodilessOverlay } from "./reference.ts";
import type { Scope } from "./scope.ts";
import { checkToken, findUnprintable, memberOf } from "./tokens.ts";
import { bindType, unknownMember } from "./type-expression.ts";

// Each `declare` gives the one object for a token, or `undefined` if the package has none.
// The bodies of objects and resources, which can refer back to them, are filled in later.

export function declareType(
  scope: Scope,
  token: string,
): ObjectType | EnumType | Overlay | undefined {
  const spec = own(scope.spec.types, token);
  if (!spec) return undefined;
  return remember(scope.types, token, () => {
    const path = ["types", token];
    if (isBodilessOverlay(spec)) {
      const overlay = createOverlay(scope, token, spec as ObjectTypeSpec);
      checkToken(scope, overlay);
      return overlay;
    }
    const type = { kind: "object", ...define(scope, token, spec, path) } as ObjectType;
    if (spec.type !== "object" && ("enum" in spec || PRIMITIVES.has(spec.type))) {
      return bindEnum(scope, type, spec as EnumTypeSpec);
    }
    if (spec.type !== "object") refuseTypeName(scope, spec.type, path, ["object"]);
    scope.run.pending.push(() =>
      Object.assign(type, bindShape(scope, spec as ObjectTypeSpec, path)),
    );
    return type;
  });
}

function define(
  scope: Scope,
  token: string,
  spec: OverlaySpec & { description?: string },
  path: Path,
): Definition {
  const definition = memberOf(scope, token, path) as Mutable<Definition>;
  if (path[0] !== "provider") checkToken(scope, definition);
  definition.description = spec.description;
  definition.isOverlay = spec.isOverlay === true;
  definition.overlaySupportedLanguages = spec.overlaySupportedLanguages;
  return definition;
}

function bindEnum(scope: Scope, definition: Definition, spec: EnumTypeSpec): EnumType {
  const { path } = definition;
  const base = PRIMITIVES.get(spec.type);
  if (!base) refuseTypeName(scope, spec.type, path);
  const values = spec.enum ?? [];
  if (values.length === 0) {
    const hint = "A named type is an object, or an enum with at least one value.";
    scope.report(catalogue("missing-key", [...path, "enum"], { key: "enum", hint }));
  }
  scope.noteMentions(spec, path);
  values.forEach((entry, index) => {
    const at = [...path, "enum", index];
    scope.noteMentions(entry, at);
    if (base) checkConstant(scope, "enum value", entry.value, base, [...at, "value"]);
  });
  return { ...definition, kind: "enum", base: base ?? STRING, values };
}

export function declareResource(scope: Scope, token: string): Resource | undefined {
  const isProvider = token === scope.providerToken;
  const spec = isProvider ? (scope.spec.provider ?? {}) : own(scope.spec.resources, token);
  if (!spec) return undefined;
  return remember(scope.resources, token, () => {
    const resource: Mutable<Resource> = {
      kind: "resource",
      ...define(scope, token, spec, isProvider ? ["provider"] : ["resources", token]),
      isProvider,
      isComponent: spec.isComponent === true,
      deprecationMessage: spec.deprecationMessage,
      inputs: [],
      outputs: [],
      aliases: (spec.aliases ?? []).flatMap((alias) =>
        typeof alias === "string" ? alias || [] : (alias.type ?? []),
      ),
      methods: [],
    };
    scope.run.pending.push(() => fillResource(scope, resource, spec));
    return resource;
  });
}

function fillResource(scope: Scope, resource: Mutable<Resource>, spec: ResourceSpec): void {
  const { path, isProvider, isComponent } = resource;
  scope.noteMentions(spec, path);
  const outputs = bindProperties(scope, spec, path);
  // The engine hands a provider's other outputs back as JSON text, which would belie their types.
  resource.outputs = isProvider ? outputs.filter(({ type }) => isString(type)) : outputs;
  resource.inputs = bindProperties(scope, spec, path, ["inputProperties", "requiredInputs"]);
  for (const key of ["stateInputs", "listInputs"] as const) {
    resource[key] = spec[key] && bindShape(scope, spec[key], [...path, key]);
  }
  resource.methods = sortedEntries(spec.methods).flatMap(
    ([name, token]) => bindMethod(scope, resource, spec, name, token) ?? [],
  );

  for (const { name, path: at } of outputs) {
    const isHidden = name === "urn" || (name === "id" && !isComponent);
    if (isHidden) scope.report(catalogue("reserved-output", at, { name }));
  }
  const reserve = (name: string, among: readonly Property[] | undefined, of: string): void => {
    const property = among?.find((candidate) => candidate.name === name);
    if (property) scope.report(catalogue("reserved-name", property.path, { name, of }));
  };
  if (isProvider) reserve("version", resource.inputs, "a provider's input");
  reserve("id", resource.stateInputs?.properties, "a state input");
}

function isString(type: Type): boolean {
  if (type.kind === "enum") return type.base === STRING;
  return (type.kind === "overlay" || type.kind === "absent" ? type.fallback : type) === STRING;
}

function bindMethod(
  scope: Scope,
  resource: Resource,
  spec: ResourceSpec,
  name: string,
  token: string,
): Method | undefined {
  const path = [...resource.path, "methods", name];
  const target = declareFunction(scope, token);
  if (!target) {
    scope.report(unknownMember(scope, scope, "function", token, path));
    return undefined;
  }
  if (scope.methods.has(target)) scope.report(catalogue("method-reused", path, { token }));
  else if (token.slice(0, Math.max(0, token.lastIndexOf("/"))) !== resource.token) {
    scope.report(catalogue("method-token", path, { token, expected: `${resource.token}/${name}` }));
  }
  if (!target.inputs?.properties.some((input) => input.name === "__self__")) {
    scope.report(catalogue("method-without-self", path, { token }));
  }
  if (own(spec.properties, name)) scope.report(catalogue("method-clash", path, { name }));
  const character = findUnprintable(name);
  if (character) scope.report(catalogue("unprintable-name", path, { name, character }));
  scope.methods.add(target);
  return { name, function: target };
}

/** No type can refer to a function, so its body is bound at once. */
export function declareFunction(scope: Scope, token: string): PackageFunction | undefined {
  const spec = own(scope.spec.functions, token);
  if (!spec) return undefined;
  return remember(scope.functions, token, () => {
    const path = ["functions", token];
    scope.noteMentions(spec, path);
    const inputs = spec.inputs && bindShape(scope, spec.inputs, [...path, "inputs"]);
    const result = (spec.outputs ?? {}) as ObjectTypeSpec & Omit<TypeSpec, "type">;
    const at = [...path, "outputs"];
    const isExpression = !result.properties && Object.keys(result).length > 0;
    return {
      kind: "function",
      ...define(scope, token, spec, path),
      deprecationMessage: spec.deprecationMessage,
      inputs,
      multiArgumentInputs: orderArguments(scope, spec, inputs?.properties ?? [], path),
      outputs: result.properties && bindShape(scope, result, at),
      returnType: isExpression ? bindType(scope, result, at) : undefined,
      plainResult: result.plain === true,
      plain: spec.plain !== false,
    };
  });
}

function orderArguments(
  scope: Scope,
  { multiArgumentInputs: names, inputs: specs }: FunctionSpec,
  inputs: readonly Property[],
  functionPath: Path,
): Property[] | undefined {
  if (!names?.length) return undefined;
  const path = [...functionPath, "multiArgumentInputs"];
  checkNames(scope, names, specs?.properties, path);
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  for (const { name } of inputs) {
    const times = counts.get(name) ?? 0;
    if (times !== 1) scope.report(catalogue("invalid-arguments", path, { name, times }));
  }
  const byName = new Map(inputs.map((input) => [input.name, input]));
  return names.flatMap((name) => byName.get(name) ?? []);
}
