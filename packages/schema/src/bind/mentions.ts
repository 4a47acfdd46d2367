import type { Path } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import type { DocReference } from "../model.ts";
import type { FunctionSpec, PropertySpec, ResourceSpec } from "../spec.ts";
import { own } from "../support.ts";
import { declareFunction, declareResource, declareType } from "./definitions.ts";
import { absentMember, scopeOf } from "./externals.ts";
import { decode, parseReference } from "./reference.ts";
import type { Scope } from "./scope.ts";
import { unknownMember } from "./type-expression.ts";

// Code comes first, so that a mention inside it is passed over.
const MENTION = /```.*?```|`[^`\n]*`|\{\{%\s*ref\s+(\S+?)\s*%\}\}/gs;

type Spec = ResourceSpec & FunctionSpec;
type Properties = Record<string, PropertySpec> | undefined;

const PROPERTY_LISTS: Readonly<Record<string, (spec: Spec) => Properties>> = {
  "types/properties": (spec) => spec.properties,
  "resources/properties": (spec) => spec.properties,
  "resources/inputProperties": (spec) => spec.inputProperties,
  "functions/inputs/properties": (spec) => spec.inputs?.properties,
  "functions/outputs/properties": (spec) => (spec.outputs as Spec | undefined)?.properties,
};

const KINDS = { types: "type", resources: "resource", functions: "function" } as const;

/** Resolves each `{{% ref TARGET %}}` in the package's descriptions. */
export function bindMentions(scope: Scope): Map<string, DocReference> {
  const resolved = new Map<string, DocReference>();
  for (const { text, path } of scope.mentions) {
    for (const [, target] of text.matchAll(MENTION)) {
      if (target === undefined || resolved.has(target)) continue;
      const reference = resolve(scope, target, path);
      if (reference) resolved.set(target, reference);
    }
  }
  return resolved;
}

function resolve(from: Scope, target: string, path: Path): DocReference | undefined {
  const refuse = (cause: string): undefined => {
    from.report(catalogue("invalid-reference", path, { reference: target, cause }));
  };
  const reference = parseReference(target);
  if (typeof reference === "string") return refuse(reference);
  const scope = scopeOf(from, reference, path);
  const steps = reference.rest.split("/").map((step) => decode(step) ?? step);
  const isProvider = reference.section === "provider";
  const section = isProvider ? "resources" : reference.section;
  const kind = own(KINDS, section);
  if (!kind) return refuse("it names no type, resource or function");
  const token = isProvider ? scope.providerToken : (steps.shift() as string);
  const property = steps.pop() || undefined;
  const list = own(PROPERTY_LISTS, [section, ...steps].join("/"));
  if (property !== undefined && !list) {
    return refuse('only a property can follow the token, in which "/" is written "%2F"');
  }

  if (scope.info.absent) {
    const member = absentMember(from, scope, { of: kind, token, path });
    return member && { member, property };
  }
  const declare = { type: declareType, resource: declareResource, function: declareFunction }[kind];
  const member = declare(scope, token) ?? (kind === "type" ? scope.types.get(token) : undefined);
  if (!member) {
    from.report(unknownMember(from, scope, kind, token, path));
    return undefined;
  }
  if (property !== undefined) {
    const spec = isProvider ? scope.spec.provider : own<object>(scope.spec[`${kind}s`], token);
    const properties = list?.(spec ?? {});
    if (!own(properties, property)) {
      const hint = from.suggest(property, properties);
      from.report(catalogue("unknown-property", path, { name: property, hint }));
    }
  }
  return { member, property };
}
